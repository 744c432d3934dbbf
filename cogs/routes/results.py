"""The routes of the lists of finished games, and of /privacy."""

from datetime import date
from typing import Annotated

from bot.ui.routes import PageNumber, declare

Month = Annotated[str, lambda word: date.fromisoformat(f"{word}-01").isoformat()[:7]]


@declare("games", harmless=True)
def games_of(contest_id: int, number: PageNumber) -> None: ...
@declare("season", harmless=True)
def season(caller_id: int, month: Month, number: PageNumber) -> None: ...
@declare("privacy", harmless=True)
def privacy() -> None: ...

"""The routes of the lists of finished games."""

from bot.ui.routes import PageNumber, declare


@declare("games")
def games_of(contest_id: int, number: PageNumber) -> None: ...

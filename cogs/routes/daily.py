"""The routes of the daily."""

from bot.ui.routes import declare


@declare("daily")
def play() -> None: ...
@declare("mine", harmless=True)
def own_day(contest_id: int) -> None: ...

"""A guided example for each trick that puzzles need. Each leads back to the player's puzzle."""

from functools import partial

from bot.engine.puzzles import Trick
from bot.engine.rules import DEAL, Discard, Shift
from bot.sentences import marked
from bot.ui import text
from bot.ui.request import Request
from bot.ui.screen import BLUE, Screen, button
from bot.ui.words import say
from cogs import routes
from cogs.play import guided_game, tutorial
from cogs.play.guided_game import GuidedGame, Lessons
from cogs.puzzles import screens

_DIG: Lessons = (
    (
        Shift(1, 3),
        marked(
            "Clear every card but the aces. The cards to come are shown under the columns that "
            "they will land on. {ca} blocks {h5}, so press its button to move it into the gap."
        ),
    ),
    (Discard(1), marked("{ha} beats {h5}: discard it.")),
    (DEAL, marked("Keep this gap: {sa} will land in it, and block nothing. Press **Deal**.")),
    tutorial.LESSONS[-1],
)
_LONE: Lessons = (
    (
        Shift(0, 1),
        marked(
            "**A new trick:** move a card that stands alone, to change what lands on it. "
            "{ca} will land on {da}, so you will need a gap after the deal. "
            "Press the {ha} button, and leave its column to {d9}."
        ),
    ),
    (DEAL, marked("Now {d9} will have a column to itself. Press **Deal**.")),
    (Discard(0), marked("{dq} beats {d9}: discard it, and there is your gap.")),
    (Shift(3, 0), marked("An ace blocks the cards under it, so move {ca} into the gap.")),
    tutorial.LESSONS[-1],
)
_HOLD: Lessons = (
    (
        DEAL,
        marked(
            "**A new trick:** keep a card that could go. {da} beats {dt}, but {ca} will cover "
            "{da}, and then only {dt} can beat {d4}. So keep it, and press **Deal**."
        ),
    ),
    (Discard(2), marked("{ca} beats {cq}: discard it, and {dt} is back.")),
    (None, marked("Now {dt} beats {d4}. Press **Discard all**.")),
    (Shift(0, 1), marked("An ace blocks the cards under it, so move {ca} into the gap.")),
    tutorial.LESSONS[-1],
)
# The columns, the cards to come, the steps, and the closing words.
EXAMPLES = {
    Trick.DIG: (
        "AH | 5H AC | AD 9S |",
        "3D AS 4S 7H",
        _DIG,
        marked(
            "Moving the other covering card, or dealing at once, would have lost. "
            "So look at what will land before you move."
        ),
    ),
    Trick.LONE: (
        "AH | | AS | AD",
        "9D QD 2H AC",
        _LONE,
        marked("Your puzzle needs this too: try a lone card in another column."),
    ),
    Trick.HOLD: (
        "AD | 7C | AH TD | AS",
        "AC 4D QC 2C",
        _HOLD,
        marked("Your puzzle needs this too: one of its discards has to wait."),
    ),
}


async def draw(
    request: Request, attempt_id: int, trick: Trick, number: int = 0, *, strayed: bool = False
) -> Screen:
    """One step of the trick's example. A step past the last shows its end."""
    columns, coming, lessons, closing = EXAMPLES[trick]
    back = routes.show_puzzle.id(attempt_id)
    example = GuidedGame(
        trick,
        lessons,
        guided_game.positions_for(columns, coming, lessons),
        partial(routes.puzzle_lesson.id, attempt_id, trick),
        closing,
        lambda: [button(say("On to the puzzle"), back, style=BLUE)],
        lambda position, grid: f"{screens.picture(position, grid)}\n{text.SPACER}",
    )
    screen = await guided_game.draw(request, example, min(number, len(lessons)), strayed=strayed)
    if number >= len(lessons):
        return screen
    return screen._replace(rows=[*screen.rows, [button(say("Skip to the puzzle"), back)]])

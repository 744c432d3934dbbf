"""A shared board and its ending. The whole channel reads them, so they say "you" to nobody."""

from functools import partial

from bot.engine.rules import WINNING_SCORE
from bot.sentences import marked, moment
from bot.services.play.game_request import GameRequest
from bot.services.together.boards import LAPSE_SECONDS
from bot.services.together.changes import SharedBoard
from bot.storage.games import Game
from bot.storage.shared_boards import Participant, Proposal
from bot.ui import text
from bot.ui.emoji import CardArt
from bot.ui.grid import Grid
from bot.ui.screen import BLUE, FELT, GOLD, RED, SLATE, Component, Screen, button, flow
from bot.ui.wording import outcomes, par
from bot.ui.wording.narration import narrate, narrate_undo
from bot.ui.words import listed, say, say_count, speaking
from cogs import routes, shortcuts
from cogs.play import board
from cogs.play.board import NO_MARKS, Marks

MOST_CREDITED = 25
BUTTONS = board.ButtonRoutes(
    {
        "card": "t-col",
        "choose": "t-look",
        "reserve": "t-release",
        "deal": "t-deal",
        "all": "t-all",
        "undo": "t-undo",
        "hint": "t-hint",
    }
)

_PROPOSALS: dict[Proposal, tuple[str, str]] = {
    "deal": (marked("✋ {name} wants to deal, though {cards} can go."), marked("Deal anyway")),
    "undo": (marked("✋ {name} wants to take back the last deal."), marked("Take it back")),
    "quit": (marked("✋ {name} wants to give up."), marked("Yes, give up")),
}


def draw(shared: SharedBoard, art: CardArt, marks: Marks = NO_MARKS) -> Screen:
    """Draw the board in its own language, and as text if anyone who plays needs that."""
    grid = art.grid(any(person.plain_board for person in shared.people))
    with speaking(shared.row.language):
        if shared.state.game.outcome:
            return _ending(shared, grid)
        return _board(shared, grid, marks)


def last_move(shared: SharedBoard) -> str:
    """Who made the latest press and what it did, or nothing before the first."""
    state = shared.state
    if shared.row.undone:
        did = narrate_undo(state.undone) if state.undone else say("↩️ Took back a move.")
    elif state.last:
        did = narrate(state.last)
    else:
        return ""
    return say("**{name}:** {move}", name=name_of(shared.last_mover), move=did)


def name_of(person: Participant | None) -> str:
    """A participant's name, or "Someone" if they are hidden or have deleted their data."""
    return text.plain(person.name) if person and not person.hidden else say("Someone")


def _board(shared: SharedBoard, grid: Grid, marks: Marks) -> Screen:
    game, position = shared.state.game, shared.position
    at, ids = (game.id, game.turn), routes.together
    columns, common, lower = board.buttons(position, grid, partial(BUTTONS.id, *at), marks)
    happened = last_move(shared) or say("**Anyone here may press.**")
    status = [marks.message] if marks.message else [happened, board.advice(shared.state)]
    rule = say("Take turns: on") if shared.takes_turns else say("Take turns: off")
    last = [
        button(rule, ids.set_take_turns.id(*at, not shared.takes_turns)),
        button(say("Give up"), ids.propose_giving_up.id(*at)),
    ]
    if (person := shared.proposer) and person.proposal:
        request, last = _proposal(shared, person, person.proposal)
        status = [marks.message or happened, request]
    lines = [
        board.picture(position, grid, marks.target(position), par.of_game(game)),
        board.status(*status),
        _rule_line(shared),
        say("⏳ Closes {when}", when=moment(shared.row.moved_at + LAPSE_SECONDS)),
    ]
    rows = [columns, common, lower, *flow(*last)]
    return Screen([board.frame(game, lines, FELT)], rows)


def _rule_line(shared: SharedBoard) -> str:
    if not shared.takes_turns:
        return ""
    rule = say("🔁 Nobody makes two choices in a row.")
    if shared.waiting:
        rule = say("🔁 The next choice is for anyone but {name}.", name=name_of(shared.waiting))
    return f"{rule} {say('{name} set this rule.', name=name_of(shared.starter))}"


def _proposal(
    shared: SharedBoard, person: Participant, proposal: Proposal
) -> tuple[str, list[Component]]:
    """What is waiting for a second person, and the buttons that answer it."""
    game, position = shared.state.game, shared.state.position
    request, yes = _PROPOSALS[proposal]
    cards = board.open_discards(position) if position.discards else ""
    needs = say("Sure?") if person.is_starter else say("Does anyone agree?")
    return f"{say(request, name=name_of(person), cards=cards)} {needs}", [
        button(say(yes), routes.together.agree.id(game.id, game.turn, proposal), style=RED),
        button(say("No, play on"), routes.together.turn_down.id(game.id, game.turn)),
    ]


def _ending(shared: SharedBoard, grid: Grid) -> Screen:
    game = shared.state.game
    if game.outcome == "won":
        lines = [f"## {say('🏆 Won together!')}", par.won_with(game) if game.rules.has_par else ""]
    else:
        score = say("{score} of {all}", score=game.score, all=WINNING_SCORE)
        lapsed = say("Closed after a day without a move")
        why = lapsed if game.outcome == "timed_out" else outcomes.why_it_ended(game)
        lines = [f"## {score}", why, par.so_far(game)]
    lines += [
        board.final_cards(shared.state.position, grid),
        text.SPACER,
        _credits(shared.people),
        _channel_best(game, shared.earlier_best),
        say("It counts in nobody's statistics."),
    ]
    again = GameRequest(difficulty=game.difficulty, variant=game.variant)
    buttons = [button(say("Next game"), routes.together.start.id(again), style=BLUE)]
    if game.outcome != "damaged" and game.moves:
        buttons.append(shortcuts.review(game))
    if game.outcome == "over":
        undo = routes.together.undo_ending.id(game.id, game.turn)
        buttons.append(button(say("Undo last move"), undo))
    colour = GOLD if game.outcome == "won" else SLATE
    return Screen([board.frame(game, lines, colour)], flow(*buttons))


def _credits(people: list[Participant]) -> str:
    busiest_first = sorted(people, key=lambda it: (-it.presses, it.name))
    names = [name_of(person) for person in busiest_first if person.presses and not person.hidden]
    if more := len(names[MOST_CREDITED:]):
        names[MOST_CREDITED:] = [say_count("{count} more", "{count} more", more)]
    return say("👥 Played by {names}.", names=listed(names)) if names else ""


def _channel_best(game: Game, earlier: Game | None) -> str:
    if not earlier:
        return say("This channel's first result under these rules.")
    best = f"**{earlier.score}**{par.after_score(earlier.uses if earlier.rules.has_par else None)}"
    if game.merit > earlier.merit:
        return say("⭐ This channel's best so far! Before, it was {best}.", best=best)
    return say("This channel's best so far: {best}", best=best)

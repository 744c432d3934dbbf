"""A shared board and its ending. The whole channel reads them, so they say "you" to nobody."""

from functools import partial

from bot.client import AcesUp
from bot.engine.rules import WINNING_SCORE
from bot.sentences import Refusal, marked, moment
from bot.services.play import analysis, presses
from bot.services.play.game_request import GameRequest
from bot.services.play.presses import Press, Undoes
from bot.services.together import boards, changes
from bot.services.together.boards import LAPSE_SECONDS
from bot.services.together.changes import Change, SharedBoard
from bot.storage.games import Game
from bot.storage.sending.messages import Message
from bot.storage.shared_boards import Participant, Proposal
from bot.ui import text
from bot.ui.emoji import CardArt
from bot.ui.grid import Grid
from bot.ui.request import Request
from bot.ui.routes import route
from bot.ui.screen import BLUE, FELT, GOLD, RED, SLATE, Component, Screen, button, flow
from bot.ui.wording import outcomes, par
from bot.ui.wording.narration import narrate, narrate_undo
from bot.ui.words import current_language, listed, say, speaking
from cogs import guests, live, routes, shortcuts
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


@routes.start_together.handler
async def start(request: Request, wanted: GameRequest) -> None:
    """Post the channel's board: a new one, or the one that has scrolled away."""
    if request.interaction.context.dm_channel:
        raise Refusal(
            "Nobody else can press here. Play together in a server or a chat with friends."
        )
    await _require_allowed_here(request)
    async with request.for_everyone():
        language = current_language()
    shared, was_open = await boards.start(request.ctx, request.player, wanted, language)
    with speaking(shared.row.language):
        note = (
            say("This is the channel's game in progress. It has one at a time.") if was_open else ""
        )
    message = live.here(request, "together", detail=shared.state.game.id)
    await live.post(request, message, _draw(shared, request.art, Marks(note)))
    if not was_open:
        request.wake_outbox()  # the board before it may have lapsed
        await guests.tell_what_is_stored(request)


@live.kind("together")
async def _redraw(bot: AcesUp, message: Message) -> Screen | None:
    shared = await boards.find(bot.ctx, int(message.detail or 0))
    return _draw(shared, bot.art) if shared else None


@BUTTONS.handler
class ChannelBoard(board.Board[SharedBoard]):
    """Anyone who may write in its channel presses it. What concerns one person is told to them."""

    async def change(self, change: Change) -> SharedBoard:
        request = self.request
        await _require_allowed_here(request)
        return await boards.press(request.ctx, request.player, self.number, self.turn, change)

    async def load(self) -> SharedBoard:
        return await self.change(changes.look)

    async def make(self, press: Press) -> None:
        await self.show(await self.change(partial(changes.press, pressed=press)))

    async def hint(self) -> None:
        shared = await self.load()
        found = await analysis.hint(self.request.ctx, self.request.player.id, shared.state)
        with speaking(shared.row.language):
            marks = board.hint_marks(shared.position, found.move, found.why)
        await self.show(await self.load(), marks)

    async def is_harmless(self, state: SharedBoard, press: Press) -> bool:
        return presses.is_harmless(state.position, state.state.last, press, Undoes.MOVES)

    async def show(self, state: SharedBoard, marks: Marks = NO_MARKS) -> None:
        await live.update(self.request, _draw(state, self.request.art, marks))
        if state.has_newcomer:
            await guests.tell_what_is_stored(self.request)

    async def show_outdated(self, state: SharedBoard) -> None:
        await self.show(state)
        if state.state.game.outcome:
            await self.request.tell(
                say("This game was over already, so that press changed nothing.")
            )
        elif not (state.last_mover and state.last_mover.player_id == self.request.player.id):
            late = say("The game had already moved on, so your press changed nothing.")
            await self.request.tell(f"{late}\n{_last_move(state)}")

    async def show_no_change(self, refusal: Refusal) -> None:
        raise refusal


@route("t-turns")
async def set_take_turns(request: Request, game_id: int, turn: int, wanted: bool) -> None:
    await _show(request, game_id, turn, partial(changes.set_take_turns, wanted=wanted))


@route("t-quit?")
async def propose_giving_up(request: Request, game_id: int, turn: int) -> None:
    await _show(request, game_id, turn, changes.propose_giving_up)


@route("t-yes")
async def agree(request: Request, game_id: int, turn: int, proposal: Proposal) -> None:
    if request.message_just_changed:  # someone else's press has put this button under a thumb
        await request.ignore()
    else:
        await _show(request, game_id, turn, partial(changes.agree, proposal=proposal))


@route("t-no")
async def turn_down(request: Request, game_id: int, turn: int) -> None:
    await _show(request, game_id, turn, changes.turn_down)


@route("t-reopen")
async def undo_ending(request: Request, game_id: int, turn: int) -> None:
    await _require_allowed_here(request)
    async with ChannelBoard(request, game_id, turn) as pressed:
        await pressed.show(await boards.undo_ending(request.ctx, request.player, game_id, turn))


async def _show(request: Request, game_id: int, turn: int, change: Change) -> None:
    async with ChannelBoard(request, game_id, turn) as pressed:
        await pressed.show(await pressed.change(change))


async def _require_allowed_here(request: Request) -> None:
    """Refuse unless the presser may write here, and the server allows games in this channel."""
    if not request.may_post:
        raise Refusal("A shared board is for those who may send messages in this channel.")
    if channel_id := await request.confined_elsewhere():
        where = f"<#{channel_id}>"
        raise Refusal("This server keeps the game to {channel}: play there.", channel=where)


def _draw(shared: SharedBoard, art: CardArt, marks: Marks = NO_MARKS) -> Screen:
    """The board in its own language, and as text if anyone who plays needs that."""
    grid = art.grid(any(person.plain_board for person in shared.people))
    with speaking(shared.row.language):
        if shared.state.game.outcome:
            return _ending(shared, grid)
        return _board(shared, grid, marks)


def _last_move(shared: SharedBoard) -> str:
    """Who made the latest press and what it did, or nothing before the first."""
    state = shared.state
    if shared.row.undone:
        did = narrate_undo(state.undone) if state.undone else say("↩️ Took back a move.")
    elif state.last:
        did = narrate(state.last)
    else:
        return ""
    return say("**{name}:** {move}", name=_name_of(shared.last_mover), move=did)


def _name_of(person: Participant | None) -> str:
    """A participant's name, or "Someone" if they are hidden or have deleted their data."""
    return text.plain(person.name) if person and not person.hidden else say("Someone")


def _board(shared: SharedBoard, grid: Grid, marks: Marks) -> Screen:
    game, position = shared.state.game, shared.position
    at = game.id, game.turn
    columns, common, lower = board.buttons(position, grid, partial(BUTTONS.id, *at), marks)
    happened = _last_move(shared) or say("**Anyone here may press.**")
    status = [marks.message] if marks.message else [happened, board.advice(shared.state)]
    rule = say("Take turns: on") if shared.takes_turns else say("Take turns: off")
    last = [
        button(rule, set_take_turns.id(*at, not shared.takes_turns)),
        button(say("Give up"), propose_giving_up.id(*at)),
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
        rule = say("🔁 The next choice is for anyone but {name}.", name=_name_of(shared.waiting))
    return f"{rule} {say('{name} set this rule.', name=_name_of(shared.starter))}"


def _proposal(
    shared: SharedBoard, person: Participant, proposal: Proposal
) -> tuple[str, list[Component]]:
    """What is waiting for a second person, and the buttons that answer it."""
    game, position = shared.state.game, shared.state.position
    request, yes = _PROPOSALS[proposal]
    cards = board.open_discards(position) if position.discards else ""
    needs = say("Sure?") if person.is_starter else say("Does anyone agree?")
    return f"{say(request, name=_name_of(person), cards=cards)} {needs}", [
        button(say(yes), agree.id(game.id, game.turn, proposal), style=RED),
        button(say("No, play on"), turn_down.id(game.id, game.turn)),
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
    buttons = [button(say("Next game"), routes.start_together.id(again), style=BLUE)]
    if game.outcome != "damaged" and game.moves:
        buttons.append(shortcuts.review(game))
    if game.outcome == "over":
        undo = undo_ending.id(game.id, game.turn)
        buttons.append(button(say("Undo last move"), undo))
    colour = GOLD if game.outcome == "won" else SLATE
    return Screen([board.frame(game, lines, colour)], flow(*buttons))


def _credits(people: list[Participant]) -> str:
    busiest_first = sorted(people, key=lambda it: (-it.presses, it.name))
    names = [_name_of(person) for person in busiest_first if person.presses and not person.hidden]
    shown, more = names[:MOST_CREDITED], len(names[MOST_CREDITED:])
    return say("👥 Played by {names}.", names=listed(shown, more)) if names else ""


def _channel_best(game: Game, earlier: Game | None) -> str:
    if not earlier:
        return say("This channel's first result under these rules.")
    best = f"**{earlier.score}**{par.after_score(earlier.uses if earlier.rules.has_par else None)}"
    if game.merit > earlier.merit:
        return say("⭐ This channel's best so far! Before, it was {best}.", best=best)
    return say("This channel's best so far: {best}", best=best)

"""One board for a whole channel: anyone there may press, and no one person can wreck it."""

from collections.abc import Awaitable, Callable
from enum import auto
from typing import NamedTuple

from bot.engine.rules import DEAL, Discard
from bot.engine.variants import DEFAULT
from bot.refusals import Reason, Refusal
from bot.runtime import rate_limits
from bot.services.context import Context, Player
from bot.services.play import finishing, presses, starting
from bot.services.play.game_request import GameRequest
from bot.services.play.presses import GameState
from bot.services.play.refusals import PlayReason
from bot.services.spare_deals import shared_grade
from bot.services.turns import Effect
from bot.storage import games, members, shared_boards
from bot.storage.database import Connection
from bot.storage.games import Game
from bot.storage.sending import messages
from bot.storage.shared_boards import BoardRow, Participant, Proposal

LAPSE_SECONDS = 86400  # without a move
USUAL_DIFFICULTY = "easy"


class TogetherReason(Reason):
    HIDDEN = auto()
    CHOSE_LAST = auto()
    NEEDS_ANOTHER = auto()
    NOT_THE_STARTER = auto()
    NOTHING_PROPOSED = auto()


class SharedBoard(NamedTuple):
    """A channel's game, with everyone who has pressed it and is still stored."""

    state: GameState
    row: BoardRow
    people: list[Participant]
    earlier_best: Game | None  # looked up only for a finished game

    @property
    def last_mover(self) -> Participant | None:
        return next((it for it in self.people if it.last_turn == self.state.game.turn), None)

    @property
    def proposer(self) -> Participant | None:
        return next((it for it in self.people if it.proposal), None)

    @property
    def takes_turns(self) -> bool:
        """The rule goes with its starter, as nobody else could lift it."""
        return bool(self.row.take_turns) and any(
            it.is_starter and not it.hidden for it in self.people
        )

    @property
    def waiting(self) -> Participant | None:
        """Who made the last choice, and so may not make the next while players take turns."""
        made = {int(index): it for it in self.people for index in it.choices.split()}
        return made[max(made)] if made and self.takes_turns else None


class OutdatedSharedBoard(Exception):
    """The press was made on a board that the game has moved on from. It changed nothing."""

    def __init__(self, board: SharedBoard) -> None:
        self.board = board


Change = Callable[[Connection, SharedBoard, Participant], Awaitable[GameState | None]]
"""Stores what a press does, and returns the game if that has changed."""


async def start(
    ctx: Context, player: Player, wanted: GameRequest, language: str
) -> tuple[SharedBoard, bool]:
    """Start the channel's game, or find its open one. Returns it, and whether it was found."""
    variant, difficulty = wanted.variant or DEFAULT, wanted.difficulty or USUAL_DIFFICULTY
    ctx.rate_limit.spend(player.id, rate_limits.GRADED_DEAL)

    async def work(tx: Connection, now: float) -> tuple[Game, bool]:
        await _admit(tx, player)
        await members.remember_server(tx, player.server_id)
        if game := await games.in_progress(tx, player.server_id, player.channel_id):
            if not (await _current(tx, game, now)).state.game.outcome:
                return game, True
            await messages.redraw_shared_board(tx, game, now)
        grade = None if wanted.seed else shared_grade(variant, difficulty)
        seed, par = (wanted.seed, None) if wanted.seed else (await ctx.deals.take(tx, grade))[0]
        state = await starting.begin(
            tx,
            Player(player.channel_id, player.server_id, ""),
            "together",
            seed,
            difficulty if grade == difficulty else None,
            now,
            variant=variant,
            private=False,
            par=par,
        )
        await shared_boards.save(tx, state.game, BoardRow(language, now))
        starter = Participant(player.id, player.name, is_starter=True)
        await shared_boards.save_participant(tx, state.game.id, starter)
        return state.game, False

    game, was_open = await ctx.deals.transact(work)
    game = await starting.with_par(ctx, game)
    return await _read(ctx.db.reader, presses.replay_game(game)), was_open


async def find(ctx: Context, game_id: int) -> SharedBoard | None:
    """The board as it is stored, for drawing a posted copy of it again."""
    game = await games.find(ctx.db.reader, game_id)
    return await _read(ctx.db.reader, presses.replay_game(game)) if game else None


async def remember_message(ctx: Context, game: Game, message_id: int) -> None:
    """Note a posted copy of the board, so that a hide or a deletion can edit names out of it."""
    async with ctx.db.transaction() as tx:
        await messages.remember_shared_board(tx, game, message_id, ctx.now())


async def look(ctx: Context, player: Player, game_id: int, turn: int) -> SharedBoard:
    """The board, after the checks that every press gets."""
    return await _apply(ctx, player, game_id, turn, None)


async def press(
    ctx: Context, player: Player, game_id: int, turn: int, effect: Effect
) -> SharedBoard:
    """Make the press, or only propose it if it needs a second person."""

    async def change(tx: Connection, board: SharedBoard, person: Participant) -> GameState | None:
        after = effect(board.state)
        proposal = _needs_second_person(board.state, after)
        if _is_choice(board.state, after) and not _is_seconding(board, person, proposal):
            _check_turn(board, person)
        if proposal and not (person.is_starter or _is_seconding(board, person, proposal)):
            await _propose(tx, board, person, proposal)
            return None
        return await _save_press(tx, board, person, after, ctx.now())

    return await _apply(ctx, player, game_id, turn, change)


async def propose_giving_up(ctx: Context, player: Player, game_id: int, turn: int) -> SharedBoard:
    """Propose giving up, which then takes a press on another button, even by the starter."""

    async def change(tx: Connection, board: SharedBoard, person: Participant) -> None:
        if not _is_seconding(board, person, "quit"):
            await _propose(tx, board, person, "quit")

    return await _apply(ctx, player, game_id, turn, change)


async def agree(
    ctx: Context, player: Player, game_id: int, turn: int, proposal: Proposal
) -> SharedBoard:
    """Carry out what was proposed, as a second person or as the starter."""

    async def change(tx: Connection, board: SharedBoard, person: Participant) -> GameState:
        if not (board.proposer and board.proposer.proposal == proposal):
            raise Refusal(TogetherReason.NOTHING_PROPOSED)
        if not (person.is_starter or _is_seconding(board, person, proposal)):
            raise Refusal(TogetherReason.NEEDS_ANOTHER)
        if proposal == "quit":
            await shared_boards.drop_proposal(tx, game_id)
            return await finishing.finish(tx, board.state, "gave_up", ctx.now())
        effect = presses.press_stock if proposal == "deal" else presses.press_undo
        return await _save_press(tx, board, person, effect(board.state), ctx.now())

    return await _apply(ctx, player, game_id, turn, change)


async def turn_down(ctx: Context, player: Player, game_id: int, turn: int) -> SharedBoard:
    """Withdraw the open proposal, whoever made it."""
    return await _apply(
        ctx, player, game_id, turn, lambda tx, *_: shared_boards.drop_proposal(tx, game_id)
    )


async def set_take_turns(
    ctx: Context, player: Player, game_id: int, turn: int, wanted: bool
) -> SharedBoard:
    """Choose whether someone may make two choices in a row. Only the starter can."""

    async def change(tx: Connection, board: SharedBoard, person: Participant) -> None:
        if not person.is_starter:
            raise Refusal(TogetherReason.NOT_THE_STARTER)
        if wanted and not board.takes_turns:  # choices made before the rule hold nobody back
            for each in board.people:
                await shared_boards.save_participant(tx, game_id, each._replace(choices=""))
        await shared_boards.save(tx, board.state.game, board.row._replace(take_turns=wanted))

    return await _apply(ctx, player, game_id, turn, change)


async def _apply(
    ctx: Context, player: Player, game_id: int, turn: int, change: Change | None
) -> SharedBoard:
    """Check a press and make its change in one transaction, so that of two at once one counts."""
    async with ctx.db.transaction() as tx:
        game = await games.find(tx, game_id)
        if not (game and game.traits.shared and game.player_id == player.channel_id):
            raise Refusal(PlayReason.GAME_GONE)
        await _admit(tx, player._replace(server_id=game.server_id))
        board = await _current(tx, game, ctx.now())
        if game.turn == turn and not board.state.game.outcome:
            if not change:
                return board
            known = next((it for it in board.people if it.player_id == player.id), None)
            person = (known or Participant(player.id, ""))._replace(name=player.name)
            return await _read(tx, await change(tx, board, person) or board.state)
    raise OutdatedSharedBoard(board)  # after the commit, which keeps a lapse


async def _admit(tx: Connection, player: Player) -> None:
    """Refuse a hidden player, who plays only in private."""
    if (await members.find(tx, player.server_id, player.id)).hidden:
        raise Refusal(TogetherReason.HIDDEN)


async def _current(tx: Connection, game: Game, now: float) -> SharedBoard:
    """The board, which is ended first if it has gone a day without a move."""
    board = await _read(tx, await finishing.state_of(tx, game, now))
    lapses_at = board.row.moved_at + LAPSE_SECONDS
    if board.state.game.outcome or now < lapses_at:
        return board
    await shared_boards.drop_proposal(tx, game.id)
    return await _read(tx, await finishing.finish(tx, board.state, "timed_out", lapses_at))


async def _read(db: Connection, state: GameState) -> SharedBoard:
    game = state.game
    if not (row := await shared_boards.find(db, game.id)):
        raise Refusal(PlayReason.GAME_GONE)
    best_id = await shared_boards.best_before(db, game) if game.outcome else None
    best = await games.find(db, best_id) if best_id else None
    return SharedBoard(state, row, await shared_boards.participants(db, game), best)


def _needs_second_person(before: GameState, after: GameState) -> Proposal | None:
    """What the press would do, if that is to take back a deal or to deal over a discard."""
    if after.undone:
        return "undo" if after.undone[0][1] == DEAL else None
    return "deal" if after.last[0][1] == DEAL and before.position.discards else None


def _is_choice(before: GameState, after: GameState) -> bool:
    """Whether a press was a choice. A discard is not, nor a deal with nothing else to do."""
    if after.undone or isinstance(move := after.last[0][1], Discard):
        return False
    position = before.position
    can_dig = position.gaps and any(len(column) > 1 for column in position.columns)
    return move != DEAL or bool(position.discards or can_dig or position.has_reserve)


def _is_seconding(board: SharedBoard, person: Participant, proposal: Proposal | None) -> bool:
    """Whether someone other than this person has proposed the same."""
    other = board.proposer
    return bool(other and other.proposal == proposal and other.player_id != person.player_id)


def _check_turn(board: SharedBoard, person: Participant) -> None:
    if board.waiting and board.waiting.player_id == person.player_id:
        raise Refusal(TogetherReason.CHOSE_LAST)


async def _propose(
    tx: Connection, board: SharedBoard, person: Participant, proposal: Proposal
) -> None:
    await shared_boards.drop_proposal(tx, board.state.game.id)
    person = person._replace(proposal=proposal)
    await shared_boards.save_participant(tx, board.state.game.id, person)


async def _save_press(
    tx: Connection, board: SharedBoard, person: Participant, after: GameState, now: float
) -> GameState:
    """Store the moves and who made them.

    A choice that is agreed to is its proposer's. One that is taken back is nobody's any more.
    """
    game, made = after.game, len(after.game.moves.split())
    person = person._replace(presses=person.presses + 1, last_turn=game.turn, proposal=None)
    is_agreed = _is_seconding(board, person, _needs_second_person(board.state, after))
    chooser = board.proposer if is_agreed else person
    for each in [*(it for it in board.people if it.player_id != person.player_id), person]:
        kept = " ".join(index for index in each.choices.split() if int(index) <= made)
        if each is chooser and _is_choice(board.state, after):
            kept = f"{kept} {made}".strip()
        if each is person or kept != each.choices:
            await shared_boards.save_participant(tx, game.id, each._replace(choices=kept))
    if board.proposer:
        await shared_boards.drop_proposal(tx, game.id)
    await shared_boards.save(tx, game, board.row._replace(moved_at=now, undone=bool(after.undone)))
    if after.position.is_over:
        return await finishing.finish(tx, after, "won" if after.position.is_won else "over", now)
    await games.save_moves(tx, [game])
    return after

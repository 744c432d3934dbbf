"""Starting a channel's board, and checking and storing its presses."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.engine.variants import DEFAULT
from bot.runtime import rate_limits
from bot.sentences import Refusal
from bot.services.context import Context, Player
from bot.services.play import finishing, presses, starting
from bot.services.play.game_request import GameRequest
from bot.services.play.presses import GAME_GONE, Outdated
from bot.services.spare_deals import shared_grade
from bot.services.together import changes
from bot.services.together.changes import Change, SharedBoard
from bot.storage import games, members, shared_boards
from bot.storage.database import Connection
from bot.storage.games import Game, NewGame
from bot.storage.sending import messages
from bot.storage.shared_boards import BoardRow, Participant, Stored

LAPSE_SECONDS = 86400  # without a move
USUAL_DIFFICULTY = "easy"


class _Press(NamedTuple):
    player: Player
    game_id: int
    turn: int
    change: Change
    arrived: float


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
            if not (await _current(tx, game, await _stored(tx, game), now)).state.game.outcome:
                return game, True
            await messages.redraw_shared_board(tx, game, now)
        grade = None if wanted.seed else shared_grade(variant, difficulty)
        seed, par = (wanted.seed, None) if wanted.seed else (await ctx.deals.take(tx, grade))[0]
        new = NewGame(
            player.server_id,
            player.channel_id,
            "together",
            seed,
            variant,
            started_at=now,
            difficulty=difficulty if grade == difficulty else None,
            private=False,
            par=par,
        )
        state = await starting.begin(tx, new)
        await shared_boards.save_all(tx, [(state.game, BoardRow(language, now))])
        starter = Participant(player.id, player.name, is_starter=True)
        await shared_boards.save_participants(tx, [(state.game, starter)])
        return state.game, False

    game, was_open = await ctx.deals.transact(work)
    game = await starting.with_par(ctx, game)
    return await _read(ctx.db.reader, game), was_open


async def find(ctx: Context, game_id: int) -> SharedBoard | None:
    """The board as it is stored, for drawing a posted copy of it again."""
    game = await games.find(ctx.db.reader, game_id)
    return await _read(ctx.db.reader, game) if game else None


async def press(
    ctx: Context, player: Player, game_id: int, turn: int, change: Change
) -> SharedBoard:
    """Check a press and store its change. Of two at once on one board, one counts."""
    ctx.presence.recently_played.add(player.server_id)
    made = _Press(player, game_id, turn, change, ctx.now())
    return await ctx.batches.submit(_apply, game_id, made)


async def undo_ending(ctx: Context, player: Player, game_id: int, turn: int) -> SharedBoard:
    """Open a lost game again, without its last press."""
    async with ctx.db.transaction() as tx:
        game = await games.find(tx, game_id)
        if not (game and game.player_id == player.channel_id):
            raise Refusal(GAME_GONE)
        before = await _read(tx, game)
        person = await _person(tx, before, player)
        if game.turn != turn or game.outcome != "over":
            raise Outdated(before)
        if await games.in_progress(tx, game.server_id, game.player_id):
            raise Refusal("This channel has started another game since.")
        after = changes.undo_ending(before, person)
        after = after._replace(row=after.row._replace(moved_at=ctx.now()))
        await games.reopen(tx, after.state.game)
        await _save(tx, [(before, after)])
        return after


async def _apply(db: Connection, batch: Sequence[_Press]) -> list[SharedBoard | Exception]:
    """Apply the presses that queued up together, each on another board, in one transaction."""
    ids = [made.game_id for made in batch]
    answers: list[SharedBoard | Exception] = []
    changed = []
    async with db.atomic():
        found, stored = await games.find_all(db, ids), await shared_boards.find_all(db, ids)
        for made in batch:
            try:
                before = await _checked(db, found.get(made.game_id), stored.get(made.game_id), made)
                after = made.change(before, await _person(db, before, made.player))
            except (Refusal, Outdated) as refusal:
                answers.append(refusal)
                continue
            if after.state.game.turn != made.turn:
                after = after._replace(row=after.row._replace(moved_at=made.arrived))
            after = after._replace(has_newcomer=len(after.people) > len(before.people))
            changed.append((before, after))
            answers.append(await _finished(db, after, made.arrived))
        await _save(db, changed)
    return answers


async def _checked(
    tx: Connection, game: Game | None, stored: Stored | None, made: _Press
) -> SharedBoard:
    """The board, if it is this channel's and still at the turn that was pressed."""
    if not (game and stored and game.player_id == made.player.channel_id):
        raise Refusal(GAME_GONE)
    board = await _current(tx, game, stored, made.arrived)
    if game.turn != made.turn or board.state.game.outcome:
        await _person(tx, board, made.player)
        raise Outdated(board)
    return board._replace(is_stalled=made.arrived >= board.row.moved_at + changes.PATIENCE_SECONDS)


async def _person(tx: Connection, board: SharedBoard, player: Player) -> Participant:
    """The player as this board knows them. A hidden one, who plays only in private, is refused."""
    known = next((it for it in board.people if it.player_id == player.id), None)
    if known and not known.hidden:
        return known._replace(name=player.name)
    await _admit(tx, player._replace(server_id=board.state.game.server_id))
    plain_board = (await members.preferences(tx, player.id)).plain_board
    return Participant(player.id, player.name, plain_board=plain_board)


async def _admit(tx: Connection, player: Player) -> None:
    if (await members.find(tx, player.server_id, player.id)).hidden:
        raise Refusal(
            "A moderator has hidden you in this server, so you play in private. `/play` starts a "
            "game."
        )


async def _current(tx: Connection, game: Game, stored: Stored, now: float) -> SharedBoard:
    """The board, which is ended first if it has gone a day without a move."""
    board = SharedBoard(await finishing.state_of(tx, game, now), *stored)
    lapses_at = board.row.moved_at + LAPSE_SECONDS
    if board.state.game.outcome or now < lapses_at:
        return await _with_earlier_best(tx, board)
    lapsed = changes.ended(board, "timed_out")
    await _save(tx, [(board, lapsed)])
    return await _finished(tx, lapsed, lapses_at)


async def _finished(tx: Connection, board: SharedBoard, now: float) -> SharedBoard:
    """Store the result, if a change has just given the game an outcome."""
    if outcome := board.state.game.outcome:
        board = board._replace(state=await finishing.finish(tx, board.state, outcome, now))
    return await _with_earlier_best(tx, board)


async def _save(tx: Connection, changed: Sequence[tuple[SharedBoard, SharedBoard]]) -> None:
    """Store what differs from before to after, but for a result."""
    people, rows, moved = [], [], []
    for before, after in changed:
        game = after.state.game
        people += [(game, it) for it in after.people if it not in before.people]
        if after.row != before.row:
            rows.append((game, after.row))
        if game != before.state.game and not game.outcome:
            moved.append(game)
    await shared_boards.save_participants(tx, people)
    await shared_boards.save_all(tx, rows)
    await games.save_moves(tx, moved)


async def _stored(db: Connection, game: Game) -> Stored:
    if not (stored := (await shared_boards.find_all(db, [game.id])).get(game.id)):
        raise Refusal(GAME_GONE)
    return stored


async def _read(db: Connection, game: Game) -> SharedBoard:
    board = SharedBoard(presses.replay_game(game), *await _stored(db, game))
    return await _with_earlier_best(db, board)


async def _with_earlier_best(db: Connection, board: SharedBoard) -> SharedBoard:
    game = board.state.game
    best_id = await shared_boards.best_before(db, game) if game.outcome else None
    return board._replace(earlier_best=await games.find(db, best_id)) if best_id else board

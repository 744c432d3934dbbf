"""Taking a turn in a game: checking the press, applying it, and committing it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.kinds import Aid
from bot.sentences import Refusal, marked
from bot.services.contests import closing
from bot.services.context import Context
from bot.services.play import finishing, presses
from bot.services.play.presses import GAME_GONE, GameState, Outdated
from bot.storage import games
from bot.storage.database import Connection
from bot.storage.games import Game, Outcome
from bot.storage.results import tallies
from bot.storage.sending import scorecards

Effect = Callable[[GameState], GameState]


class NotYourGame(Refusal):
    """A bystander pressed a button on someone's board."""


class At(NamedTuple):
    """Who pressed, and the game and turn that their board showed."""

    player_id: int
    game_id: int
    turn: int
    in_public: bool = False  # the board is on a message that others can see


def is_exposed(game: Game, at: At) -> bool:
    """Whether the board is public though its game must not be. A press there changes nothing.

    The game may have been made private since, or an old button may name another database's game.
    """
    return at.in_public and bool(game.private or game.hidden)


async def press(ctx: Context, at: At, effect: Effect) -> GameState:
    """Apply a press and commit it. An `effect` that returns its state unchanged only looks."""
    # The time is read before any waiting, which must not make a press late.
    state = await ctx.batches.submit(_apply, at.game_id, (at, ctx.now(), effect))
    ctx.presence.recently_played.add(state.game.server_id)
    return state


async def give_up(ctx: Context, at: At) -> GameState:
    now = ctx.now()
    async with ctx.db.exclusive() as db:
        state = await _current(db, await games.find(db, at.game_id), at, now)
        return await _end(db, state, "gave_up", now)


async def switch_to_practice(ctx: Context, at: At) -> GameState:
    """Score a classic game as it stands, and carry on from the same position as practice."""
    now = ctx.now()
    async with ctx.db.exclusive() as db:
        state = await _current(db, await games.find(db, at.game_id), at, now)
        old = state.game
        if old.traits.aids is not Aid.AS_PRACTICE:
            raise Refusal(
                "Only a ranked game of your own, outside any contest, can become practice."
            )
        async with db.atomic():
            await finishing.finish(db, state, "switched", now)
            new = games.NewGame(
                server_id=old.server_id,
                player_id=old.player_id,
                kind="practice",
                seed=old.seed,
                private=old.private,
                moves=old.moves,
                marks=old.marks,
                started_at=now,
                variant=old.variant,
                par=old.par,
            )
            game = await games.create(db, new)
        return state._replace(game=game)


async def undo_ending(ctx: Context, at: At) -> GameState:
    """Take back the press that ended a game in which undo is free, and with it the result."""
    async with ctx.db.transaction() as tx:
        game = _owned(await games.find(tx, at.game_id), at.player_id)
        if game.turn != at.turn or is_exposed(game, at) or not can_undo_ending(game):
            raise Outdated(presses.replay_game(game))
        if await scorecards.shows(tx, game.id):
            raise Refusal(
                "That result stands on a scorecard, so it is final. Retry plays the same cards "
                "again."
            )
        if await games.in_progress(tx, game.server_id, game.player_id):
            raise Refusal(
                "You have started another game since. Finish that one or give it up first."
            )
        state = presses.undo_ending(game)
        await tallies.uncount_game(tx, game)
        await games.reopen(tx, state.game)
        return state


def can_undo_ending(game: Game) -> bool:
    return not game.traits.ranked and game.was_completed and bool(game.marks)


async def _apply(
    db: Connection, batch: Sequence[tuple[At, float, Effect]]
) -> list[GameState | Exception]:
    """Apply the presses that queued up together, with one read and one commit."""
    found = await games.find_all(db, [at.game_id for at, _, _ in batch])
    answers: list[GameState | Exception] = []
    moved, ended = [], []
    for at, arrived, effect in batch:
        try:
            before = await _current(db, found.get(at.game_id), at, arrived)
            state = effect(before)
        except Exception as error:
            answers.append(error)
            continue
        if state.position.is_over:
            ended.append((len(answers), state, arrived))
        elif state is not before:
            moved.append(state.game)
        answers.append(state)
    await games.save_moves(db, moved)
    for index, state, now in ended:
        try:
            answers[index] = await _end(db, state, "won" if state.position.is_won else "over", now)
        except Exception as error:
            answers[index] = error
    return answers


def _owned(game: Game | None, player_id: int) -> Game:
    if game is None:
        raise Refusal(GAME_GONE)
    if game.player_id != player_id:
        raise NotYourGame(marked("That board is someone else's. Start your own game here:"))
    return game


async def _current(db: Connection, game: Game | None, at: At, arrived: float) -> GameState:
    game = _owned(game, at.player_id)
    try:
        state = presses.replay_game(game)
    except ValueError:
        async with db.atomic():
            ended = await finishing.state_of(db, game, arrived)
        raise Outdated(ended) from None
    if game.outcome is None and game.deadline is not None and arrived >= game.deadline:
        async with db.atomic():
            state = await finishing.finish(db, state, "timed_out", game.deadline)
    if game.outcome == "switched":
        sequel = await games.in_progress(db, game.server_id, game.player_id)
        if sequel and sequel.seed == game.seed:
            raise Outdated(presses.replay_game(sequel))
    if state.game.outcome or game.turn != at.turn or is_exposed(game, at):
        raise Outdated(state)
    return state


async def _end(db: Connection, state: GameState, outcome: Outcome, now: float) -> GameState:
    async with db.atomic():
        state = await finishing.finish(db, state, outcome, now)
        if state.game.contest_id and await closing.note_progress(db, state.game.contest_id, now):
            return state._replace(game=state.game._replace(contest_open=False))
        return state

"""Taking a turn in a game: checking the press, applying it, and committing it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.kinds import Aid
from bot.sentences import Refusal
from bot.services.contests import closing
from bot.services.context import Context
from bot.services.play import finishing, presses
from bot.services.play.presses import GAME_GONE, GameState
from bot.storage import games
from bot.storage.database import Connection
from bot.storage.games import Game, Outcome
from bot.storage.results import tallies
from bot.storage.sending import scorecards

Effect = Callable[[GameState], GameState]


class NotYourGame(Exception):
    """A bystander pressed a button on someone's board."""


class Outdated(Exception):
    """The press was made on a board that no longer shows the game. Nothing was changed by it."""

    def __init__(self, state: GameState) -> None:
        self.state = state


class _Press(NamedTuple):
    player_id: int
    game_id: int
    turn: int
    arrived: float  # read before any waiting, which must not make a press late


async def press(ctx: Context, player_id: int, game_id: int, turn: int, effect: Effect) -> GameState:
    """Apply a press and commit it. An `effect` that returns its state unchanged only looks."""
    request = (_Press(player_id, game_id, turn, ctx.now()), effect)
    state = await ctx.batches.submit(_apply, game_id, request)
    ctx.presence.recently_played.add(state.game.server_id)
    return state


async def look(ctx: Context, player_id: int, game_id: int, turn: int) -> GameState:
    """The game's state, after the checks of owner, deadline and turn that a press gets."""
    return await press(ctx, player_id, game_id, turn, lambda state: state)


async def give_up(ctx: Context, player_id: int, game_id: int, turn: int) -> GameState:
    made = _Press(player_id, game_id, turn, ctx.now())
    async with ctx.db.exclusive() as db:
        state = await _current(db, await games.find(db, game_id), made)
        return await _end(db, state, "gave_up", made.arrived)


async def switch_to_practice(ctx: Context, player_id: int, game_id: int, turn: int) -> GameState:
    """Score a classic game as it stands, and carry on from the same position as practice."""
    now = ctx.now()
    made = _Press(player_id, game_id, turn, now)
    async with ctx.db.exclusive() as db:
        state = await _current(db, await games.find(db, game_id), made)
        old = state.game
        if Aid.AS_PRACTICE not in (old.traits.hints, old.traits.undoing_deals):
            raise Refusal(
                "Only a ranked game of your own, outside any contest, can become practice."
            )
        async with db.atomic():
            await finishing.finish(db, state, "switched", now)
            new = games.NewGame(
                server_id=old.server_id,
                player_id=player_id,
                kind="practice",
                seed=old.seed,
                difficulty=None,
                private=old.private,
                moves=old.moves,
                marks=old.marks,
                started_at=now,
                variant=old.variant,
                par=old.par,
            )
            game = await games.create(db, new)
        return state._replace(game=game)


async def undo_ending(ctx: Context, player_id: int, game_id: int, turn: int) -> GameState:
    """Take back the press that ended a game in which undo is free, and with it the result."""
    async with ctx.db.transaction() as tx:
        game = _owned(await games.find(tx, game_id), player_id)
        if game.turn != turn or not can_undo_ending(game):
            raise Outdated(presses.replay_game(game))
        if await scorecards.shows(tx, game_id):
            raise Refusal(
                "That result stands on a scorecard, so it is final. Retry plays the same cards "
                "again."
            )
        if await games.in_progress(tx, game.server_id, player_id):
            raise Refusal(
                "You have started another game since. Finish that one or give it up first."
            )
        state = presses.press_undo(presses.replay_game(game._replace(outcome=None, ended_at=None)))
        await tallies.uncount_game(tx, game)
        await games.reopen(tx, state.game)
        return state


def can_undo_ending(game: Game) -> bool:
    return not game.traits.ranked and game.was_completed and bool(game.marks)


async def _apply(
    db: Connection, batch: Sequence[tuple[_Press, Effect]]
) -> list[GameState | Exception]:
    """Apply the presses that queued up together, with one read and one commit."""
    found = await games.find_all(db, [made.game_id for made, _ in batch])
    answers: list[GameState | Exception] = []
    moved, ended = [], []
    for made, effect in batch:
        try:
            before = await _current(db, found.get(made.game_id), made)
            state = effect(before)
        except Exception as error:
            answers.append(error)
            continue
        if state.position.is_over:
            ended.append((len(answers), state, made.arrived))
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
        raise NotYourGame
    return game


async def _current(db: Connection, game: Game | None, made: _Press) -> GameState:
    game = _owned(game, made.player_id)
    try:
        state = presses.replay_game(game)
    except ValueError:
        async with db.atomic():
            ended = await finishing.state_of(db, game, made.arrived)
        raise Outdated(ended) from None
    if game.outcome is None and game.deadline is not None and made.arrived >= game.deadline:
        async with db.atomic():
            state = await finishing.finish(db, state, "timed_out", game.deadline)
    if game.outcome == "switched":
        sequel = await games.in_progress(db, game.server_id, game.player_id)
        if sequel and sequel.seed == game.seed:
            raise Outdated(presses.replay_game(sequel))
    if state.game.outcome or game.turn != made.turn:
        raise Outdated(state)
    return state


async def _end(db: Connection, state: GameState, outcome: Outcome, now: float) -> GameState:
    async with db.atomic():
        state = await finishing.finish(db, state, outcome, now)
        if state.game.contest_id and await closing.note_progress(db, state.game.contest_id, now):
            return state._replace(game=state.game._replace(contest_open=False))
        return state

"""How a contest ends, and what follows from that."""

from functools import partial

from bot.kinds import Ends
from bot.services.contests import seasons
from bot.services.context import Context
from bot.services.play import finishing
from bot.storage import contests, daily_puzzles, entries, games, sign_ups
from bot.storage.contests import Contest, State
from bot.storage.database import Connection
from bot.storage.entries import Result
from bot.storage.games import Outcome
from bot.storage.results import tallies
from bot.storage.sending import messages, outbox

GAMES_PER_STEP = 10  # scored in one transaction at a close, so that presses get their turn
EDIT_SECONDS = 15  # the least time between two edits of live standings
DAY_POST_SECONDS = 120  # and between two of a day's post


async def note_progress(tx: Connection, contest_id: int, now: float) -> bool:
    """Queue a redraw after an entry changed, or end a finished duel. True if it ended."""
    contest = await contests.find(tx, contest_id)
    if contest is None:
        return False
    if contest.traits.ends is Ends.AT_DEADLINE_OR_WHEN_ALL_FINISH and contest.state == "open":
        both = await entries.of_duel(tx, contest)
        if all(entry.finished == contest.deals for entry in both):
            await end(tx, contest._replace(ends_at=now), "closed", now)
            return True
    if contest.traits.is_daily:
        await messages.redraw(tx, contest_id, "day", now, DAY_POST_SECONDS)
        return False
    rest = 0 if contest.traits.invited_only else EDIT_SECONDS
    await messages.redraw(tx, contest_id, "announcement", now, rest)
    await messages.redraw(tx, contest_id, "last-call", now, EDIT_SECONDS)
    return False


async def queue_post(
    tx: Connection, contest: Contest, kind: str, due_at: float, detail: str | None = None
) -> None:
    """Queue a post about the contest in its channel, if it has one."""
    if channel_id := contest.channel_id:
        await outbox.add(
            tx, kind, contest.server_id, channel_id, due_at, contest_id=contest.id, detail=detail
        )


async def close(ctx: Context, contest_id: int, steps: int) -> bool:
    """Work at settling a contest whose time is up. True once nothing is left to do.

    Each step is a short transaction. It is safe to repeat, and to break off at any point.
    """
    for _ in range(steps):
        if await ctx.db.transact(partial(_close_a_step, contest_id), ctx.now):
            return True
    return False


async def _close_a_step(contest_id: int, tx: Connection, now: float) -> bool:
    contest = await contests.find(tx, contest_id)
    if contest is None or not contest.is_live or now < contest.ends_at:
        return True
    if await _time_out_games(tx, contest) == GAMES_PER_STEP:
        return False
    state: State = "closed" if contest.state == "open" else "lapsed"
    await end(tx, contest, "cancelled" if contest.stopped == "cancelled" else state, now)
    return True


async def end(tx: Connection, contest: Contest, state: State, now: float) -> Contest:
    """Make final a contest with no open game. Only `closed` gives places and statistics."""
    if contest.state == "invited":  # its guest never took part, so nothing of theirs is kept
        contest = contest._replace(guest_id=None)
    contest = await contests.save(tx, contest._replace(state=state))
    await entries.forget_spent(tx, contest.id)
    await sign_ups.forget(tx, contest.id)
    await daily_puzzles.forget_spent(tx, contest.id)
    await messages.redraw_all(tx, contest.id, now)
    if contest.previous_id and state == "cancelled":  # whose podium links to this round
        await messages.redraw_all(tx, contest.previous_id, now)
    # Today's post may be telling of it. A league that runs its course ends with that post's day.
    if contest.traits.medals and (contest.stopped or not contest.traits.scheduled):
        await messages.redraw_running(tx, contest.server_id, now)
    if state == "closed":
        for consequence in AFTER_A_CLOSE:
            await consequence(tx, contest, now)
    return contest


async def _time_out_games(tx: Connection, contest: Contest) -> int:
    """Score some of its open games as they stand, and say how many."""
    unfinished = await games.open_in_contest(tx, contest.id, GAMES_PER_STEP)
    for game in unfinished:
        state = await finishing.state_of(tx, game, contest.ends_at)
        if state.game.outcome is None:
            # A game that has no move left is stored as over, unless its row is at fault.
            over: Outcome = "won" if state.position.is_won else "over"
            outcome = over if state.position.is_over else "timed_out"
            await finishing.finish(tx, state, outcome, contest.ends_at)
    return len(unfinished)


async def _fix_places(tx: Connection, contest: Contest, _now: float) -> None:
    await entries.fix_places(tx, contest)


async def _add_to_statistics(tx: Connection, contest: Contest, _now: float) -> None:
    if contest.traits.counts_at_close:
        await tallies.count_contest(tx, contest.id)


async def _decide_duel(tx: Connection, duel: Contest, now: float) -> None:
    """Store each side's result, and queue the notice for whoever is waiting.

    Someone who never scored and never finished a game has not come: that is no draw.
    """
    if duel.kind != "duel":
        return
    strengths, finishes = {}, []
    for entry in await entries.of_duel(tx, duel):
        played = await games.of_entry(tx, duel.id, entry.player_id)
        came = entry.score > 0 or any(game.outcome != "timed_out" for game in played)
        strengths[entry.player_id] = (came, entry.score, entry.wins, -entry.unfinished, -entry.uses)
        if played and entry.finished == duel.deals and played[-1].outcome != "timed_out":
            finishes.append((played[-1].ended_at or 0, played[-1].id, entry.player_id))
    for player_id, own in strengths.items():
        best = max(strengths.values())
        result: Result = "drawn" if list(strengths.values()) == [own, own] else "won"
        result = result if own == best else "lost"
        await entries.set_result(tx, duel.id, player_id, result if best[0] else None)
    await tallies.count_duel(tx, duel)
    # If both finished, the later one is looking at the result already.
    looking = max(finishes)[2] if finishes and len(finishes) == len(strengths) else None
    waiting = ["host" if p == duel.host_id else "guest" for p in strengths if p != looking]
    if waiting:
        await queue_post(tx, duel, "decided", now, " ".join(waiting))


async def _award_medals(tx: Connection, contest: Contest, now: float) -> None:
    if contest.traits.medals:
        await tallies.award_medals(tx, contest)
        await queue_post(tx, contest, "podium", now)


async def _award_points(tx: Connection, contest: Contest, _now: float) -> None:
    """Give a daily's season points. The scheduler finishes a field too large for this."""
    if contest.traits.is_daily:
        await seasons.award_some(tx, contest)


AFTER_A_CLOSE = (_fix_places, _add_to_statistics, _decide_duel, _award_medals, _award_points)
"""What follows a closed contest, in order, in the transaction that closes it."""

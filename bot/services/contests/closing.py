"""How a contest ends, and what follows from that."""

from bot.kinds import Ends, Entrants
from bot.services.context import Context
from bot.services.play import finishing, presses
from bot.storage import contests, games, messages, outbox, tallies
from bot.storage.contests import Contest, State
from bot.storage.database import Connection

GAMES_PER_STEP = 10  # scored in one transaction at a close, so that presses get their turn
EDIT_SECONDS = 15  # the least time between two edits of live standings


async def note_progress(tx: Connection, contest_id: int, now: float) -> bool:
    """After an entry changed. A duel ends as soon as nobody has a deal left; True if it did."""
    contest = await contests.find(tx, contest_id)
    if contest is None:
        return False
    if contest.traits.ends is Ends.AT_DEADLINE_OR_WHEN_ALL_FINISH and contest.state == "open":
        entries = await contests.entries(tx, contest_id)
        if all(entry.finished == contest.deals for entry in entries):
            await end(tx, contest._replace(ends_at=now), "closed", now)
            return True
    rest = EDIT_SECONDS if contest.traits.entrants is Entrants.ANY_MEMBER else 0
    await messages.redraw(tx, contest_id, "announcement", now, rest)
    return False


async def close(ctx: Context, contest_id: int) -> None:
    """Settle a contest whose time is up. Safe to repeat, and to break off at any point."""
    while True:
        async with ctx.db.transaction() as tx:
            now = ctx.now()
            contest = await contests.find(tx, contest_id)
            if contest is None or not contest.is_live or now < contest.ends_at:
                return
            if not await _time_out_games(tx, contest):
                await end(tx, contest, "closed" if contest.state == "open" else "lapsed", now)
                return


async def end(tx: Connection, contest: Contest, state: State, now: float) -> Contest:
    """Make it final. Only a contest that is `closed` gives places, medals and statistics."""
    while await _time_out_games(tx, contest):
        pass
    contest = await contests.save(tx, contest._replace(state=state))
    await contests.forget_spent(tx, contest.id)
    await messages.redraw(tx, contest.id, "announcement", now)
    if state == "closed":
        for consequence in AFTER_A_CLOSE:
            await consequence(tx, contest, now)
    return contest


async def _time_out_games(tx: Connection, contest: Contest) -> bool:
    """Score some of its open games as they stand. False when there were none."""
    unfinished = await games.open_in_contest(tx, contest.id, GAMES_PER_STEP)
    for game in unfinished:
        await finishing.finish(tx, presses.lay_out(game), "timed_out", contest.ends_at)
    return bool(unfinished)


async def _fix_places(tx: Connection, contest: Contest, _now: float) -> None:
    await contests.fix_places(tx, contest)


async def _add_to_statistics(tx: Connection, contest: Contest, _now: float) -> None:
    if contest.traits.counts_at_close:
        await tallies.count_contest(tx, contest.id)


async def _settle_duel(tx: Connection, contest: Contest, _now: float) -> None:
    if contest.traits.entrants is Entrants.THE_TWO:
        places = [entry.place for entry in await contests.entries(tx, contest.id)]
        await tallies.count_duel(tx, contest, drawn=places == [1, 1])


async def _award_medals(tx: Connection, contest: Contest, now: float) -> None:
    if contest.traits.medals:
        await tallies.award_medals(tx, contest)
        if channel_id := contest.channel_id:
            await outbox.add(
                tx, "podium", contest.server_id, channel_id, now, contest_id=contest.id
            )


AFTER_A_CLOSE = (_fix_places, _add_to_statistics, _settle_duel, _award_medals)
"""What follows a closed contest, in order, in the transaction that closes it."""

"""The one mechanism behind dailies, tournaments and duels.

A contest has secret deals that are the same for every entrant, one attempt at each, a deadline
and standings. Its seeds and games stay sealed until it ends.
"""

from bot.refusals import Refusal
from bot.services.context import Context, Player
from bot.services.play import finishing, presses
from bot.services.play.presses import GameState
from bot.services.play.starting import begin
from bot.storage import contests, games, members, posts, tallies
from bot.storage.contests import Contest, State
from bot.storage.database import Connection

GAMES_PER_STEP = 10  # scored in one transaction at a close, so that presses get their turn


async def find(db: Connection, server_id: int, contest_id: int) -> Contest:
    contest = await contests.find(db, contest_id)
    if contest is None or contest.server_id != server_id:
        raise Refusal("That contest is not stored in this server.")
    return contest


async def current(ctx: Context, server_id: int, contest_id: int) -> Contest:
    """As `find`, but closed first if its time is up."""
    contest = await find(ctx.db.reader, server_id, contest_id)
    if contest.is_live and contest.ends_at <= ctx.now():
        await close(ctx, contest_id)
        return await find(ctx.db.reader, server_id, contest_id)
    return contest


async def play(ctx: Context, player: Player, contest_id: int) -> GameState:
    now = ctx.now()
    async with ctx.db.transaction() as tx:
        return await enter(tx, player, await find(tx, player.server_id, contest_id), now)


async def enter(tx: Connection, player: Player, contest: Contest, now: float) -> GameState:
    """Join if need be. Returns the open game, or the next deal, or the last if all are done."""
    if contest.kind == "duel" and player.id not in (contest.host_id, contest.guest_id):
        raise Refusal("That duel is between two others. `/duel` starts your own.")
    if contest.state != "open" or now >= contest.ends_at:
        ending = "was cancelled" if contest.state == "cancelled" else "has closed"
        raise Refusal(f"That {contest.kind} {ending}.")
    if now < contest.starts_at:
        raise Refusal(f"It starts <t:{int(contest.starts_at)}:R>. Press Play again then.")
    if await contests.is_spent(tx, contest.id, player.id):
        raise Refusal(
            f"You entered this {contest.kind} before deleting your data, "
            "and there is only one attempt each."
        )
    await members.remember(tx, player.server_id, player.id, player.name)
    played = await games.of_entry(tx, contest.id, player.id)
    if played and (played[-1].outcome is None or len(played) == contest.deals):
        return presses.lay_out(played[-1])
    if not played:
        await contests.enter(tx, contest.id, player.id)
        await contests.want_edit(tx, [contest.id], now)
    seed, deal = contest.seeds.split()[len(played)], len(played) + 1
    return await begin(
        tx, player, contest.kind, seed, contest.difficulty, now, contest_id=contest.id, deal=deal
    )


async def note_progress(tx: Connection, contest_id: int, now: float) -> bool:
    """After an entry changed. A duel ends as soon as nobody has a deal left; True if it did."""
    contest = await contests.find(tx, contest_id)
    if contest is None:
        return False
    if contest.kind == "duel" and contest.state == "open":
        entries = await contests.entries(tx, contest_id)
        if all(entry.finished == contest.deals for entry in entries):
            await end(tx, contest._replace(ends_at=now), "closed", now)
            return True
    await contests.want_edit(tx, [contest_id], now)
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
    await contests.want_edit(tx, [contest.id], now)
    if state != "closed":
        return contest
    await contests.fix_places(tx, contest)
    if contest.kind != "daily":
        await tallies.count_contest(tx, contest.id)
    if contest.kind == "duel":
        places = [entry.place for entry in await contests.entries(tx, contest.id)]
        await tallies.count_duel(tx, contest, drawn=places == [1, 1])
    elif contest.kind != "daily":
        await tallies.award_medals(tx, contest)
        if contest.channel_id:
            await posts.add(tx, contest.id, "podium", contest.channel_id, now)
    return contest


async def attach(
    ctx: Context, contest_id: int, channel_id: int | None, message_id: int | None
) -> None:
    """Name the message that is kept up to date, and the channel that gets the podium."""
    async with ctx.db.transaction() as tx:
        await contests.set_message(tx, contest_id, channel_id, message_id)
        contest = await contests.find(tx, contest_id)
        if contest and contest.starts_at > ctx.now():
            await contests.want_edit(tx, [contest_id], contest.starts_at)


async def _time_out_games(tx: Connection, contest: Contest) -> bool:
    """Score some of its open games as they stand. False when there were none."""
    unfinished = await games.open_in_contest(tx, contest.id, GAMES_PER_STEP)
    for game in unfinished:
        await finishing.finish(tx, presses.lay_out(game), "timed_out", contest.ends_at)
    return bool(unfinished)

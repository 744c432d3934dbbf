"""Seasons: a calendar month of dailies, ranked by the share of each day's field that was beaten."""

from collections import Counter
from datetime import UTC, datetime, timedelta
from itertools import starmap
from typing import NamedTuple

from bot.engine.par import merit
from bot.engine.reference import reference_results, reference_scores
from bot.engine.season import MOST_A_DAY, day_points
from bot.engine.season import season_points as best_days
from bot.engine.seeds import is_secret
from bot.services import calendar
from bot.services.context import Context
from bot.storage import contests, servers
from bot.storage.contests import Contest
from bot.storage.database import Connection
from bot.storage.results import season_points
from bot.storage.results.season_points import SeasonPlayer
from bot.storage.sending import outbox

ENTRIES_PER_STEP = 200
TABLE_SIZE = 100  # players whose days are read for the news
LATEST_FINALE = timedelta(days=7)  # a season that ended longer ago than this gets no post


class SeasonTable(NamedTuple):
    """A running season's leading players. It answers only what unlisted players cannot change."""

    players: list[SeasonPlayer]
    latest_day: int  # the number of the daily that last changed it

    def place(self, points: int) -> int:
        return 1 + sum(player.points > points for player in self.players)

    def places_before(self) -> dict[int, int]:
        """Each player's place before the latest day was added, where that is certain."""
        before = {
            player.player_id: best_days(earlier)
            for player in self.players
            if (earlier := [day.points for day in player.days if day.number != self.latest_day])
        }
        return {
            player_id: 1 + sum(other > own for other in before.values())
            for player_id, own in before.items()
            if own >= self._most_unlisted
        }

    def contenders(self, days_left: int) -> list[SeasonPlayer]:
        """The players who could still come first. Empty if one outside the table could too."""
        best, top = [MOST_A_DAY] * days_left, max((it.points for it in self.players), default=0)
        if self._most_unlisted + sum(best) >= top:
            return []
        return [p for p in self.players if best_days([d.points for d in p.days] + best) >= top]

    @property
    def _most_unlisted(self) -> int:
        return self.players[-1].points if len(self.players) == TABLE_SIZE else 0


async def award_some(tx: Connection, daily: Contest) -> bool:
    """Fix a closed daily's field, and give points to some of its entries. True once all have.

    Players in DMs have no season.
    """
    if daily.server_id != servers.PERSONAL and (field := await _field(tx, daily)):
        points = {score: day_points(score, field) for score in field}
        if await season_points.award(tx, daily, points, ENTRIES_PER_STEP) == ENTRIES_PER_STEP:
            return False
    await season_points.mark_scored(tx, daily.id)
    return True


async def catch_up(ctx: Context) -> None:
    """Give the points of large dailies and of those from before seasons, and end past months."""
    while unscored := await season_points.unscored(ctx.db.reader, 10):
        for contest_id in unscored:
            async with ctx.db.transaction() as tx:
                if daily := await contests.find(tx, contest_id):
                    await award_some(tx, daily)
    # Some servers' clocks are up to a day ahead.
    latest = calendar.month_of(datetime.fromtimestamp(ctx.now() + 86400, UTC).date())
    for server_id, month in await season_points.running_before(ctx.db.reader, latest):
        await close_if_over(ctx, server_id, month)


async def close_if_over(ctx: Context, server_id: int, month: str) -> None:
    db = ctx.db.reader
    today = await ctx.today(server_id)
    if calendar.month_of(today.date) <= month:
        return
    last = await contests.dailies(db, server_id, before=f"{month}-32", limit=2)
    if not any(daily.is_live for daily in last) and await season_points.is_scored(
        db, server_id, month
    ):
        async with ctx.db.transaction() as tx:
            if await season_points.close(tx, server_id, month):
                await outbox.queue_role_sync(tx, server_id, now := ctx.now())
                channel_id = (await servers.find(tx, server_id)).posts_channel_id
                if channel_id and last and calendar.month_of(today.date - LATEST_FINALE) <= month:
                    await outbox.add(
                        tx,
                        "finale",
                        server_id,
                        channel_id,
                        now,
                        contest_id=last[0].id,
                        urgency=outbox.LATER_POSTS,
                    )


def references(seed: str, *, counts_uses: bool = False) -> Counter[int]:
    """The reference players' scores, or merits where uses count. A damaged seed gives one 0."""
    if not is_secret(seed):
        return Counter([0])
    if counts_uses:
        return Counter(starmap(merit, reference_results(seed)))
    return Counter(reference_scores(seed))


async def _field(tx: Connection, daily: Contest) -> dict[int, int] | None:
    if fixed := await season_points.field(tx, daily.id):
        return fixed
    if not (players := await season_points.scores(tx, daily.id)):
        return None
    field = Counter(players) + references(daily.seeds, counts_uses=daily.counts_uses)
    await season_points.fix_field(tx, daily, field)
    return field

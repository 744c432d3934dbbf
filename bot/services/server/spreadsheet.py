"""A server's closed results, as CSV for its managers."""

import csv
import io
import re
from collections.abc import AsyncIterator, Callable, Iterable
from datetime import datetime
from zoneinfo import ZoneInfo

from bot.services.context import Context
from bot.storage import contests, entries, servers
from bot.storage.contests import Contest
from bot.storage.results import season_points

# Kept in English, and in this order, for the programs and formulas that read them.
HEADER = (
    "date,kind,contest_id,contest,user_id,name,place,score,wins,games,season_points,hidden,rules"
)
_STEP = 500
_LIKE_A_DATE = re.compile(r"(?i)(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W*\d+")


async def months(ctx: Context, server_id: int) -> list[str]:
    return await season_points.months(ctx.db.reader, server_id)


async def rows(
    ctx: Context, server_id: int, which: Contest | str, name_of: Callable[[Contest], str]
) -> AsyncIterator[str]:
    """The file in pieces: of one contest, of a month's dailies, or of everything for no month."""
    zone = ZoneInfo((await servers.find(ctx.db.reader, server_id)).zone)
    yield f"\ufeff{HEADER}\r\n"  # the mark by which Excel knows UTF-8
    async for contest in _contests(ctx, server_id, which):
        closed = str(datetime.fromtimestamp(contest.ends_at - 1, zone).date())
        day = contest.name if contest.traits.is_daily else closed
        start, last_id = (day, contest.kind, contest.id, as_text(name_of(contest))), 0
        while batch := await entries.results_after(ctx.db.reader, contest, last_id, _STEP):
            yield _written(
                (
                    *start,
                    f"<@{entry.player_id}>",  # as a bare number, its last digits would be rounded
                    as_text(entry.name),
                    entry.place,
                    entry.score,
                    entry.wins,
                    entry.finished,
                    None if points is None else points / 10,
                    int(entry.hidden),
                    contest.variant,
                )
                for entry, points in batch
            )
            last_id = batch[-1][0].player_id


def as_text(name: str) -> str:
    """With an apostrophe before whatever a spreadsheet could take for a formula, number or date."""
    name = " ".join(name.split())
    is_word = name[:1].isalpha() and name.lower() not in ("true", "false")
    # A spreadsheet that splits at semicolons would start a new cell after one.
    name = re.sub(r";(?=\s*[=+\-@\"])", ";'", name)
    return name if is_word and not _LIKE_A_DATE.fullmatch(name) else f"'{name}"


async def _contests(ctx: Context, server_id: int, which: Contest | str) -> AsyncIterator[Contest]:
    if not isinstance(which, str):
        yield which
        return
    last_id = 0
    while batch := await contests.closed_after(ctx.db.reader, server_id, last_id, which, _STEP):
        for contest in batch:
            yield contest
        last_id = batch[-1].id


def _written(lines: Iterable[Iterable[object]]) -> str:
    written = io.StringIO()
    csv.writer(written).writerows(lines)
    return written.getvalue()

"""A server's closed results, as CSV for its managers."""

import csv
import io
import re
from collections.abc import AsyncIterator, Callable, Iterable
from datetime import datetime
from functools import cache
from zoneinfo import ZoneInfo

from bot.locales import LANGUAGES
from bot.parsing.vocabulary import read_table
from bot.services.context import Context
from bot.storage import contests, entries, servers
from bot.storage.contests import Contest

# Kept in English, and in this order, for the programs and formulas that read them.
HEADER = (
    "date,kind,contest_id,contest,user_id,name,place,score,wins,games,season_points,hidden,rules"
    ",uses,par,team,disqualified"
)
_STEP = 500
_TRUE_OR_FALSE = {
    "true",
    "false",
    "wahr",
    "falsch",
    "vrai",
    "faux",
    "verdadero",
    "verdadeiro",
    "falso",
}


async def rows(
    ctx: Context,
    server_id: int,
    which: Contest | str,
    name_of: Callable[[Contest], str],
    separator: str,
) -> AsyncIterator[str]:
    """The file in pieces: of one contest, of a month's dailies, or of everything for no month.

    With semicolons between cells, numbers have decimal commas.
    """
    zone = ZoneInfo((await servers.find(ctx.db.reader, server_id)).zone)
    yield "\ufeff" + _as_csv([HEADER.split(",")], separator)  # the mark by which Excel knows UTF-8
    async for contest in _contests(ctx, server_id, which):
        closed = str(datetime.fromtimestamp(contest.ends_at - 1, zone).date())
        day = contest.name if contest.traits.is_daily else closed
        start, last_id = (day, contest.kind, contest.id, as_text(name_of(contest), separator)), 0
        teams = {role_id: as_text(name, separator) for role_id, name in contest.team_names.items()}
        while batch := await entries.results_after(ctx.db.reader, contest, last_id, _STEP):
            lines = (
                (
                    *start,
                    f"<@{entry.player_id}>",  # as a bare number, its last digits would be rounded
                    as_text(entry.name, separator),
                    entry.place,
                    entry.score,
                    entry.wins,
                    entry.finished,
                    None if entry.points is None else entry.points / 10,
                    int(entry.hidden),
                    contest.variant,
                    entry.uses if contest.counts_uses else None,
                    contest.par,
                    teams.get(entry.team_id or 0),
                    int(entry.disqualified),
                )
                for entry in batch
            )
            yield _as_csv(lines, separator)
            last_id = batch[-1].player_id


def as_text(name: str, separator: str) -> str:
    """A name as a cell, with an apostrophe wherever it could read as a formula or number."""
    name = " ".join(name.split())
    is_word = name[:1].isalpha() and name.lower() not in _TRUE_OR_FALSE
    # A spreadsheet that splits at the other separator would start a new cell after it.
    other = ";" if separator == "," else ","
    name = re.sub(rf"{other}(?=\s*[=+\-@\"])", f"{other}'", name)
    return name if is_word and not _like_a_date().fullmatch(name) else f"'{name}"


@cache
def _like_a_date() -> re.Pattern[str]:
    """A pattern for a month and a number or two, in any language that the bot speaks."""
    months = {name for language in LANGUAGES for name in read_table(language, "json")["months"]}
    english = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
    return re.compile(rf"(?i)({english}|{'|'.join(sorted(months))})(\W*| de )\d+(\W+\d+)?")


async def _contests(ctx: Context, server_id: int, which: Contest | str) -> AsyncIterator[Contest]:
    if not isinstance(which, str):
        yield which
        return
    last_id = 0
    while batch := await contests.closed_after(ctx.db.reader, server_id, last_id, which, _STEP):
        for contest in batch:
            yield contest
        last_id = batch[-1].id


def _as_csv(lines: Iterable[Iterable[object]], separator: str) -> str:
    if separator == ";":
        lines = (
            [str(it).replace(".", ",") if isinstance(it, float) else it for it in line]
            for line in lines
        )
    written = io.StringIO()
    csv.writer(written, delimiter=separator).writerows(lines)
    return written.getvalue()

"""Queries on contests and their entries. A daily, a tournament and a duel are all contests."""

from typing import Literal, NamedTuple

from bot.kinds import KINDS, Entrants, Kind, KindName, names_where
from bot.storage.database import Connection

State = Literal["invited", "open", "closed", "cancelled", "declined", "lapsed"]


class Contest(NamedTuple):
    id: int
    server_id: int
    kind: KindName
    name: str
    difficulty: str | None
    deals: int
    seeds: str
    state: State
    starts_at: float
    ends_at: float
    day_number: int | None = None
    host_id: int | None = None
    guest_id: int | None = None
    channel_id: int | None = None

    @property
    def traits(self) -> Kind:
        return KINDS[self.kind]

    @property
    def is_live(self) -> bool:
        return self.state in ("open", "invited")


class Entry(NamedTuple):
    player_id: int
    name: str
    hidden: bool
    score: int
    wins: int
    finished: int
    place: int | None


_COLUMNS = ", ".join(Contest._fields)
_TOURNAMENTS = f"server_id = ? AND kind IN {names_where(lambda kind: kind.medals)}"
_DUELS_OF = "(host_id = ?2 OR guest_id = ?2) AND +server_id = ?1"


async def _select(db: Connection, where: str, *parameters: object) -> list[Contest]:
    rows = await db.run(f"SELECT {_COLUMNS} FROM contests WHERE {where}", parameters)
    return [Contest._make(row) for row in rows]


async def find(db: Connection, contest_id: int) -> Contest | None:
    return next(iter(await _select(db, "id = ?", contest_id)), None)


async def daily(db: Connection, server_id: int, day_number: int) -> Contest | None:
    found = await _select(db, "server_id = ? AND day_number = ?", server_id, day_number)
    return next(iter(found), None)


async def dailies(
    db: Connection, server_id: int, *, since: str = "", before: str = "9", limit: int
) -> list[Contest]:
    """Newest first, between two dates."""
    where = """server_id = ? AND day_number IS NOT NULL AND name >= ? AND name < ?
        ORDER BY day_number DESC LIMIT ?"""
    return await _select(db, where, server_id, since, before, limit)


async def tournaments(db: Connection, server_id: int, limit: int) -> list[Contest]:
    """Those still open, then the latest of the rest."""
    where = f"{_TOURNAMENTS} ORDER BY state = 'open' DESC, id DESC LIMIT ?"
    return await _select(db, where, server_id, limit)


async def closed_tournaments(
    db: Connection, server_id: int, limit: int, offset: int
) -> list[Contest]:
    where = f"""{_TOURNAMENTS} AND state = 'closed'
        AND EXISTS (SELECT 1 FROM entries WHERE contest_id = id AND score > 0)
        ORDER BY ends_at DESC, id DESC LIMIT ? OFFSET ?"""
    return await _select(db, where, server_id, limit, offset)


async def live_duels(db: Connection, server_id: int, player_id: int) -> list[Contest]:
    where = f"{_DUELS_OF} AND state IN ('open', 'invited')"
    return await _select(db, where, server_id, player_id)


async def live_duels_anywhere(db: Connection, player_id: int) -> list[Contest]:
    where = "(host_id = ?1 OR guest_id = ?1) AND +state IN ('open', 'invited')"
    return await _select(db, where, player_id)


async def unanswered_guests(
    db: Connection, server_id: int, host_id: int, since: float
) -> list[int | None]:
    """Whom the host has challenged lately without a duel coming of it."""
    return await db.column(
        """SELECT guest_id FROM contests WHERE host_id = ? AND +server_id = ? AND starts_at > ?
        AND state NOT IN ('open', 'closed')""",
        (host_id, server_id, since),
    )


async def head_to_head(
    db: Connection, server_id: int, one: int, other: int
) -> tuple[int, int, int]:
    """Duels won by the one, drawn, and won by the other."""
    ((won, drawn, lost),) = await db.run(
        f"""SELECT total(a.place < b.place), total(a.place = b.place), total(a.place > b.place)
        FROM contests
        CROSS JOIN entries a ON a.contest_id = id AND a.player_id = ?2
        CROSS JOIN entries b ON b.contest_id = id AND b.player_id = ?3
        WHERE {_DUELS_OF} AND state = 'closed'""",
        (server_id, one, other),
    )
    return int(won), int(drawn), int(lost)


async def due(db: Connection, now: float) -> list[int]:
    sql = "SELECT id FROM contests WHERE state IN ('open', 'invited') AND ends_at <= ?"
    return await db.column(sql, (now,))


async def create(db: Connection, contest: Contest) -> Contest:
    """Store it under a new id."""
    values = ", ".join("?" * len(contest))
    sql = f"INSERT INTO contests ({_COLUMNS}) VALUES ({values}) RETURNING id"
    return contest._replace(id=await db.number(sql, (None, *contest[1:])))


async def save(db: Connection, contest: Contest) -> Contest:
    await db.run(
        """UPDATE contests SET seeds = :seeds, state = :state, starts_at = :starts_at,
            ends_at = :ends_at, guest_id = :guest_id, channel_id = :channel_id
        WHERE id = :id""",
        contest._asdict(),
    )
    return contest


async def entries(db: Connection, contest_id: int, *, worst_place: int = 0) -> list[Entry]:
    """Every entry, or with `worst_place` only those that scored and placed that well."""
    rows = await db.run(
        """SELECT e.player_id, m.name, m.hidden, e.score, e.wins, e.finished, e.place
        FROM entries e JOIN contests c ON c.id = e.contest_id
        JOIN members m ON m.server_id = c.server_id AND m.player_id = e.player_id
        WHERE e.contest_id = ?1 AND (NOT ?2 OR e.place <= ?2 AND e.score > 0)
        ORDER BY e.place, m.name""",
        (contest_id, worst_place),
    )
    return [Entry._make(row) for row in rows]


async def enter(db: Connection, contest_id: int, player_id: int) -> None:
    sql = "INSERT OR IGNORE INTO entries (contest_id, player_id) VALUES (?, ?)"
    await db.run(sql, (contest_id, player_id))


async def is_spent(db: Connection, contest_id: int, player_id: int) -> bool:
    sql = "SELECT 1 FROM spent_entries WHERE contest_id = ? AND player_id = ?"
    return await db.row(sql, (contest_id, player_id)) is not None


async def forget_spent(db: Connection, contest_id: int) -> None:
    await db.run("DELETE FROM spent_entries WHERE contest_id = ?", (contest_id,))


async def add_result(
    db: Connection, contest_id: int, player_id: int, score: int, won: bool
) -> None:
    await db.run(
        """UPDATE entries SET score = score + ?, wins = wins + ?, finished = finished + 1
        WHERE contest_id = ? AND player_id = ?""",
        (score, won, contest_id, player_id),
    )


async def fix_places(db: Connection, contest: Contest) -> None:
    """Whoever is hidden at the close gets no place, except in a duel."""
    await db.run(
        """UPDATE entries SET place = ranked.place FROM (
            SELECT e.player_id, rank() OVER (ORDER BY e.score DESC, e.wins DESC) AS place
            FROM entries e JOIN members m ON m.server_id = :server_id AND m.player_id = e.player_id
            WHERE e.contest_id = :id AND (NOT m.hidden OR :all)) AS ranked
        WHERE contest_id = :id AND entries.player_id = ranked.player_id""",
        {**contest._asdict(), "all": contest.traits.entrants is Entrants.THE_TWO},
    )

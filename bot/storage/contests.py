"""Queries on contests. A daily, a tournament and a duel are all contests."""

import json
from typing import Literal, NamedTuple

from bot.engine.variants import VARIANTS, Ruleset, Variant
from bot.kinds import KINDS, Kind, KindName, names_where
from bot.storage.database import Connection
from bot.storage.servers import PERSONAL

State = Literal["invited", "open", "closed", "cancelled", "declined", "lapsed"]


class Contest(NamedTuple):
    """A row of `contests`: a daily, a tournament, a league week or a duel."""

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
    stopped: Literal["ended", "cancelled"] | None = None
    placed: int = 0
    description: str = ""
    role_id: int | None = None  # needed to enter
    variant: Variant = Variant.CLASSIC
    pars: str = ""  # one for each seed, under rules that have a par
    counts_uses: bool = False  # of equal cards and wins, fewer uses of the reserve come first
    role_name: str = ""  # as it was when the tournament was made
    teams: str = "{}"  # JSON: see `team_names`
    team_size: int = 3  # how many of a team's best count
    previous_id: int | None = None  # the round before
    corrections: int = 0  # disqualifications and reinstatements since its close that still stand

    @property
    def team_names(self) -> dict[int, str]:
        """By the ids of their roles."""
        return {int(role_id): name for role_id, name in json.loads(self.teams).items()}

    @property
    def traits(self) -> Kind:
        """What this kind of contest allows: its row of `KINDS`."""
        return KINDS[self.kind]

    @property
    def rules(self) -> Ruleset:
        return VARIANTS[self.variant]

    @property
    def is_live(self) -> bool:
        return self.state in ("open", "invited")

    def is_live_at(self, now: float) -> bool:
        """Whether its time is not yet up. One whose time is up stays live until it is settled."""
        return self.is_live and now < self.ends_at

    @property
    def par(self) -> int | None:
        """The sum of its games' pars, or None if they have none."""
        return sum(map(int, self.pars.split())) if self.pars else None

    def par_of(self, deal: int) -> int | None:
        """The par of one of its deals, which count from 1."""
        return int(self.pars.split()[deal - 1]) if self.pars else None


_COLUMNS = ", ".join(Contest._fields)
_TOURNAMENTS = f"server_id = ? AND kind IN {names_where(lambda kind: kind.medals)}"
# All DMs share one server, so there the channel tells them apart.
_DUELS_HERE = f"""(host_id = ?2 OR guest_id = ?2) AND +server_id = ?1
    AND (?1 != {PERSONAL} OR channel_id = ?3)"""


async def _select(db: Connection, where: str, *parameters: object) -> list[Contest]:
    return await db.rows_as(Contest, f"SELECT {_COLUMNS} FROM contests WHERE {where}", parameters)


async def find(db: Connection, contest_id: int) -> Contest | None:
    return next(iter(await _select(db, "id = ?", contest_id)), None)


async def daily(db: Connection, server_id: int, day_number: int) -> Contest | None:
    found = await _select(db, "server_id = ? AND day_number = ?", server_id, day_number)
    return next(iter(found), None)


async def dailies(
    db: Connection, server_id: int, *, since: str = "", before: str = "9", limit: int
) -> list[Contest]:
    """The server's dailies from `since` up to but not `before`, newest first."""
    where = """server_id = ? AND day_number IS NOT NULL AND name >= ? AND name < ?
        ORDER BY day_number DESC LIMIT ?"""
    return await _select(db, where, server_id, since, before, limit)


async def turnouts(db: Connection, server_id: int, before: int, days: int) -> dict[int, int]:
    """How many got a place in each daily of the days before that one, by day number."""
    sql = """SELECT day_number, placed FROM contests
        WHERE server_id = ?1 AND day_number BETWEEN ?2 - ?3 AND ?2 - 1"""
    return dict(await db.run(sql, (server_id, before, days)))


async def tournaments(db: Connection, server_id: int, limit: int) -> list[Contest]:
    """The server's tournaments and leagues: the open ones, then the latest of the rest."""
    where = f"{_TOURNAMENTS} ORDER BY state = 'open' DESC, id DESC LIMIT ?"
    return await _select(db, where, server_id, limit)


async def next_round(db: Connection, contest_id: int) -> Contest | None:
    """The latest round that follows this one, and was not cancelled."""
    where = "previous_id = ? AND stopped IS NOT 'cancelled' ORDER BY id DESC LIMIT 1"
    return next(iter(await _select(db, where, contest_id)), None)


async def latest_league(db: Connection, server_id: int) -> Contest | None:
    """The league that is open, or else the latest that was not cancelled."""
    where = f"""server_id = ? AND kind IN {names_where(lambda kind: kind.is_league)}
        AND stopped IS NOT 'cancelled' ORDER BY state = 'open' DESC, id DESC LIMIT 1"""
    return next(iter(await _select(db, where, server_id)), None)


async def closed_after(
    db: Connection, server_id: int, contest_id: int, month: str, limit: int
) -> list[Contest]:
    """The server's closed contests after that id, in order. With a month, only its dailies."""
    where = """server_id = ? AND id > ? AND state = 'closed'
        AND (?3 = '' OR kind = 'daily' AND substr(name, 1, 7) = ?3) ORDER BY id LIMIT ?"""
    return await _select(db, where, server_id, contest_id, month, limit)


async def live_duels(db: Connection, server_id: int | None, player_id: int) -> list[Contest]:
    """The player's open duels and challenges in one server or, with None, in all."""
    where = """(host_id = ?2 OR guest_id = ?2) AND coalesce(+server_id = ?1, 1)
        AND +state IN ('open', 'invited')"""
    return await _select(db, where, server_id, player_id)


async def untaken_challenges(
    db: Connection, server_id: int, host_id: int, since: float
) -> list[int]:
    """The ids of the host's recent challenges of which no duel has come."""
    return await db.column(
        """SELECT id FROM contests WHERE host_id = ? AND +server_id = ? AND starts_at > ?
        AND state NOT IN ('open', 'closed')""",
        (host_id, server_id, since),
    )


async def unseen_duel(
    db: Connection, server_id: int, player_id: int, channel_id: int, since: float
) -> Contest | None:
    where = f"""{_DUELS_HERE} AND ends_at > ?4 AND EXISTS (SELECT 1 FROM entries
        WHERE contest_id = id AND player_id = ?2 AND unseen) ORDER BY id DESC LIMIT 1"""
    return next(iter(await _select(db, where, server_id, player_id, channel_id, since)), None)


async def head_to_head(db: Connection, duel: Contest, one: int, other: int) -> tuple[int, int, int]:
    """Duels won by the one, drawn, and won by the other, up to and with this one."""
    ((won, drawn, lost),) = await db.run(
        f"""SELECT total(a.result = 'won'), total(a.result = 'drawn'), total(a.result = 'lost')
        FROM contests
        CROSS JOIN entries a ON a.contest_id = id AND a.player_id = ?2
        CROSS JOIN entries b ON b.contest_id = id AND b.player_id = ?5
        WHERE {_DUELS_HERE} AND ends_at <= ?4""",
        (duel.server_id, one, duel.channel_id, duel.ends_at, other),
    )
    return int(won), int(drawn), int(lost)


async def delete_if_unplayed(db: Connection, contest_id: int) -> None:
    sql = """DELETE FROM contests WHERE id = ?1
        AND NOT EXISTS (SELECT 1 FROM games WHERE contest_id = ?1)"""
    await db.run(sql, (contest_id,))


async def due(db: Connection, now: float) -> list[int]:
    """The ids of live contests whose deadline has passed."""
    sql = "SELECT id FROM contests WHERE state IN ('open', 'invited') AND ends_at <= ?"
    return await db.column(sql, (now,))


async def create(db: Connection, contest: Contest) -> Contest:
    """Store the contest under a new id. It counts uses if its rules have a par."""
    contest = contest._replace(counts_uses=contest.rules.has_par)
    values = ", ".join("?" * len(contest))
    sql = f"INSERT INTO contests ({_COLUMNS}) VALUES ({values}) RETURNING id"
    return contest._replace(id=await db.number(sql, (None, *contest[1:])))


async def save(db: Connection, contest: Contest) -> Contest:
    await db.run(
        """UPDATE contests SET seeds = :seeds, state = :state, starts_at = :starts_at,
            ends_at = :ends_at, guest_id = :guest_id, channel_id = :channel_id,
            stopped = :stopped, pars = :pars, name = :name, description = :description,
            teams = :teams, team_size = :team_size, corrections = :corrections WHERE id = :id""",
        contest._asdict(),
    )
    return contest

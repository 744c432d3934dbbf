"""Every table that holds something about a player: how it is exported, erased and audited.

A new table goes into `PLAYER_TABLES` or `IMPERSONAL_TABLES`, or a test fails.
"""

from enum import Enum, auto
from typing import NamedTuple

from bot.kinds import names_where
from bot.storage.database import Connection
from bot.storage.tallies import UNRANKED


class Recount(Enum):
    """An audit that needs the rules, and so is made by services/results/audit.py."""

    RECORDS = auto()
    LEADERBOARDS = auto()


class Check(NamedTuple):
    """A query for rows that should not exist, and the host's message for each."""

    problem: str
    sql: str


class PlayerTable(NamedTuple):
    """In its SQL, `:player` is the player, and `:server` one server or NULL for all."""

    name: str
    title: str  # in the export
    exported: str  # columns
    owned: str  # the condition on the player's rows
    audit: tuple[Check | Recount, ...]
    withheld: str = ""  # columns left out of the export: bookkeeping, or other people's
    erase: tuple[str, ...] = ()  # statements, where deleting the owned rows is not the way


_THEIRS = "player_id = :player AND coalesce(server_id = :server, 1)"
_IN_CONTEST = """player_id = :player
    AND coalesce((SELECT server_id FROM contests WHERE id = contest_id) = :server, 1)"""
_OF_THEIR_GAMES = f"game_id IN (SELECT id FROM games WHERE {_THEIRS})"


def _orphans(table: str) -> Check:
    return Check(
        f"game {{}}: it has a row in {table}, but is not finished",
        f"SELECT game_id FROM {table} LEFT JOIN games ON id = game_id WHERE outcome IS NULL",
    )


def _differences(problem: str, stored: str, derived: str) -> Check:
    """The rows that only one of two queries gives. Each begins with a server and a player."""
    return Check(
        f"server {{}}, player {{}}: {problem}",
        f"""WITH stored AS ({stored}), derived AS ({derived})
        SELECT DISTINCT server_id, player_id FROM (
            SELECT * FROM (SELECT * FROM stored EXCEPT SELECT * FROM derived)
            UNION ALL SELECT * FROM (SELECT * FROM derived EXCEPT SELECT * FROM stored))""",
    )


_SCORE_COUNTS = _differences(
    "the counts of scores are not those of the games",
    "SELECT server_id, player_id, practice, score, games FROM score_counts",
    f"""SELECT g.server_id, player_id, g.kind IN {UNRANKED}, score, count(*)
    FROM games g LEFT JOIN contests c ON c.id = contest_id WHERE outcome IS NOT NULL
    AND (c.state IS 'closed' OR g.kind IN {names_where(lambda kind: not kind.counts_at_close)})
    GROUP BY 1, 2, 3, 4""",
)
_MEDALS = _differences(
    "the medals are not those of the places",
    "SELECT server_id, player_id, gold, silver, bronze FROM members WHERE gold OR silver OR bronze",
    f"""SELECT server_id, player_id, sum(place = 1), sum(place = 2), sum(place = 3)
    FROM contests JOIN entries ON contest_id = id WHERE state = 'closed' AND score > 0
    AND place <= 3 AND kind IN {names_where(lambda kind: kind.medals)} GROUP BY 1, 2""",
)
_DUELS = _differences(
    "the duel record is not that of the duels",
    """SELECT server_id, player_id, duels_won, duels_drawn, duels_lost FROM members
    WHERE duels_won OR duels_drawn OR duels_lost""",
    """SELECT server_id, player_id, sum(result = 'won'), sum(result = 'drawn'), sum(result = 'lost')
    FROM contests JOIN entries ON contest_id = id WHERE result IS NOT NULL GROUP BY 1, 2""",
)

# In the order of erasure.
PLAYER_TABLES = (
    PlayerTable(
        "spent_entries",
        "spent_entries",
        "contest_id",
        _IN_CONTEST,
        audit=(
            Check(
                "contest {}, player {}: a deleted player's id outlived the contest",
                """SELECT contest_id, player_id FROM spent_entries
                JOIN contests ON id = contest_id WHERE state != 'open'""",
            ),
        ),
        # Kept until the contest ends, so that deleting gives no second attempt.
        erase=(
            """INSERT OR IGNORE INTO spent_entries (contest_id, player_id)
            SELECT contest_id, player_id FROM entries JOIN contests ON id = contest_id
            WHERE player_id = :player AND state = 'open' AND :server IS NULL""",
        ),
    ),
    PlayerTable(
        "contests",
        "duels",
        "id server_id state starts_at",
        "(host_id = :player OR guest_id = :player) AND coalesce(+server_id = :server, 1)",
        withheld="*",
        audit=(
            Check(
                "contest {}, player {}: an entry in a duel between two others",
                """SELECT id, player_id FROM contests JOIN entries ON contest_id = id
                WHERE kind = 'duel' AND player_id IS NOT host_id AND player_id IS NOT guest_id""",
            ),
        ),
        erase=(
            """UPDATE contests
            SET host_id = nullif(host_id, :player), guest_id = nullif(guest_id, :player)
            WHERE (host_id = :player OR guest_id = :player)
            AND coalesce(+server_id = :server, 1)""",
        ),
    ),
    PlayerTable(
        "outbox",
        "messages_owed",
        "server_id kind due_at",
        _THEIRS,
        withheld="*",
        audit=(
            Check(
                "server {}, player {}: something is owed for a player who is not stored",
                """SELECT server_id, player_id FROM outbox LEFT JOIN members m
                USING (server_id, player_id) WHERE player_id IS NOT NULL AND m.name IS NULL""",
            ),
        ),
    ),
    PlayerTable("reviews", "reviews", "game_id findings", _OF_THEIR_GAMES, (_orphans("reviews"),)),
    PlayerTable(
        "games",
        "games",
        "id server_id kind difficulty contest_id deal private started_at ended_at outcome score"
        " seed moves",
        _THEIRS,
        withheld="marks turn",
        audit=(
            Recount.RECORDS,
            Check(
                "game {}: its seed is not the one that its contest dealt",
                """SELECT g.id FROM games g JOIN contests c ON c.id = g.contest_id
                WHERE g.seed != substr(c.seeds, 33 * g.deal - 32, 32)""",
            ),
        ),
    ),
    PlayerTable(
        "entries",
        "entries",
        "contest_id score wins finished place",
        _IN_CONTEST,
        audit=(
            Check(
                "contest {}, player {}: the entry is not the sum of its games",
                """SELECT contest_id, player_id FROM entries e WHERE (score, wins, finished) != (
                SELECT total(score), total(outcome = 'won'), count(outcome) FROM games g
                WHERE g.contest_id = e.contest_id AND g.player_id = e.player_id)""",
            ),
        ),
    ),
    PlayerTable(
        "tallies", "tallies", "server_id board games total wins", _THEIRS, (Recount.LEADERBOARDS,)
    ),
    PlayerTable(
        "score_counts", "score_counts", "server_id practice score games", _THEIRS, (_SCORE_COUNTS,)
    ),
    PlayerTable(
        "members",
        "members",
        "server_id name hidden streak streak_day best_streak gold silver bronze"
        " duels_won duels_drawn duels_lost",
        _THEIRS,
        audit=(_MEDALS,),
    ),
    PlayerTable(
        "players",
        "preferences",
        "auto_discard plain_board",
        "id = :player AND :server IS NULL",
        withheld="id",
        audit=(
            Check(
                "player {}: a preference is neither on nor off",
                """SELECT id FROM players
                WHERE auto_discard NOT IN (0, 1) OR plain_board NOT IN (0, 1)""",
            ),
        ),
    ),
)
IMPERSONAL_TABLES = ("servers", "pool", "messages")


async def export(
    db: Connection, table: PlayerTable, player_id: int, limit: int, offset: int
) -> list[dict[str, object]]:
    names = table.exported.split()
    rows = await db.run(
        f"SELECT {', '.join(names)} FROM {table.name} WHERE {table.owned} LIMIT :n OFFSET :skip",
        {"player": player_id, "server": None, "n": limit, "skip": offset},
    )
    return [dict(zip(names, row, strict=True)) for row in rows]


async def erase(db: Connection, player_id: int, server_id: int | None = None) -> None:
    """Delete the player in one server, or everywhere."""
    for table in PLAYER_TABLES:
        for sql in table.erase or [f"DELETE FROM {table.name} WHERE {table.owned}"]:
            await db.run(sql, {"player": player_id, "server": server_id})


async def erase_some_of_server(db: Connection, server_id: int) -> bool:
    """Delete one member's share of a server, or at last the server. True once it is gone."""
    found = await db.row("SELECT player_id FROM members WHERE server_id = ? LIMIT 1", (server_id,))
    if found:
        await erase(db, found[0], server_id)
    else:
        await db.run("DELETE FROM servers WHERE id = ?", (server_id,))
    return not found


async def problems(db: Connection, check: Check) -> list[str]:
    return [check.problem.format(*row) for row in await db.run(check.sql)]

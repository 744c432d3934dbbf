"""Every table that holds something about a player: how it is exported, erased and audited.

tests/storage/test_declarations.py fails on a table or column that is not here, unless it lists it
as impersonal or withheld.
"""

from collections.abc import AsyncIterator, Callable
from datetime import UTC, datetime
from typing import Any, NamedTuple

from bot.engine.variants import VARIANTS
from bot.storage.database import Connection
from bot.storage.members import Preferences
from bot.storage.results import checks
from bot.storage.results.checks import Check, Recount

Row = dict[str, Any]

_ROWS_PER_QUERY = 200


class Sealed(NamedTuple):
    """Exported columns that read as null for as long as an SQL condition holds of their row."""

    columns: str
    condition: str


class PlayerTable(NamedTuple):
    """One table's declaration, from which the export and the erasure are made.

    Lists of columns are parted by spaces. In the SQL, `:player` is the player's id, and `:server`
    one server's, or NULL for all.
    """

    name: str
    title: str  # in the export
    exported: str  # columns
    owned: str  # the condition on the player's rows
    audit: tuple[Check | Recount, ...]
    erase: tuple[str, ...] = ()  # statements, where deleting the owned rows is not the way
    sealed: Sealed = Sealed("", "0")
    format_row: Callable[[Row], Row] = dict  # for the export. It must keep unknown columns
    one_row: bool = False  # exported as one object and not a list, even if there is no row


def _format_game(row: Row) -> Row:
    """A game as the export has it: times as text, and its seed and moves as one record."""
    for name in ("started", "ended"):
        at = row.pop(f"{name}_at")
        row[name] = at and datetime.fromtimestamp(at, UTC).isoformat(timespec="seconds")
    seed, moves = row.pop("seed"), row.pop("moves")
    record = seed and f"{VARIANTS[row['variant']].record_prefix}{seed} {moves}".rstrip()
    return row | {"private": bool(row["private"]), "record": record}


def _format_preferences(row: Row) -> Row:
    """Preferences as the export has them: with the defaults, and switches as true or false."""
    defaults = Preferences()._asdict()
    return defaults | {
        name: bool(value) if isinstance(defaults.get(name), bool) else value
        for name, value in row.items()
    }


_THEIRS = "player_id = :player AND coalesce(server_id = :server, 1)"
_IN_CONTEST = """player_id = :player
    AND coalesce((SELECT server_id FROM contests WHERE id = contest_id) = :server, 1)"""
_IN_CIRCLES = """:server IS NULL
    AND member_id IN (SELECT id FROM circle_members WHERE player_id = :player)"""
_OF_THEIR_GAMES = f"game_id IN (SELECT id FROM games WHERE {_THEIRS})"


# In the order of erasure.
PLAYER_TABLES = (
    PlayerTable(
        "spent_entries",
        "spent_entries",
        "contest_id",
        _IN_CONTEST,
        audit=(checks.SPENT_ENTRIES,),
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
        audit=(checks.DUELLISTS,),
        erase=(
            """UPDATE contests
            SET host_id = nullif(host_id, :player), guest_id = nullif(guest_id, :player)
            WHERE (host_id = :player OR guest_id = :player)
            AND coalesce(+server_id = :server, 1)""",
        ),
    ),
    PlayerTable(
        "quiz_answers",
        "quiz_answers",
        "game_id made missed_at",
        _OF_THEIR_GAMES,
        (checks.QUIZ_ANSWERS,),
    ),
    PlayerTable(
        "accounts",
        "accounts",
        "game_id expected luck lost accuracy has_puzzle"
        " choices mistakes choice_cost choice_accuracy coach_score",
        _OF_THEIR_GAMES,
        (Recount.ANALYSES, checks.orphans("accounts")),
    ),
    PlayerTable(
        "season_points",
        "seasons",
        "server_id month points days place",
        _THEIRS,
        (checks.SEASON_POINTS, checks.SEASON_PLACES),
    ),
    PlayerTable(
        "news_names",
        "news",
        "contest_id reason place figure",
        _IN_CONTEST,
        (checks.NEWS_NAMES, Recount.AWARDS),
    ),
    PlayerTable(
        "reminders",
        "reminders",
        "server_id channel_id parent_id unheeded day_number notice",
        _THEIRS,
        (checks.REMINDERS,),
    ),
    PlayerTable(
        "spent_puzzles",
        "spent_puzzles",
        "contest_id",
        _IN_CONTEST,
        audit=(checks.SPENT_PUZZLES,),
        # Kept until the day closes, so that deleting gives no second first try.
        erase=(
            """INSERT OR IGNORE INTO spent_puzzles (contest_id, player_id)
            SELECT contest_id, player_id FROM puzzles JOIN contests c ON c.id = contest_id
            WHERE player_id = :player AND state = 'open' AND :server IS NULL""",
        ),
    ),
    PlayerTable(
        "puzzles",
        "puzzles",
        "id server_id contest_id level trick record presses helped outcome",
        _THEIRS,
        (Recount.PUZZLES, checks.FIRST_TRIES),
        # A record leads to the solution. A day's puzzle opens at its close, solved or not.
        sealed=Sealed(
            "record presses",
            """coalesce((SELECT state = 'open' FROM contests WHERE id = contest_id),
            outcome IS NULL)""",
        ),
        # Nothing will say which puzzles the player has seen, so those leave the library.
        erase=(
            f"""DELETE FROM puzzle_library
            WHERE id IN (SELECT library_id FROM puzzles WHERE {_THEIRS})""",
            f"DELETE FROM puzzles WHERE {_THEIRS}",
        ),
    ),
    PlayerTable(
        "role_grants",
        "roles",
        "server_id role_id state joined_at",
        _THEIRS,
        audit=(checks.ROLES,),
        # A role that the bot gave is remembered until it has been taken back.
        erase=(
            f"""DELETE FROM role_grants WHERE {_THEIRS}
            AND (state IN ('theirs', 'removed') OR :server)""",
        ),
    ),
    PlayerTable(
        "circle_days",
        "circle_days",
        "member_id contest_id points",
        _IN_CIRCLES,
        (checks.CIRCLE_DAYS, Recount.CIRCLE_POINTS),
        # Points that were given stay for their two months, as nobody's: no title changes hands.
        erase=(f"DELETE FROM circle_days WHERE {_IN_CIRCLES} AND points IS NULL",),
    ),
    PlayerTable(
        "circle_members",
        "circles",
        "id channel_id has_left seen_at joined_at",
        "player_id = :player",
        (checks.CIRCLE_MEMBERS,),
        erase=(
            """UPDATE circle_members SET player_id = NULL, has_left = 1, seen_at = 0, joined_at = 0
            WHERE player_id = :player AND :server IS NULL""",
        ),
    ),
    PlayerTable(
        "attempts", "attempts", "scorecard_id game_id", _OF_THEIR_GAMES, (checks.ATTEMPTS,)
    ),
    PlayerTable(
        "scorecards",
        "scorecards",
        "id server_id game_id kind channel_id message_id posted_at",
        _THEIRS,
        (checks.SCORECARDS,),
    ),
    PlayerTable(
        "reviews", "reviews", "game_id findings", _OF_THEIR_GAMES, (checks.orphans("reviews"),)
    ),
    PlayerTable(
        "participants",
        "shared_boards",
        "game_id name is_starter presses last_turn choices proposal",
        """player_id = :player
        AND coalesce((SELECT server_id FROM shared_boards WHERE id = game_id) = :server, 1)""",
        (checks.PARTICIPANTS,),
    ),
    PlayerTable(
        "games",
        "games",
        "id server_id kind variant difficulty contest_id deal private started_at ended_at "
        "outcome score uses par begun_after helped"
        " seed moves",
        _THEIRS,
        # As `Game.sealed`: while it is open, or others can still play the same shuffle.
        sealed=Sealed(
            "seed moves",
            "outcome IS NULL OR (SELECT state FROM contests WHERE id = contest_id) IS 'open'",
        ),
        format_row=_format_game,
        audit=(
            Recount.RECORDS,
            checks.SEEDS,
            checks.PARS,
        ),
    ),
    PlayerTable(
        "entries",
        "entries",
        "contest_id score wins finished place result unseen shared points accuracy uses"
        " unfinished team_id disqualified_at disqualified_for held_place",
        _IN_CONTEST,
        audit=(
            checks.ENTRY_SUMS,
            checks.UNFINISHED,
            checks.PLACES,
            checks.RESULTS,
            checks.ENTRY_ACCURACY,
            checks.STRAY_POINTS,
            Recount.POINTS,
            checks.TEAMS,
            checks.HELD_PLACES,
        ),
        # A team's final result stays as it was.
        erase=(
            f"""INSERT INTO nameless_results (contest_id, team_id, score, wins, unfinished, uses)
            SELECT contest_id, team_id, score, wins, unfinished, uses FROM entries
            WHERE {_IN_CONTEST} AND team_id IS NOT NULL AND place IS NOT NULL""",
            f"DELETE FROM entries WHERE {_IN_CONTEST}",
        ),
    ),
    PlayerTable("sign_ups", "sign_ups", "contest_id", _IN_CONTEST, (checks.SIGN_UPS,)),
    PlayerTable(
        "entries",
        "disqualifications_made",
        "contest_id disqualified_at",
        "disqualified_by = :player",
        (checks.DISQUALIFIED,),
        erase=(
            """UPDATE entries SET disqualified_by = NULL
            WHERE disqualified_by = :player AND :server IS NULL""",
        ),
    ),
    PlayerTable(
        "members",
        "hides_made",
        "server_id hidden_at",
        "hidden_by = :player",
        (checks.HIDES,),
        erase=(
            "UPDATE members SET hidden_by = NULL WHERE hidden_by = :player AND :server IS NULL",
        ),
    ),
    PlayerTable(
        "tallies",
        "tallies",
        "server_id board games total wins over_par",
        _THEIRS,
        (Recount.LEADERBOARDS,),
    ),
    PlayerTable(
        "score_counts",
        "score_counts",
        "server_id variant practice score games",
        _THEIRS,
        (checks.SCORE_COUNTS,),
    ),
    PlayerTable(
        "members",
        "members",
        "server_id name hidden streak streak_day best_streak gold silver bronze"
        " duels_won duels_drawn duels_lost freezes puzzle_run best_puzzle_run"
        " knows_daily_command hidden_at",
        _THEIRS,
        audit=(Recount.STREAKS, checks.MEDALS, checks.DUELS),
        # Deleting one's data does not lift a hide, for which the id alone is kept.
        erase=(
            f"DELETE FROM members WHERE {_THEIRS} AND (NOT hidden OR :server IS NOT NULL)",
            f"""INSERT OR REPLACE INTO members (server_id, player_id, name, hidden)
            SELECT server_id, player_id, '', 1 FROM members WHERE {_THEIRS}""",
        ),
    ),
    PlayerTable(
        "players",
        "preferences",
        "auto_discard plain_board language auto_discard_answered",
        "id = :player AND :server IS NULL",
        format_row=_format_preferences,
        one_row=True,
        audit=(checks.PREFERENCES,),
    ),
)


async def export(db: Connection, table: PlayerTable, player_id: int) -> AsyncIterator[list[Row]]:
    """The player's rows in every server, as the table declares them, a short query at a time."""
    names, secret = table.exported.split(), table.sealed.columns.split()
    columns = ", ".join(
        f"CASE WHEN {table.sealed.condition} THEN NULL ELSE {name} END" if name in secret else name
        for name in names
    )
    page = f"{table.owned} LIMIT :limit OFFSET :done"
    if "id" in names:  # then play meanwhile shifts no page. The + keeps to the player's index
        page = f"""id IN (SELECT id FROM {table.name} WHERE {table.owned} AND +id > :last_id
            ORDER BY +id LIMIT :limit) ORDER BY id"""
    where = {"player": player_id, "server": None, "limit": _ROWS_PER_QUERY}
    done = last_id = 0
    while found := await db.run(
        f"SELECT {columns} FROM {table.name} WHERE {page}",
        {**where, "done": done, "last_id": last_id},
    ):
        rows = [dict(zip(names, row, strict=True)) for row in found]
        done, last_id = done + len(rows), rows[-1].get("id", 0)
        yield [table.format_row(row) for row in rows]


async def erase(db: Connection, player_id: int, server_id: int | None = None) -> None:
    """Delete the player in one server, or everywhere."""
    for table in PLAYER_TABLES:
        for sql in table.erase or [f"DELETE FROM {table.name} WHERE {table.owned}"]:
            await db.run(sql, {"player": player_id, "server": server_id})


async def erase_some_of_server(db: Connection, server_id: int) -> bool:
    """Delete one member's or channel's games in a server, or at last the server. True then."""
    found = await db.row(
        """SELECT player_id FROM members WHERE server_id = ?1 UNION ALL
        SELECT player_id FROM shared_boards b JOIN games USING (id) WHERE b.server_id = ?1
        LIMIT 1""",
        (server_id,),
    )
    if found:
        await erase(db, found[0], server_id)
    else:
        await db.run("DELETE FROM servers WHERE id = ?", (server_id,))
    return not found

"""The audit's queries: each finds derived figures that their sources do not bear out."""

from enum import Enum, auto
from typing import NamedTuple

from bot.engine.season import BEST_DAYS, MOST_A_DAY
from bot.engine.variants import variants_where
from bot.kinds import names_where
from bot.storage.database import Connection
from bot.storage.results import analyses
from bot.storage.results.tallies import UNRANKED
from bot.storage.servers import PERSONAL


class Recount(Enum):
    """An audit that needs the rules, and so is made by services/results/audit.py."""

    RECORDS = auto()
    LEADERBOARDS = auto()
    STREAKS = auto()
    ANALYSES = auto()
    POINTS = auto()
    PUZZLES = auto()
    CIRCLE_POINTS = auto()
    AWARDS = auto()


class Check(NamedTuple):
    """A query for rows that should not exist, and the host's message for each."""

    problem: str
    sql: str


async def problems(db: Connection, check: Check) -> list[str]:
    return [check.problem.format(*row) for row in await db.run(check.sql)]


def _numbers_by_number(column: str) -> str:
    """The condition that a column is a JSON object of numbers, with whole numbers for keys."""
    return f"""CASE WHEN json_valid({column}) AND {column} LIKE '{{%' THEN NOT EXISTS (
        SELECT 1 FROM json_each({column}) j WHERE j.type NOT IN ('integer', 'real')
        OR j.key != CAST(CAST(j.key AS INTEGER) AS TEXT)) ELSE 0 END"""


_ANY_KIND = f"kind IN {names_where(lambda _: True)}"
_FORMATS = {
    "games.kind": _ANY_KIND,
    "games.score": "outcome IS NULL OR score IS NOT NULL",
    "games.contest_id": """kind != 'daily'
        OR (SELECT kind FROM contests WHERE id = contest_id) IS 'daily'""",
    "contests.kind": _ANY_KIND,
    "contests.day_number": """kind != 'daily'
        OR typeof(day_number) = 'integer' AND day_number BETWEEN 0 AND 1e6""",
    "contests.name": "kind != 'daily' OR name IS date(name, '+0 days')",
    "contests.pars": """pars NOT GLOB '*[^0-9 ]*'
        AND json_valid('[' || replace(pars, ' ', ',') || ']')""",
    "contests.teams": "json_valid(teams) AND teams LIKE '{%'",
    "contests.field": f"field IS NULL OR {_numbers_by_number('field')}",
    "accounts.mistakes": f"mistakes IS NULL OR {_numbers_by_number('mistakes')}",
}


async def damaged_values(db: Connection) -> list[str]:
    """Values that are not of their column's type or format, and so would trip other checks."""
    found, any_variant = [], f"variant IN {variants_where(lambda _: True)}"
    formats = _FORMATS | {"games.variant": any_variant, "contests.variant": any_variant}
    tables = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
    for table in await db.column(tables):
        columns = await db.run("SELECT name, type, pk FROM pragma_table_info(?)", (table,))
        key = [name for name, _, in_key in columns if in_key]
        verdicts = []
        for name, kind, _ in columns:
            is_well_formed = formats.get(f"{table}.{name}", "1")
            verdicts.append(
                f"WHEN typeof({name}) NOT IN ('null', '{kind.lower()}') OR NOT ({is_well_formed}) "
                f"THEN '{name}'"
            )
        for column, *values in await db.run(
            f"""SELECT CASE {" ".join(verdicts)} END AS damaged, {", ".join(key)} FROM {table}
            WHERE damaged IS NOT NULL"""
        ):
            row = ", ".join(f"{name} {value!r}" for name, value in zip(key, values, strict=True))
            found.append(f"{table}, {row}: `{column}` is damaged. Mend it and audit again")
    return found


def orphans(table: str) -> Check:
    """A check that only finished games have rows in that table."""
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


SHARED = names_where(lambda kind: kind.shared)
SCORE_COUNTS = _differences(
    "the counts of scores are not those of the games",
    "SELECT server_id, player_id, variant, practice, score, games FROM score_counts",
    f"""SELECT g.server_id, player_id, g.variant, g.kind IN {UNRANKED}, score, count(*)
    FROM games g LEFT JOIN contests c ON c.id = contest_id WHERE outcome IS NOT NULL
    AND g.kind NOT IN {SHARED} AND begun_after IS NULL
    AND (c.state IS 'closed' OR g.kind IN {names_where(lambda kind: not kind.counts_at_close)})
    GROUP BY 1, 2, 3, 4, 5""",
)
MEDALS = _differences(
    "the medals are not those of the places",
    "SELECT server_id, player_id, gold, silver, bronze FROM members WHERE gold OR silver OR bronze",
    f"""SELECT server_id, player_id, sum(place = 1), sum(place = 2), sum(place = 3)
    FROM contests JOIN entries ON contest_id = id WHERE state = 'closed' AND score > 0
    AND place <= 3 AND kind IN {names_where(lambda kind: kind.medals)} GROUP BY 1, 2""",
)
DUELS = _differences(
    "the duel record is not that of the duels",
    """SELECT server_id, player_id, duels_won, duels_drawn, duels_lost FROM members
    WHERE duels_won OR duels_drawn OR duels_lost""",
    """SELECT server_id, player_id, sum(result = 'won'), sum(result = 'drawn'), sum(result = 'lost')
    FROM contests JOIN entries ON contest_id = id WHERE result IS NOT NULL GROUP BY 1, 2""",
)

# Each player who was deleted after the close may have stood above those who remain.
PLACES = Check(
    "contest {}, player {}: the place does not follow from the scores",
    """SELECT contest_id, player_id FROM (
        SELECT contest_id, player_id, place, state, rank() OVER best_first AS least,
            placed - count(*) OVER (PARTITION BY contest_id) AS deleted,
            lag(place) OVER best_first AS above,
            rank() OVER best_first < row_number() OVER best_first AS tied
        FROM contests JOIN entries ON contest_id = id WHERE place IS NOT NULL
        WINDOW best_first AS (
            PARTITION BY contest_id ORDER BY score DESC, wins DESC, unfinished, uses))
    WHERE state != 'closed' OR place NOT BETWEEN least AND least + deleted
        OR iif(tied, place != above, place <= above)""",
)
RESULTS = Check(
    "contest {}, player {}: the duel's result does not follow from the scores",
    """SELECT a.contest_id, a.player_id FROM contests c CROSS JOIN entries a ON a.contest_id = c.id
    CROSS JOIN entries b ON b.contest_id = c.id AND b.player_id != a.player_id
    WHERE kind = 'duel' AND state = 'closed' AND a.score + b.score > 0 AND a.result IS NOT
        CASE WHEN a.place < b.place THEN 'won' WHEN a.place > b.place THEN 'lost'
        ELSE 'drawn' END
    UNION SELECT contest_id, player_id FROM entries e JOIN contests c ON c.id = contest_id
    WHERE result IS NOT NULL AND (kind != 'duel' OR state != 'closed'
        -- Only someone who came can win. Format 1 counted two who did not as a draw.
        OR result = 'won' AND score = 0 AND c.placed = 2
        AND NOT EXISTS (SELECT 1 FROM games g
            WHERE g.contest_id = c.id AND g.player_id = e.player_id AND outcome != 'timed_out'))""",
)

SPENT_ENTRIES = Check(
    "contest {}, player {}: a deleted player's id outlived the contest",
    """SELECT contest_id, player_id FROM spent_entries
    JOIN contests ON id = contest_id WHERE state != 'open'""",
)
SPENT_PUZZLES = Check(
    "contest {}, player {}: a deleted player's id outlived the day's puzzle",
    """SELECT contest_id, player_id FROM spent_puzzles
    JOIN contests ON id = contest_id WHERE state != 'open'""",
)
DUELLISTS = Check(
    "contest {}, player {}: an entry in a duel between two others",
    """SELECT id, player_id FROM contests JOIN entries ON contest_id = id
    WHERE kind = 'duel' AND player_id IS NOT host_id AND player_id IS NOT guest_id""",
)
SEEDS = Check(
    "game {}: its seed is not the one that its contest dealt",
    """SELECT g.id FROM games g JOIN contests c ON c.id = g.contest_id
    WHERE g.seed != substr(c.seeds, 33 * g.deal - 32, 32) OR g.variant != c.variant""",
)
PARS = Check(
    "contest {}, player {}: the games' pars are not those of the contest",
    """SELECT DISTINCT contest_id, player_id FROM games g JOIN contests c ON c.id = g.contest_id
    WHERE g.par IS NOT json_extract('[' || replace(c.pars, ' ', ',') || ']',
        '$[' || (g.deal - 1) || ']')""",
)
ENTRY_SUMS = Check(
    "contest {}, player {}: the entry is not the sum of its games",
    """SELECT contest_id, player_id FROM entries e WHERE (score, wins, finished, uses) != (
    SELECT total(score), total(outcome = 'won'), count(outcome),
        total(g.uses) FILTER (WHERE counts_uses AND outcome IS NOT NULL)
    FROM games g JOIN contests c ON c.id = g.contest_id
    WHERE g.contest_id = e.contest_id AND g.player_id = e.player_id)""",
)
UNFINISHED = Check(
    "contest {}, player {}: the count of unfinished games is not that of the games",
    # In a contest that closed before these were counted, every entry has none.
    """SELECT contest_id, player_id FROM entries e JOIN contests c ON c.id = contest_id
    WHERE unfinished != iif(counts_uses, deals - (SELECT count(*) FROM games
        WHERE contest_id = c.id AND player_id = e.player_id AND outcome IN ('won', 'over')), 0)
    AND (state = 'open' OR c.id IN (SELECT contest_id FROM entries WHERE unfinished))""",
)
PREFERENCES = Check(
    "player {}: a preference is neither on nor off",
    """SELECT id FROM players
    WHERE auto_discard NOT IN (0, 1) OR plain_board NOT IN (0, 1)
    OR auto_discard_answered NOT IN (0, 1)""",
)
ENTRY_ACCURACY = Check(
    "contest {}, player {}: the entry's accuracy is not that of its games",
    f"SELECT contest_id, player_id FROM entries WHERE accuracy IS NOT {analyses.ENTRY_ACCURACY}",
)
QUIZ_ANSWERS = Check(
    "game {}, move {}: a quiz answer is not its player's, or not to one of its mistakes",
    """SELECT game_id, made FROM quiz_answers q JOIN games g ON g.id = game_id
    LEFT JOIN accounts USING (game_id)
    WHERE q.player_id != g.player_id OR json_extract(mistakes, '$."' || made || '"') IS NULL""",
)
SEASON_POINTS = _differences(
    "a season's points are not the sum of its best days",
    "SELECT server_id, player_id, month, points, days FROM season_points",
    f"""SELECT server_id, player_id, month, sum(iif(nth <= {BEST_DAYS}, points, 0)), count(*) FROM (
        SELECT server_id, player_id, substr(name, 1, 7) AS month, points, row_number() OVER (
            PARTITION BY server_id, player_id, substr(name, 1, 7) ORDER BY points DESC) AS nth
        FROM contests JOIN entries ON contest_id = id WHERE points IS NOT NULL)
    GROUP BY 1, 2, 3""",
)
SEASON_PLACES = Check(
    "server {}, season {}, player {}: the place does not follow from the points",
    """SELECT server_id, month, player_id FROM (
        SELECT server_id, month, player_id, place, placed,
            rank() OVER (season ORDER BY points DESC) AS least, count(*) OVER season AS remaining,
            lag(place) OVER (season ORDER BY points DESC) AS above,
            lag(points) OVER (season ORDER BY points DESC) = points AS tied
        FROM season_points LEFT JOIN seasons USING (server_id, month) WHERE place IS NOT NULL
        WINDOW season AS (PARTITION BY server_id, month))
    WHERE placed IS NULL OR place NOT BETWEEN least AND least + placed - remaining
        OR iif(tied, place != above, place <= above)""",
)
REMINDERS = Check(
    "server {}, player {}: a reminder is on, but none is due",
    """SELECT server_id, player_id FROM reminders JOIN servers ON id = server_id
    WHERE remind_due_at IS NULL""",
)
NEWS_NAMES = Check(
    "contest {}, player {}: a post names someone who is no member of its server",
    """SELECT contest_id, player_id FROM news_names n JOIN contests c ON c.id = contest_id
    WHERE NOT EXISTS (
        SELECT 1 FROM members WHERE server_id = c.server_id AND player_id = n.player_id)""",
)
ROLES = Check(
    "server {}, player {}: a role was given, and nothing is due that could take it back",
    """SELECT server_id, player_id FROM role_grants g WHERE NOT EXISTS (
        SELECT 1 FROM outbox WHERE server_id = g.server_id AND kind = 'roles')""",
)
SCORECARDS = Check(
    "scorecard {}: it does not show a finished game of the player who posted it",
    """SELECT s.id FROM scorecards s JOIN games g ON g.id = game_id
    WHERE g.player_id != s.player_id OR g.outcome IS NULL""",
)
ATTEMPTS = Check(
    "scorecard {}, player {}: the attempt is not their game on its deal",
    """SELECT s.id, a.player_id FROM attempts a JOIN scorecards s ON s.id = scorecard_id
    JOIN games theirs ON theirs.id = a.game_id JOIN games posted ON posted.id = s.game_id
    WHERE theirs.player_id != a.player_id OR theirs.seed != posted.seed
        OR theirs.variant != posted.variant""",
)
CIRCLE_MEMBERS = Check(
    "circle {}, player {}: a member of whom nothing else is stored",
    f"""SELECT channel_id, player_id FROM circle_members f WHERE (player_id OR NOT has_left) AND NOT
    EXISTS (SELECT 1 FROM members WHERE server_id = {PERSONAL} AND player_id = f.player_id)""",
)
CIRCLE_DAYS = Check(
    "circle {}, player {}: a day that they did not play in DMs, or with points that it cannot give",
    f"""SELECT f.channel_id, f.player_id FROM circle_days d
    JOIN circle_members f ON f.id = member_id JOIN contests c ON c.id = d.contest_id
    WHERE c.server_id != {PERSONAL} OR c.kind != 'daily'
        OR f.player_id IS NULL AND d.points NOT BETWEEN 0 AND {MOST_A_DAY}
        OR f.player_id AND NOT EXISTS (
            SELECT 1 FROM entries WHERE contest_id = c.id AND player_id = f.player_id)""",
)
STRAY_POINTS = Check(
    "contest {}, player {}: points were given without a place, or without a field",
    """SELECT contest_id, player_id FROM entries JOIN contests ON id = contest_id
    WHERE points IS NOT NULL AND (place IS NULL OR field IS NULL)""",
)
FIRST_TRIES = Check(
    "puzzle {}: it counts as a first try, but it was lost, undone, hinted or shown",
    # Every press, undo and hint takes a turn, and only presses that still stand are listed.
    """SELECT id FROM puzzles WHERE NOT helped AND (stuck OR outcome IS 'shown'
    OR turn != (presses != '') + length(presses) - length(replace(presses, ',', '')))""",
)
PARTICIPANTS = Check(
    "game {}, player {}: more is stored of their presses than that shared game has had",
    f"""SELECT game_id, p.player_id FROM participants p JOIN games g ON g.id = game_id
    WHERE g.kind NOT IN {SHARED} OR max(presses, last_turn) > turn""",
)
SIGN_UPS = Check(
    "contest {}, player {}: a sign-up outlived the tournament, or its player",
    """SELECT contest_id, player_id FROM sign_ups s JOIN contests c ON c.id = contest_id
    WHERE state != 'open' OR NOT EXISTS (
        SELECT 1 FROM members WHERE server_id = c.server_id AND player_id = s.player_id)""",
)
TEAMS = Check(
    "contest {}, player {}: they played for a team that it does not have",
    """SELECT contest_id, player_id FROM entries JOIN contests ON id = contest_id
    WHERE team_id IS NOT NULL AND json_extract(teams, '$."' || team_id || '"') IS NULL""",
)
DISQUALIFIED = Check(
    "contest {}, player {}: the entry is disqualified in part, or where nobody can be",
    f"""SELECT contest_id, player_id FROM entries JOIN contests ON id = contest_id
    WHERE iif(disqualified_at IS NULL,
        coalesce(held_place, disqualified_by, disqualified_for) IS NOT NULL,
        place IS NOT NULL OR disqualified_for IS NULL
            OR kind NOT IN {names_where(lambda kind: kind.medals)})""",
)
HELD_PLACES = Check(
    "contest {}, player {}: reinstating would give a place that does not follow from the scores",
    """SELECT contest_id, player_id FROM entries e JOIN contests ON id = contest_id
    WHERE held_place IS NOT NULL AND NOT (SELECT e.held_place - 1
        - total((score, wins, -unfinished, -uses) > (e.score, e.wins, -e.unfinished, -e.uses))
        BETWEEN 0 AND placed - count(*)
        FROM entries WHERE contest_id = e.contest_id AND place IS NOT NULL)""",
)
HIDES = Check(
    "server {}, player {}: a hide was lifted, but not who made it or when",
    """SELECT server_id, player_id FROM members
    WHERE NOT hidden AND coalesce(hidden_by, hidden_at) IS NOT NULL""",
)

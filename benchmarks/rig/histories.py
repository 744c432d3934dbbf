"""Years of play in a few seconds: written in format 1, upgraded, and given what came later.

What is written here passes `aces-up audit`.
"""

import json
import random
import sqlite3
from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from datetime import UTC, date, datetime, timedelta
from functools import cache
from pathlib import Path
from statistics import pstdev
from typing import NamedTuple

from benchmarks.players import at_random, game, greedy
from benchmarks.rig import databases
from benchmarks.rig.databases import DAY
from benchmarks.rig.shapes import channel_of
from bot.engine import squad_coach
from bot.engine.coach import autoplay
from bot.engine.records import format_moves, parse_moves, replay
from bot.engine.reference import reference_scores
from bot.engine.rules import WINNING_SCORE
from bot.engine.season import BEST_DAYS, day_points
from bot.engine.solver import solve
from bot.services import calendar, jobs
from bot.storage import schema
from bot.storage.directory import database_path, make_writable
from bot.storage.results.analyses import AnalysisSummary

# Late in a month, so that its season is well filled.
NOW = 1_798_200_000.0
MIDNIGHT = (NOW // DAY + 1) * DAY
PLAYERS = 500  # in each server
IN_THE_CUP = 10
KEEN = 5  # the last one in so many plays in every way


class Record(NamedTuple):
    seed: str
    moves: str
    score: int


def add(directory: Path, servers: Sequence[int], days: int, players: int = PLAYERS) -> None:
    write_format_1(directory, servers, days, players)
    bring_up_to_date(directory)


def write_format_1(
    directory: Path, servers: Sequence[int], days: int, players: int = PLAYERS
) -> None:
    """Each day up to `NOW`, in each server, every player finishes the daily and one more game.

    For ten of them that game is a tournament's, in which they tie, and for the rest a classic
    one, which they win on the first day. So no leaderboard's length depends on the days. Today's
    daily is still open.
    """
    chance, today = random.Random(days), datetime.fromtimestamp(NOW, UTC).date()
    make_writable(directory)
    schema.migrate(database_path(directory), 0, schema.migrations()[:1])
    with closing(databases.connect(directory)) as db, db:
        for server in servers:
            db.execute("INSERT INTO servers (id) VALUES (?)", (server,))
            db.executemany(
                f"""INSERT INTO members (server_id, player_id, name, streak, best_streak,
                streak_day, gold)
                VALUES (?1, ?2, 'Player ' || ?2, ?3, ?3, ?4, ?3 * (?2 <= {IN_THE_CUP}))""",
                [(server, player, days, today.toordinal()) for player in range(1, players + 1)],
            )
        for ago in reversed(range(days)):
            classic = [r for r in _records() if ago < days - 1 or r.score == WINNING_SCORE]
            for server in servers:
                _add_day(db, chance, server, today - timedelta(ago), not ago, players, classic)
        _add_sums(db)


def bring_up_to_date(directory: Path) -> None:
    """The bot's own migrations, then analyses, seasons and the ways that format 1 lacks."""
    schema.migrate(database_path(directory), 1, schema.migrations())
    with databases.writing(directory) as db:
        _add_analyses(db)
        _add_seasons(db)
        _add_other_ways(db)


def add_tournament(directory: Path, server: int, name: str) -> int:
    """It has one deal, and is open from a day before `NOW` until a week after."""
    with databases.writing(directory) as db:
        return db.execute(
            """INSERT INTO contests (server_id, kind, name, deals, seeds, state, starts_at, ends_at,
            channel_id) VALUES (?, 'tournament', ?, 1, ?, 'open', ?, ?, ?) RETURNING id""",
            (server, name, _records()[0].seed, NOW - DAY, NOW + 7 * DAY, channel_of(server)),
        ).fetchall()[0][0]


def add_unfinished(directory: Path, server: int, kind: str, players: Sequence[int]) -> None:
    """Each of them has left a game of the server's open contest of that kind halfway."""
    with databases.writing(directory) as db:
        ((contest, seed),) = db.execute(
            "SELECT id, seeds FROM contests WHERE server_id = ? AND kind = ? AND state = 'open'",
            (server, kind),
        )
        moves = parse_moves(_deals()[seed][0].moves)
        half = format_moves(moves[: len(moves) // 2])
        db.executemany(
            """INSERT OR IGNORE INTO members (server_id, player_id, name)
            VALUES (?1, ?2, 'Player ' || ?2)""",
            [(server, player) for player in players],
        )
        db.executemany(
            "INSERT INTO entries (contest_id, player_id) VALUES (?, ?)",
            [(contest, player) for player in players],
        )
        db.executemany(
            """INSERT INTO games (server_id, player_id, kind, seed, private, moves, marks,
            started_at, contest_id, deal) VALUES (?, ?, ?, ?, 1, ?, '', ?, ?, 1)""",
            [(server, player, kind, seed, half, NOW, contest) for player in players],
        )


def divide_into_teams(directory: Path, contest: int, teams: int) -> None:
    """Every other entrant has also finished their game, some better than others."""
    names = {team: f"Team {team}" for team in range(1, teams + 1)}
    records = _deals()[_records()[0].seed]
    with databases.writing(directory) as db:
        db.execute("UPDATE contests SET teams = ? WHERE id = ?", (json.dumps(names), contest))
        db.executemany(
            f"""UPDATE games SET moves = ?, score = ?2, ended_at = started_at,
            outcome = iif(?2 = {WINNING_SCORE}, 'won', 'over')
            WHERE contest_id = ? AND player_id % {2 * len(records)} = ?""",
            [(it.moves, it.score, contest, 2 * n) for n, it in enumerate(records)],
        )
        db.execute(
            """UPDATE entries SET team_id = 1 + g.player_id / 2 % ?, score = coalesce(g.score, 0),
            wins = outcome IS 'won', finished = outcome IS NOT NULL FROM games g
            WHERE g.contest_id = ?2 AND entries.contest_id = ?2
            AND g.player_id = entries.player_id""",
            (teams, contest),
        )


def add_classic_in_progress(directory: Path, seats: Sequence[tuple[int, int]]) -> None:
    """A game for each server and player, left at any point, so that some end at once."""
    chance, games = random.Random(len(seats)), []
    for seat in seats:
        seed, moves, _ = chance.choice(_records())
        made = moves.split()
        games.append((*seat, seed, " ".join(made[: chance.randrange(len(made))]), NOW))
    with databases.writing(directory) as db:
        db.executemany(
            "INSERT OR IGNORE INTO members (server_id, player_id, name) VALUES (?, ?, '')", seats
        )
        db.executemany(
            """INSERT INTO games (server_id, player_id, kind, seed, private, moves, marks,
            started_at) VALUES (?, ?, 'classic', ?, 0, ?, '', ?)""",
            games,
        )


@cache
def _deals() -> dict[str, list[Record]]:
    """By seed, the games of three players of unequal skill."""
    deals, careless = {}, at_random(random.Random(0))
    for seed in (f"{number:032x}" for number in range(30)):
        others = (game(seed, how) for how in (greedy, careless))
        deals[seed] = [
            Record(seed, format_moves(moves), replay(seed, moves).score)
            for moves in (solve(seed, budget=20_000).moves or autoplay(seed), *others)
        ]
    return deals


@cache
def _records() -> list[Record]:
    return [record for records in _deals().values() for record in records]


@cache
def _most_telling() -> str:
    """The deal that parts players most, so that today's daily has a turning point."""
    return max(_deals(), key=lambda seed: pstdev(record.score for record in _deals()[seed]))


@cache
def _analyses() -> list[tuple[object, ...]]:
    return [(seed, moves, *jobs.summarize(seed, moves)) for seed, moves, _ in set(_records())]


def _add_day(
    db: sqlite3.Connection,
    chance: random.Random,
    server: int,
    day: date,
    is_open: bool,
    players: int,
    classic: Sequence[Record],
) -> None:
    start = (day - date(1970, 1, 1)).days * DAY

    def contest(kind: str, state: str, number: int | None) -> tuple[int, list[Record]]:
        seed = _most_telling() if state == "open" else chance.choice(_records()).seed
        row = db.execute(
            """INSERT INTO contests (server_id, kind, name, difficulty, deals, seeds, state,
            starts_at, ends_at, day_number) VALUES (?, ?, ?, 'easy', 1, ?, ?, ?, ?, ?)""",
            (server, kind, str(day), seed, state, start, start + (DAY if number else 60), number),
        )
        return row.lastrowid or 0, _deals()[seed]

    daily = contest("daily", "open" if is_open else "closed", day.toordinal())
    cup, (tying, *_) = contest("tournament", "closed", None)
    games = []
    for player in range(1, players + 1):
        other = ("tournament", cup, [tying]) if player <= IN_THE_CUP else ("classic", None, classic)
        for kind, contest_id, records in (("daily", *daily), other):
            seed, moves, score = chance.choice(records)
            outcome = "won" if score == WINNING_SCORE else "over"
            games.append((server, player, kind, seed, moves, outcome, score, start, contest_id))
    db.executemany(
        """INSERT INTO games (server_id, player_id, kind, seed, private, moves, marks, outcome,
        score, started_at, ended_at, contest_id, deal, difficulty)
        VALUES (?1, ?2, ?3, ?4, 0, ?5, '', ?6, ?7, ?8, ?8, ?9, iif(?9, 1, NULL),
        iif(?9, 'easy', NULL))""",
        games,
    )


def _add_sums(db: sqlite3.Connection) -> None:
    db.execute(
        f"""INSERT INTO entries SELECT contest_id, player_id, score, score = {WINNING_SCORE}, 1,
        iif(state = 'open', NULL, rank() OVER (PARTITION BY contest_id ORDER BY score DESC))
        FROM games JOIN contests c ON c.id = contest_id"""
    )
    db.execute(
        f"""INSERT INTO tallies SELECT server_id, kind, player_id, count(*), sum(score),
        sum(score = {WINNING_SCORE}) FROM games WHERE kind != 'tournament' GROUP BY 1, 2, 3"""
    )
    db.execute(
        """INSERT INTO score_counts SELECT player_id, server_id, 0, score, count(*)
        FROM games
        GROUP BY 1, 2, 4"""
    )


def _add_analyses(db: sqlite3.Connection) -> None:
    figures, places = ", ".join(AnalysisSummary._fields), ", ?" * len(AnalysisSummary._fields)
    db.execute(f"CREATE TEMP TABLE judged (seed TEXT, moves TEXT, {figures}, UNIQUE (seed, moves))")
    db.executemany(f"INSERT INTO judged VALUES (?, ?{places})", _analyses())
    db.execute(
        f"""INSERT INTO accounts (game_id, {figures})
        SELECT id, {figures} FROM games CROSS JOIN judged USING (seed, moves)"""
    )
    db.execute(
        """UPDATE entries SET accuracy = (SELECT round(accuracy, 2) FROM games g
        JOIN accounts ON game_id = g.id
        WHERE g.contest_id = entries.contest_id AND g.player_id = entries.player_id)"""
    )


def _add_seasons(db: sqlite3.Connection) -> None:
    references = cache(reference_scores)
    closed = "SELECT id, seeds FROM contests WHERE kind = 'daily' AND state = 'closed'"
    for daily, seed in db.execute(closed).fetchall():
        scores = db.execute("SELECT score FROM entries WHERE contest_id = ?", (daily,))
        played = Counter(score for (score,) in scores)
        field = played + Counter(references(seed))
        db.execute(
            "UPDATE contests SET field = ?, scored = 1 WHERE id = ?", (json.dumps(field), daily)
        )
        db.executemany(
            "UPDATE entries SET points = ? WHERE contest_id = ? AND score = ?",
            [(day_points(score, field), daily, score) for score in played],
        )
    this_month = calendar.month_of(datetime.fromtimestamp(NOW, UTC).date())
    db.execute(
        f"""INSERT INTO season_points SELECT *,
            iif(month = ?, NULL, rank() OVER (PARTITION BY server_id, month ORDER BY total DESC))
        FROM (SELECT server_id, month, player_id,
            sum(iif(nth <= {BEST_DAYS}, points, 0)) AS total, count(*) FROM (
                SELECT server_id, substr(name, 1, 7) AS month, player_id, points, row_number() OVER
                    (PARTITION BY server_id, substr(name, 1, 7), player_id ORDER BY points DESC) nth
                FROM contests JOIN entries ON contest_id = id WHERE points IS NOT NULL)
            GROUP BY 1, 2, 3)""",
        (this_month,),
    )
    db.execute(
        """INSERT INTO seasons SELECT server_id, month, nullif(count(place), 0) FROM season_points
        GROUP BY 1, 2"""
    )


def _add_other_ways(db: sqlite3.Connection) -> None:
    """Each day, the keen players win a game of Firing Squad and solve a puzzle.

    In each server, three of them also play a shared board.
    """
    ((players,),) = db.execute("SELECT max(player_id) FROM members")
    db.execute(
        """CREATE TEMP TABLE keen AS SELECT id, server_id, player_id, started_at, seed, moves,
        outcome, score FROM games WHERE kind = 'daily' AND player_id > ?""",
        (players - players // KEEN,),
    )
    _add_squad_games(db)
    _add_puzzles(db)
    _add_shared_boards(db, players)


@cache
def _squad_wins() -> list[tuple[str, str, int]]:
    """The seed, moves and par of the coach's wins, which are all level with par."""
    pars = {seed: squad_coach.par(seed) for seed in list(_deals())[:10]}
    won = ((seed, par) for seed, par in pars.items() if par is not None)
    return [(seed, format_moves(squad_coach.autoplay(seed)), par) for seed, par in won]


def _add_squad_games(db: sqlite3.Connection) -> None:
    wins = _squad_wins()
    db.executemany(
        f"""INSERT INTO games (server_id, player_id, kind, variant, seed, private, moves, marks,
        outcome, score, started_at, ended_at, par) SELECT server_id, player_id, 'classic',
        'firing-squad', ?, 0, ?, '', 'won', {WINNING_SCORE}, started_at, started_at, ? FROM keen
        WHERE id / 2 % {len(wins)} = ?""",
        [(*win, number) for number, win in enumerate(wins)],
    )
    db.execute(
        f"""INSERT INTO tallies (server_id, board, player_id, games, total, wins) SELECT server_id,
        'firing-squad', player_id, count(*), count(*) * {WINNING_SCORE}, count(*) FROM keen
        GROUP BY 1, 3"""
    )
    db.execute(
        f"""INSERT INTO score_counts (player_id, server_id, variant, practice, score, games)
        SELECT player_id, server_id, 'firing-squad', 0, {WINNING_SCORE}, count(*) FROM keen
        GROUP BY 1, 2"""
    )


def _add_puzzles(db: sqlite3.Connection) -> None:
    endings = list(enumerate(databases.endings()))
    db.execute("CREATE TEMP TABLE solved (number INTEGER PRIMARY KEY, level, record, solution)")
    db.executemany("INSERT INTO solved VALUES (?, ?, ?, ?)", [(n, *it) for n, it in endings])
    db.execute(
        "INSERT OR IGNORE INTO puzzle_library (level, record) SELECT level, record FROM solved"
    )
    db.execute(
        f"""INSERT INTO puzzles (server_id, player_id, library_id, level, record, presses, turn,
        outcome) SELECT server_id, player_id, l.id, l.level, record, solution, 1, 'solved'
        FROM keen JOIN solved ON number = CAST(started_at / {DAY} AS INTEGER) % {len(endings)}
        JOIN puzzle_library l USING (record)"""
    )
    db.execute(
        """UPDATE members SET puzzle_run = days, best_puzzle_run = days
        FROM (SELECT server_id, player_id, count(*) AS days FROM keen GROUP BY 1, 2) AS runs
        WHERE members.server_id = runs.server_id AND members.player_id = runs.player_id"""
    )


def _add_shared_boards(db: sqlite3.Connection, last_player: int) -> None:
    db.create_function("channel_of", 1, channel_of)
    db.execute(
        """INSERT INTO games (server_id, player_id, kind, seed, private, moves, marks, turn,
        outcome, score, started_at, ended_at) SELECT server_id, channel_of(server_id), 'together',
        seed, 0, moves, '', 3, outcome, score, started_at, started_at FROM keen
        WHERE player_id = ?""",
        (last_player,),
    )
    db.execute(
        """INSERT INTO shared_boards (id, server_id, language, moved_at)
        SELECT id, server_id, 'en', ended_at FROM games WHERE kind = 'together'"""
    )
    db.executemany(
        """INSERT INTO participants (game_id, player_id, name, is_starter, presses, choices)
        SELECT id, ?1, 'Player ' || ?1, ?2, 1, '' FROM shared_boards""",
        [(last_player - nth, not nth) for nth in range(3)],
    )

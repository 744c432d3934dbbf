"""Running sums that results are added to, in the transaction that settles them."""

from typing import NamedTuple, Self

from bot.engine.par import over_par
from bot.kinds import names_where
from bot.storage.contests import Contest
from bot.storage.database import Connection
from bot.storage.games import Game

UNRANKED = names_where(lambda kind: not kind.ranked)

_COUNT_SCORES = f"""
    INSERT INTO score_counts (player_id, server_id, variant, practice, score, games)
    SELECT player_id, server_id, variant, kind IN {UNRANKED}, score, 1 FROM games
    WHERE {{}} AND begun_after IS NULL
    ON CONFLICT DO UPDATE SET games = games + 1"""
_OF_ENTRANTS = """FROM entries e WHERE e.contest_id = :id
    AND members.server_id = :server_id AND members.player_id = e.player_id"""


class Tally(NamedTuple):
    """The sums of one player's games on one leaderboard."""

    games: int = 0
    total: int = 0
    wins: int = 0
    over_par: int = 0

    @classmethod
    def of(cls, game: Game) -> Self:
        """What one finished game adds."""
        won = game.outcome == "won"
        over = over_par(won=won, uses=game.uses, par=game.par) if game.rules.has_par else 0
        return cls(1, game.score, won, over)


_SUMS = ", ".join(Tally._fields)


async def add_to_leaderboard(db: Connection, leaderboard: str, game: Game) -> None:
    await db.run(
        f"""INSERT INTO tallies (server_id, board, player_id, {_SUMS})
        VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET games = games + 1,
        total = total + excluded.total, wins = wins + excluded.wins,
        over_par = over_par + excluded.over_par""",
        (game.server_id, leaderboard, game.player_id, *Tally.of(game)),
    )


async def of_player(db: Connection, server_id: int, leaderboard: str, player_id: int) -> Tally:
    sql = f"SELECT {_SUMS} FROM tallies WHERE server_id = ? AND board = ? AND player_id = ?"
    return Tally(*await db.row(sql, (server_id, leaderboard, player_id)) or ())


async def newcomers(db: Connection, server_id: int, since: float) -> tuple[int, int]:
    """How many players of the daily had ended no game before then, and how many played two."""
    # The count of dailies rules the regulars out, without a look at their games.
    ((new, returned),) = await db.run(
        """SELECT count(*), total(t.games > 1) FROM tallies t
        WHERE server_id = ?1 AND board = 'daily' AND t.games <= (SELECT count(*) FROM contests
            WHERE server_id = ?1 AND kind = 'daily' AND ends_at >= ?2)
        AND NOT EXISTS (SELECT 1 FROM games g
            WHERE g.player_id = t.player_id AND g.server_id = ?1 AND ended_at < ?2)""",
        (server_id, since),
    )
    return new, int(returned)


async def count_game(db: Connection, game_id: int) -> None:
    """Add a finished game to its player's counts of scores, unless it began from a position."""
    await db.run(_COUNT_SCORES.format("id = ?"), (game_id,))


async def count_contest(db: Connection, contest_id: int) -> None:
    """Add every game of a contest to its player's counts of scores."""
    await db.run(_COUNT_SCORES.format("contest_id = ?"), (contest_id,))


async def award_medals(db: Connection, contest: Contest, each: int = 1) -> None:
    """Give the medals of the contest's places or, with -1 each, take them back."""
    await db.run(
        f"""UPDATE members SET gold = gold + iif(e.place = 1, :each, 0),
            silver = silver + iif(e.place = 2, :each, 0),
            bronze = bronze + iif(e.place = 3, :each, 0)
        {_OF_ENTRANTS} AND e.score > 0 AND e.place <= 3""",
        {**contest._asdict(), "each": each},
    )


async def count_duel(db: Connection, contest: Contest) -> None:
    await db.run(
        f"""UPDATE members SET duels_won = duels_won + (e.result IS 'won'),
            duels_drawn = duels_drawn + (e.result IS 'drawn'),
            duels_lost = duels_lost + (e.result IS 'lost') {_OF_ENTRANTS}""",
        contest._asdict(),
    )


async def uncount_game(db: Connection, game: Game) -> None:
    if game.begun_after is not None:
        return
    where = "player_id = ? AND server_id = ? AND variant = ? AND practice = ? AND score = ?"
    key = (game.player_id, game.server_id, game.variant, not game.traits.ranked, game.score)
    await db.run(f"UPDATE score_counts SET games = games - 1 WHERE {where}", key)
    await db.run(f"DELETE FROM score_counts WHERE {where} AND games = 0", key)


async def score_counts(
    db: Connection, server_id: int, player_id: int
) -> list[tuple[str, int, int, int]]:
    """The rules, whether practice, a score, and how many games ended on it."""
    sql = """SELECT variant, practice, score, games FROM score_counts
        WHERE player_id = ? AND server_id = ?"""
    return await db.run(sql, (player_id, server_id))


async def all_leaderboards(db: Connection) -> dict[tuple[int, str, int], Tally]:
    """Every stored tally, by server, leaderboard and player."""
    rows = await db.run(f"SELECT server_id, board, player_id, {_SUMS} FROM tallies")
    return {row[:3]: Tally._make(row[3:]) for row in rows}

"""Queries on games."""

import json
from collections.abc import Sequence
from typing import Literal, NamedTuple

from bot.engine.par import USES_IN_A_CARD, merit
from bot.engine.variants import VARIANTS, Ruleset, Variant, variants_where
from bot.kinds import KINDS, Kind, KindName, names_where
from bot.storage.database import Connection

Outcome = Literal["won", "over", "gave_up", "switched", "timed_out", "damaged"]

LATEST_GRADED = 100


class Game(NamedTuple):
    """A game's row, with what its board needs from its player and its contest."""

    id: int
    server_id: int
    player_id: int
    kind: KindName
    seed: str
    difficulty: str | None
    private: bool
    moves: str
    marks: str  # the index in `moves` at which each press began, which is what Undo goes by
    turn: int  # grows with every change, so that a press on an old board is recognised
    outcome: Outcome | None
    score: int
    started_at: float
    ended_at: float | None
    contest_id: int
    deal: int
    player_name: str
    auto_discard: bool
    plain_board: bool
    contest_name: str
    contest_deals: int
    contest_open: bool
    deadline: float | None
    day_number: int
    stopped: Literal["ended", "cancelled"] | None
    hidden: bool
    variant: Variant
    par: int | None = None  # None under rules without one, and in games from before there was one
    counts_uses: bool = False  # its contest breaks ties by them
    begun_after: int | None = None  # the moves that it was handed, if begun from a position
    helped: bool = False  # by a hint, or by taking back a deal

    @property
    def traits(self) -> Kind:
        """What this kind of game allows: its row of `KINDS`."""
        return KINDS[self.kind]

    @property
    def sealed(self) -> bool:
        """Whether its seed and moves are secret, as someone could still gain from them."""
        return self.outcome is None or bool(self.contest_open)

    @property
    def was_completed(self) -> bool:
        return self.outcome in ("won", "over")

    @property
    def is_whole(self) -> bool:
        """Whether its player played it from the opening to the end."""
        return self.was_completed and not self.begun_after

    @property
    def is_void(self) -> bool:
        """Whether its contest was cancelled, so that it counts for nothing."""
        return self.stopped == "cancelled"

    @property
    def was_stopped(self) -> bool:
        """Whether an organiser cut it off by ending or cancelling its contest."""
        return self.outcome == "timed_out" and self.stopped is not None

    @property
    def uses(self) -> int:
        """How many of its moves put a card into the reserve."""
        return self.moves.count("-r")

    @property
    def merit(self) -> int:
        """Its result, to compare with others' on the same cards. Higher is better."""
        if not self.rules.has_par:
            return self.score
        return merit(self.score, self.uses, stopped=not self.was_completed)

    @property
    def record(self) -> str:
        return f"{self.rules.record_prefix}{self.seed} {self.moves}".rstrip()

    @property
    def rules(self) -> Ruleset:
        return VARIANTS[self.variant]


# `Game.merit`, of a game `g`.
MERIT = f"""iif(g.variant IN {variants_where(lambda rules: rules.has_par)},
    {USES_IN_A_CARD} * g.score - iif(g.outcome IN ('won', 'over'), g.uses, {USES_IN_A_CARD - 1}),
    g.score)"""
_SELECT = """
    SELECT g.id, g.server_id, g.player_id, g.kind, g.seed, g.difficulty, g.private, g.moves,
        g.marks, g.turn, g.outcome, coalesce(g.score, 0), g.started_at, g.ended_at,
        coalesce(g.contest_id, 0), coalesce(g.deal, 0), coalesce(m.name, ''),
        coalesce(p.auto_discard, 0), coalesce(p.plain_board, 0), coalesce(c.name, ''),
        coalesce(c.deals, 0), c.state IS 'open', c.ends_at, coalesce(c.day_number, 0),
        c.stopped, coalesce(m.hidden, 0), g.variant, g.par, coalesce(c.counts_uses, 0),
        g.begun_after, g.helped
    FROM games g
    LEFT JOIN members m ON m.server_id = g.server_id AND m.player_id = g.player_id
    LEFT JOIN players p ON p.id = g.player_id
    LEFT JOIN contests c ON c.id = g.contest_id
    WHERE """


async def _select(db: Connection, where: str, *parameters: object) -> list[Game]:
    return await db.rows_as(Game, _SELECT + where, parameters)


async def find(db: Connection, game_id: int) -> Game | None:
    return next(iter(await _select(db, "g.id = ?", game_id)), None)


async def find_all(db: Connection, game_ids: Sequence[int]) -> dict[int, Game]:
    found = await _select(db, "g.id IN (SELECT value FROM json_each(?))", json.dumps(game_ids))
    return {game.id: game for game in found}


async def with_record(
    db: Connection, server_id: int | None, player_id: int, seed: str, moves: str
) -> list[Game]:
    """Finished games with this seed and these moves: the player's, and then the server's."""
    # Without the plus, SQLite puts the parameter in place of the seed and misses the index.
    where = """substr(g.seed, 1, 6) = substr(?3, 1, 6) AND +g.seed = ?3 AND g.moves = ?4
        AND (+g.server_id = ?1 OR +g.player_id = ?2) AND g.outcome IS NOT NULL
        ORDER BY g.player_id != ?2, g.id"""
    return await _select(db, where, server_id, player_id, seed, moves)


async def in_progress(db: Connection, server_id: int, player_id: int) -> Game | None:
    """The player's one open classic or practice game."""
    where = "g.server_id = ? AND g.player_id = ? AND g.outcome IS NULL AND g.contest_id IS NULL"
    return next(iter(await _select(db, where, server_id, player_id)), None)


async def of_entry(db: Connection, contest_id: int, player_id: int) -> list[Game]:
    where = "g.contest_id = ? AND g.player_id = ? ORDER BY g.deal"
    return await _select(db, where, contest_id, player_id)


async def open_in_contest(db: Connection, contest_id: int, limit: int) -> list[Game]:
    return await _select(db, "g.contest_id = ? AND g.outcome IS NULL LIMIT ?", contest_id, limit)


async def of_contest(db: Connection, contest_id: int, limit: int, offset: int) -> list[Game]:
    """The games of players who are not hidden, best entry first."""
    where = """g.contest_id = ? AND NOT m.hidden ORDER BY
        (SELECT place FROM entries e WHERE e.contest_id = c.id AND e.player_id = g.player_id)
        NULLS LAST, g.player_id, g.deal LIMIT ? OFFSET ?"""
    return await _select(db, where, contest_id, limit, offset)


async def history(
    db: Connection, server_id: int, player_id: int, limit: int, offset: int
) -> list[Game]:
    where = """g.player_id = ? AND g.server_id = ? AND g.ended_at IS NOT NULL
        ORDER BY g.ended_at DESC, g.id DESC LIMIT ? OFFSET ?"""
    return await _select(db, where, player_id, server_id, limit, offset)


async def better_than(db: Connection, game: Game, limit: int) -> list[Game]:
    """Better games on the same deal of the contest, whose players are not hidden."""
    where = f"g.contest_id = ? AND g.deal = ? AND {MERIT} > ? AND NOT m.hidden LIMIT ?"
    return await _select(db, where, game.contest_id, game.deal, game.merit, limit)


async def latest_ranked(db: Connection, server_id: int, player_id: int, limit: int) -> list[Game]:
    """The player's ranked games that have an analysis and count in /stats, newest first."""
    where = f"""g.player_id = ? AND g.server_id = ? AND g.ended_at IS NOT NULL
        AND g.variant IN {variants_where(lambda rules: rules.has_analysis)}
        AND g.kind IN {names_where(lambda kind: kind.ranked)}
        AND (c.state IS 'closed' OR g.kind IN {names_where(lambda kind: not kind.counts_at_close)})
        ORDER BY g.ended_at DESC, g.id DESC LIMIT ?"""
    return await _select(db, where, player_id, server_id, limit)


async def dailies_in(db: Connection, server_id: int, player_id: int, month: str) -> list[Game]:
    where = """g.player_id = ?2 AND g.outcome IS NOT NULL AND g.contest_id IN (
        SELECT id FROM contests
        WHERE server_id = ?1 AND kind = 'daily' AND ends_at >= strftime('%s', ?3 || '-01') - 86400
        AND substr(name, 1, 7) = ?3) AND +g.server_id = ?1"""
    return await _select(db, where, server_id, player_id, month)


async def by_difficulty(
    db: Connection, server_id: int, player_id: int
) -> list[tuple[str, int, int]]:
    """Games and wins on the latest graded deals that count in the player's statistics."""
    return await db.run(
        f"""SELECT difficulty, count(*), sum(outcome = 'won') FROM (
            SELECT g.difficulty, outcome FROM games g LEFT JOIN contests c ON c.id = contest_id
            WHERE player_id = ? AND g.server_id = ? AND ended_at IS NOT NULL
            AND g.difficulty IS NOT NULL AND (c.state IS 'closed'
                OR g.kind IN {names_where(lambda kind: not kind.counts_at_close)})
            ORDER BY ended_at DESC LIMIT {LATEST_GRADED}) GROUP BY 1""",
        (player_id, server_id),
    )


async def finished_after(db: Connection, game_id: int, limit: int) -> list[Game]:
    where = "g.id > ? AND g.outcome IS NOT NULL ORDER BY g.id LIMIT ?"
    return await _select(db, where, game_id, limit)


class NewGame(NamedTuple):
    """The columns that are set when a game starts."""

    server_id: int
    player_id: int
    kind: KindName
    seed: str
    variant: Variant
    started_at: float
    difficulty: str | None = None
    private: bool = True
    moves: str = ""
    marks: str = ""
    contest_id: int | None = None
    deal: int | None = None
    par: int | None = None
    begun_after: int | None = None


async def create(db: Connection, new: NewGame) -> Game:
    columns, values = ", ".join(new._fields), ", ".join("?" * len(new))
    game_id = await db.number(f"INSERT INTO games ({columns}) VALUES ({values}) RETURNING id", new)
    return (await _select(db, "g.id = ?", game_id))[0]


async def save_moves(db: Connection, changed: Sequence[Game]) -> None:
    """Store these games' moves in one statement, which is a transaction by itself."""
    if not changed:
        return
    rows = [(it.id, it.moves, it.marks, it.turn, _given_moves(it), it.helped) for it in changed]
    await db.run(
        """UPDATE games SET moves = json_extract(value, '$[1]'),
            marks = json_extract(value, '$[2]'), turn = json_extract(value, '$[3]'),
            begun_after = json_extract(value, '$[4]'), helped = json_extract(value, '$[5]')
        FROM json_each(?) WHERE games.id = json_extract(value, '$[0]')""",
        (json.dumps(rows),),
    )


def _given_moves(game: Game) -> int | None:
    """How many moves the game began with, less any that its player has since undone."""
    return game.begun_after and min(game.begun_after, len(game.moves.split()))


async def save_result(db: Connection, game: Game) -> None:
    await db.run(
        """UPDATE games SET moves = ?, marks = ?, turn = ?, outcome = ?, score = ?, ended_at = ?
        WHERE id = ?""",
        (game.moves, game.marks, game.turn, game.outcome, game.score, game.ended_at, game.id),
    )


async def has_other(
    db: Connection, player_id: int, game_id: int, variant: Variant | None = None
) -> bool:
    """Whether the player has any game but this one, anywhere, under these rules or any."""
    sql = """SELECT 1 FROM games WHERE player_id = ? AND id != ?
        AND variant = coalesce(?, variant) LIMIT 1"""
    return await db.exists(sql, (player_id, game_id, variant))


async def reopen(db: Connection, game: Game) -> None:
    """Make a finished game open again, and drop all that was worked out from its result."""
    await db.run(
        """UPDATE games SET moves = ?, marks = ?, turn = ?, outcome = NULL, score = NULL,
        ended_at = NULL, begun_after = ?, helped = ? WHERE id = ?""",
        (game.moves, game.marks, game.turn, _given_moves(game), game.helped, game.id),
    )
    for table in ("reviews", "accounts", "quiz_answers"):
        await db.run(f"DELETE FROM {table} WHERE game_id = ?", (game.id,))


async def mark_helped(db: Connection, game_id: int) -> None:
    await db.run("UPDATE games SET helped = 1 WHERE id = ?", (game_id,))


async def set_private(db: Connection, game_id: int, private: bool) -> None:
    await db.run("UPDATE games SET private = ? WHERE id = ?", (private, game_id))


async def set_par(db: Connection, game_id: int, par: int) -> bool:
    """Store an open game's par. False if it has ended meanwhile, and so counted without."""
    sql = "UPDATE games SET par = ? WHERE id = ? AND outcome IS NULL RETURNING 1"
    return await db.exists(sql, (par, game_id))


async def stored_review(db: Connection, game_id: int) -> str | None:
    return await db.value("SELECT findings FROM reviews WHERE game_id = ?", (game_id,))


async def store_review(db: Connection, game: Game, findings: str) -> None:
    # Through a SELECT, as the game may have been deleted or reopened meanwhile.
    await db.run(
        """INSERT OR REPLACE INTO reviews (game_id, findings)
        SELECT id, ? FROM games WHERE id = ? AND turn = ?""",
        (findings, game.id, game.turn),
    )

"""A player's own data: exporting it and deleting it."""

import json
from collections.abc import AsyncIterator
from datetime import UTC, datetime

from bot.services.contests import closing
from bot.services.context import Context
from bot.storage import contests, games, members, player_data
from bot.storage.database import Connection
from bot.storage.games import Game
from bot.storage.player_data import PLAYER_TABLES, PlayerTable
from bot.storage.sending import grants, messages, outbox

_STEP = 200


async def export(ctx: Context, player_id: int) -> AsyncIterator[str]:
    """Everything stored about the player, in every server, as one JSON document in small pieces."""
    db = ctx.db.reader
    preferences = json.dumps((await members.preferences(db, player_id))._asdict())
    yield f'{{"format": 1, "player_id": {player_id}, "preferences": {preferences}'
    for table in PLAYER_TABLES:
        if table.title != "preferences":
            yield f',\n"{table.title}": ['
            comma = ""
            async for rows in _rows(db, table, player_id):
                yield comma + ",".join(f"\n {json.dumps(row, ensure_ascii=False)}" for row in rows)
                comma = ","
            yield "]"
    yield "}\n"


async def erase(ctx: Context, player_id: int) -> None:
    """Delete the player everywhere. Nobody else's score, place or medal changes."""
    async with ctx.db.transaction() as tx:
        now = ctx.now()
        await messages.redraw_naming(tx, player_id, None, now)
        duels = await contests.live_duels_anywhere(tx, player_id)
        await player_data.erase(tx, player_id)
        for server_id in await grants.servers_of(tx, player_id):
            await outbox.review_roles(tx, server_id, now, now)
        for duel in [await contests.find(tx, duel.id) for duel in duels]:
            if duel and duel.state == "invited":
                await closing.end(tx, duel, "cancelled", now)
            elif duel:
                await closing.note_progress(tx, duel.id, now)
    ctx.languages.pop(player_id, None)


async def _rows(
    db: Connection, table: PlayerTable, player_id: int
) -> AsyncIterator[list[dict[str, object]]]:
    done = 0
    if table.name == "games":  # whose seeds and moves stay sealed while others can play them
        while batch := await games.of_player(db, player_id, done, _STEP):
            yield [_exported(game) for game in batch]
            done = batch[-1].id
        return
    while rows := await player_data.export(db, table, player_id, _STEP, done):
        yield rows
        done += len(rows)


def _exported(game: Game) -> dict[str, object]:
    return {
        "id": game.id,
        "server_id": game.server_id,
        "kind": game.kind,
        "variant": game.variant,
        "difficulty": game.difficulty,
        "contest_id": game.contest_id or None,
        "deal": game.deal or None,
        "private": bool(game.private),
        "started": _iso(game.started_at),
        "ended": game.ended_at and _iso(game.ended_at),
        "outcome": game.outcome,
        "score": game.score if game.outcome else None,
        "record": None if game.sealed else game.record,
    }


def _iso(moment: float) -> str:
    return datetime.fromtimestamp(moment, UTC).isoformat(timespec="seconds")

"""A player's own data: exporting it and deleting it."""

import asyncio
import json
from datetime import UTC, datetime

from bot.services.contests import lifecycle
from bot.services.context import Context
from bot.storage import contests, games, members, privacy
from bot.storage.games import Game

_STEP = 200


async def export(ctx: Context, player_id: int) -> bytes:
    """Everything stored about the player, in every server, as JSON. Sealed games stay sealed."""
    db = ctx.db.reader
    played: list[dict[str, object]] = []
    while batch := await games.of_player(db, player_id, _STEP, len(played)):
        played += map(_exported, batch)
    document = {
        "format": 1,
        "player_id": player_id,
        "preferences": (await members.preferences(db, player_id))._asdict(),
        **await privacy.export(db, player_id),
        "games": played,
    }
    text = await asyncio.to_thread(json.dumps, document, indent=1, ensure_ascii=False)
    return text.encode()


async def erase(ctx: Context, player_id: int) -> None:
    """Delete the player everywhere. Nobody else's score, place or medal changes."""
    async with ctx.db.transaction() as tx:
        now = ctx.now()
        await contests.want_edit(tx, await contests.entered_with_message(tx, player_id, None), now)
        for duel_id in await privacy.erase_player(tx, player_id):
            duel = await contests.find(tx, duel_id)
            if duel and duel.state == "invited":
                await lifecycle.end(tx, duel, "cancelled", now)
            else:
                await lifecycle.note_progress(tx, duel_id, now)


def _exported(game: Game) -> dict[str, object]:
    return {
        "id": game.id,
        "server_id": game.server_id,
        "kind": game.kind,
        "difficulty": game.difficulty,
        "contest_id": game.contest_id or None,
        "started": _iso(game.started_at),
        "ended": game.ended_at and _iso(game.ended_at),
        "outcome": game.outcome,
        "score": game.score if game.outcome else None,
        "record": None if game.sealed else game.record,
    }


def _iso(moment: float) -> str:
    return datetime.fromtimestamp(moment, UTC).isoformat(timespec="seconds")

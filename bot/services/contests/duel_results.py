"""Deciding who has won a duel, in the transaction that closes it."""

from bot.storage import entries, games
from bot.storage.contests import Contest
from bot.storage.database import Connection
from bot.storage.entries import Result
from bot.storage.results import tallies
from bot.storage.sending import outbox


async def decide(tx: Connection, duel: Contest, now: float) -> None:
    """Store each side's result, and queue the notice for whoever is waiting.

    Someone who never scored and never finished a game has not come: that is no draw.
    """
    if duel.kind != "duel":
        return
    strengths, finishes = {}, []
    for entry in await entries.of_duel(tx, duel):
        played = await games.of_entry(tx, duel.id, entry.player_id)
        came = entry.score > 0 or any(game.outcome != "timed_out" for game in played)
        strengths[entry.player_id] = (came, entry.score, entry.wins, -entry.unfinished, -entry.uses)
        if played and entry.finished == duel.deals and played[-1].outcome != "timed_out":
            finishes.append((played[-1].ended_at or 0, played[-1].id, entry.player_id))
    for player_id, own in strengths.items():
        best = max(strengths.values())
        result: Result = "drawn" if list(strengths.values()) == [own, own] else "won"
        result = result if own == best else "lost"
        await entries.set_result(tx, duel.id, player_id, result if best[0] else None)
    await tallies.count_duel(tx, duel)
    # If both finished, the later one is looking at the result already.
    looking = max(finishes)[2] if finishes and len(finishes) == len(strengths) else None
    waiting = ["host" if p == duel.host_id else "guest" for p in strengths if p != looking]
    if duel.channel_id and waiting:
        await outbox.add(
            tx,
            "decided",
            duel.server_id,
            duel.channel_id,
            now,
            contest_id=duel.id,
            detail=" ".join(waiting),
        )

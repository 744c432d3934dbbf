"""/stats."""

import discord

from bot.services.results import leaderboards
from bot.services.results.leaderboards import Scores
from bot.ui import text
from bot.ui.request import Request
from bot.ui.screen import BLUE, FELT, Screen, button

_BANDS = ((48, 48), (44, 47), (40, 43), (36, 39), (32, 35), (28, 31), (0, 27))
_LONGEST_BAR = 7  # squares, which is what fits a phone beside the label and the count


async def show(request: Request, user: discord.abc.User | None) -> None:
    user = user or request.interaction.user
    member, streak, ranked, practice = await leaderboards.stats(
        request.ctx, request.player, user.id
    )
    embed = discord.Embed(title="Statistics", colour=FELT)
    embed.set_author(name=text.tidy(user.display_name))
    lines = []
    if member.best_streak:
        lines.append(f"🔥 Daily streak: **{streak}** (best {member.best_streak})")
    if member.gold or member.silver or member.bronze:
        lines.append(f"🥇 {member.gold} · 🥈 {member.silver} · 🥉 {member.bronze}")
    if member.duels_won or member.duels_drawn or member.duels_lost:
        lines.append(
            f"⚔️ Duels: {member.duels_won} won, {member.duels_drawn} drawn, {member.duels_lost} lost"
        )
    embed.description = "\n".join(lines)
    for name, scores, square in (("Ranked games", ranked, "🟩"), ("Practice", practice, "🟦")):
        if scores.games:
            embed.add_field(name=name, value=_summary(scores, square), inline=False)
    row = []
    if not embed.fields:
        embed.description = "\n".join([*lines, "No finished games here yet."])
        row.append(button("Play", "play", "classic", style=BLUE))
    await request.send(Screen([embed], [row]), private=bool(member.hidden))


def _summary(scores: Scores, square: str) -> str:
    counts = [sum(scores.counts[s] for s in range(low, high + 1)) for low, high in _BANDS]
    lines = [
        f"**{text.count(scores.games, 'game')}** · {text.count(scores.wins, 'win')}",
        f"Best {max(scores.counts)} · average {scores.average:.1f}",
    ]
    for (low, high), games in zip(_BANDS, counts, strict=True):
        label = "won" if low == high else f"{low}-{high}"
        bar = square * -(-games * _LONGEST_BAR // max(counts))
        lines.append(f"`{label.rjust(5, chr(0xA0))}` {bar} {games:,}")
    return "\n".join(lines)

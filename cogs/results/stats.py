"""/stats."""

import discord

from bot.services.results import leaderboards
from bot.services.results.leaderboards import Scores
from bot.ui import text
from bot.ui.request import Request
from bot.ui.screen import FELT, Screen
from bot.ui.words import say, say_count
from cogs.play import new_game

_BANDS = ((48, 48), (44, 47), (40, 43), (36, 39), (32, 35), (28, 31), (0, 27))
_LONGEST_BAR = 7  # squares, which is what fits a phone beside the label and the count


async def show(request: Request, user: discord.abc.User | None) -> None:
    user = user or request.interaction.user
    member, streak, ranked, practice = await leaderboards.stats(
        request.ctx, request.player, user.id
    )
    embed = discord.Embed(title=say("Statistics"), colour=FELT)
    embed.set_author(name=text.tidy(user.display_name))
    lines = []
    if member.best_streak:
        lines.append(
            say(
                "🔥 Daily streak: **{streak}** (best {best})",
                streak=streak,
                best=member.best_streak,
            )
        )
    if member.gold or member.silver or member.bronze:
        lines.append(f"🥇 {member.gold} · 🥈 {member.silver} · 🥉 {member.bronze}")
    if member.duels_won or member.duels_drawn or member.duels_lost:
        lines.append(
            say(
                "⚔️ Duels: {won} won, {drawn} drawn, {lost} lost",
                won=member.duels_won,
                drawn=member.duels_drawn,
                lost=member.duels_lost,
            )
        )
    embed.description = "\n".join(lines)
    for name, scores, square in (
        (say("Ranked games"), ranked, "🟩"),
        (say("Practice"), practice, "🟦"),
    ):
        if scores.games:
            embed.add_field(name=name, value=_summary(scores, square), inline=False)
    row = []
    if not embed.fields:
        embed.description = "\n".join([*lines, say("No finished games here yet.")])
        row.append(new_game.play_button())
    await request.send(Screen([embed], [row]), private=bool(member.hidden))


def _summary(scores: Scores, square: str) -> str:
    counts = [sum(scores.counts[s] for s in range(low, high + 1)) for low, high in _BANDS]
    lines = [
        f"**{say_count('{count} game', '{count} games', scores.games)}** · "
        + say_count("{count} win", "{count} wins", scores.wins),
        say(
            "Best {best} · average {average}",
            best=max(scores.counts),
            average=f"{scores.average:.1f}",
        ),
    ]
    for (low, high), games in zip(_BANDS, counts, strict=True):
        label = say("won") if low == high else f"{low}-{high}"
        bar = square * -(-games * _LONGEST_BAR // max(counts))
        lines.append(f"`{label.rjust(5, chr(0xA0))}` {bar} {games:,}")
    return "\n".join(lines)

"""/daily: today's game, sharing its result, and past days."""

import re
from datetime import date

from discord import app_commands

from bot.engine.records import parse_moves
from bot.engine.rules import WINNING_SCORE, Deal, Discard
from bot.services.contests import dailies
from bot.services.contests.sharing import sharing
from bot.services.context import Context
from bot.services.results import leaderboards
from bot.storage.games import Game
from bot.storage.results.rankings import Rank
from bot.storage.servers import PERSONAL
from bot.ui import text
from bot.ui.request import Request
from bot.ui.routes import route
from bot.ui.screen import BLUE, Component, Screen, button
from bot.ui.wording import readings, titles
from bot.ui.words import day_name, grade_name, marked, ordinal, percent, say, say_count
from cogs.contests import entering, scorecard
from cogs.play import moves


def play_button(style: int = BLUE) -> Component:
    return button(say("Play today's daily"), play.id(), style=style)


async def command(request: Request, day: str | None) -> None:
    if day:
        # Discord sends a suggestion's name, not its value, if the command is edited after picking.
        named = await suggest_days(request.ctx, request.player.server_id, "")
        day = next(
            (choice.value for choice in named if choice.name == day), None
        ) or readings.unmistakable(day)
    if day and (past := await dailies.on_date(request.ctx, request.player.server_id, day)):
        await request.send(await entering.screen_of(request.ctx, past, 0, request.player.id))
    else:
        await moves.show_game(
            request, await dailies.play(request.ctx, request.player), request.send
        )


@route("daily")
async def play(request: Request) -> None:
    await command(request, None)


@route("share")
async def share(request: Request, game_id: int) -> None:
    if request.player.server_id == PERSONAL:
        await scorecard.post(request, game_id, "daily")
        return
    await request.require_sharing()
    async with sharing(request.ctx, request.player, game_id) as game, request.for_everyone():
        rank, streak = await leaderboards.placing(request.ctx, game)
        parts = [text.plain(request.player.name), f"**{game.score}**/{WINNING_SCORE}"]
        parts[-1] += " 🏆" * (game.outcome == "won")
        if rank.place:
            message = marked("{place} of {players} so far")
            if not game.sealed:
                message = marked("{place} of {players}")
            parts.append(say(message, place=ordinal(rank.place), players=rank.players))
        parts += [f"🔥 {streak.days}"] * (streak.days > 1)
        content = f"**{titles.of_game(game)}**\n{' · '.join(parts)}\n{squares(game)}"
        await request.send(Screen(content=content, rows=[[play_button()]]), private=False)


def beaten_line(rank: Rank, so_far: bool) -> str:
    """For the daily in DMs, whose players are never listed."""
    if rank.players < 2:
        return say("Nobody else has finished it yet.") if so_far else say("Nobody else played it.")
    share = percent(100 * rank.beaten / (rank.players - 1))
    if so_far:
        return say("You beat **{share}** of the other players so far.", share=share)
    return say("You beat **{share}** of the other players.", share=share)


def freezes_lines(freezes: int, frozen: int) -> list[str]:
    lines = []
    if frozen:
        lines.append(
            say_count(
                "🧊 A freeze covered a missed day.",
                "🧊 Freezes covered {count} missed days.",
                frozen,
            )
        )
    if freezes:
        lines.append(
            say_count(
                "🧊 {count} freeze in hand, to cover a missed day",
                "🧊 {count} freezes in hand, to cover missed days",
                freezes,
            )
        )
    return lines


def squares(game: Game) -> str:
    """A square for each deal, brighter for more discards. It names no card."""
    discards = [0]
    for move in parse_moves(game.moves):
        if isinstance(move, Deal):
            discards.append(0)
        elif isinstance(move, Discard):
            discards[-1] += 1
    # The opening goes with the first deal, to fit a phone's line.
    counts = [sum(discards[:2]), *discards[2:]]
    marks = "".join("⬛🟨🟩🟪"[min((taken + 1) // 2, 3)] for taken in counts)
    return marks if game.outcome in ("won", "over") else f"{marks}🏳️"


async def suggest_days(ctx: Context, server_id: int, typed: str) -> list[app_commands.Choice[str]]:
    choices = [
        app_commands.Choice(
            name=f"{day_name(date.fromisoformat(c.name))} · {grade_name(c.difficulty or '')}",
            value=c.name,
        )
        for c in await dailies.past(ctx, server_id, 400)
    ]
    words = re.findall(r"\w+", typed.casefold())
    fitting = [
        c for c in choices if all(word in f"{c.name} {c.value}".casefold() for word in words)
    ]
    return fitting or choices  # a word such as "hier" or "ayer" leads to the top of the list

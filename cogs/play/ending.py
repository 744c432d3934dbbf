"""The screen of a finished game."""

import discord

from bot.engine.records import parse_moves
from bot.engine.rules import WINNING_SCORE, Deal, Discard
from bot.services.context import Context
from bot.services.play.presses import GameState
from bot.services.results import leaderboards
from bot.storage.games import Game
from bot.ui import text
from bot.ui.grid import Grid
from bot.ui.screen import BLUE, GOLD, GREEN, SLATE, Component, Screen, button
from cogs.play import board

_OUTCOMES = {
    "won": "won",
    "over": "no moves left",
    "gave_up": "given up",
    "switched": "turned into practice",
    "timed_out": "out of time",
}
LONGEST_RECORD = 1000  # a field holds 1,024 characters


async def ending(ctx: Context, state: GameState, grid: Grid) -> Screen:
    game = state.game
    embed = board.embed(state, grid, "")
    if game.outcome == "won":
        embed.colour = discord.Colour(GOLD)
        embed.description = f"## 🏆 Aces up!\n{embed.description}"
        embed.add_field(
            name="🎉 You won! 🎉",
            value=f"All {WINNING_SCORE} cards are gone. Only the four aces stand.",
            inline=False,
        )
    else:
        embed.colour = discord.Colour(SLATE)
        left = text.count(WINNING_SCORE - game.score, "card")
        embed.add_field(
            name=f"Game over: {outcome(game)}",
            value=f"Your score is **{game.score}**, {left} short of a win.",
            inline=False,
        )
    if game.kind in ("daily", "tournament", "league") and (standing := await _standing(ctx, game)):
        embed.add_field(name="Standing", value=standing, inline=False)
    _add_record(embed, game)
    return Screen([embed], [_onward(game), [] if game.sealed else study_buttons(game)])


def _add_record(embed: discord.Embed, game: Game) -> None:
    if game.sealed:
        close = text.moment(game.deadline or 0)
        when = "when you have both finished" if game.kind == "duel" else f"at the close, {close}"
        sealed = f"The seed, record and review open {when}."
        embed.add_field(name="Sealed", value=sealed, inline=False)
        return
    record = game.record
    if len(record) > LONGEST_RECORD:
        record = f"/verify game:{game.id}"
    embed.add_field(name="Seed", value=f"`{game.seed}`", inline=False)
    name = "Record" if record.startswith(game.seed) else "The record is long. Get it as a file:"
    embed.add_field(name=name, value=f"`{record}`", inline=False)


def outcome(game: Game) -> str:
    return _OUTCOMES[game.outcome or "over"]


def study_buttons(game: Game) -> list[Component]:
    return [
        button("Review", "review", game.id),
        button("Replay", "replay", game.id),
        button("Retry this deal", "play", game.seed),
    ]


def summary(game: Game) -> str:
    """A square for the opening and each deal, coloured by its discards. It names no card."""
    discards = [0]
    for move in parse_moves(game.moves):
        if isinstance(move, Deal):
            discards.append(0)
        elif isinstance(move, Discard):
            discards[-1] += 1
    squares = "".join("⬛🟨🟩🟪"[min((taken + 1) // 2, 3)] for taken in discards)
    return squares + {"won": "🏆", "over": ""}.get(game.outcome or "", "🏳️")


async def _standing(ctx: Context, game: Game) -> str:
    own, players, streak = await leaderboards.placing(ctx, game)
    so_far = " so far" if game.sealed else ""
    lines = [f"**{text.ordinal(own.place)}** of {players}{so_far}"] if own else []
    if game.kind != "daily":
        return f"{lines[0]}, with **{own.first}** in all" if own else ""
    if game.outcome in ("won", "over"):
        lines += [f"🔥 Streak: **{text.count(streak, 'day')}**"] if streak else []
    else:
        lines.append("Streak: 0. Only a daily played to its end counts.")
    return "\n".join([*lines, summary(game)])


def _onward(game: Game) -> list[Component]:
    if not game.contest_id:
        graded = game.difficulty if game.kind == "practice" else None
        row = [button("Play again", "play", graded or "classic", style=BLUE)]
        if game.kind == "classic" and game.outcome != "won":
            row.append(button("Try a deal you can win", "play", "easy", style=GREEN))
        return row
    row = [button("See the duel" if game.kind == "duel" else "Standings", "see", game.contest_id)]
    if game.kind == "daily":
        row.insert(0, button("Share", "share", game.id, style=BLUE))
    elif game.sealed and game.deal < game.contest_deals and game.outcome != "timed_out":
        label = f"Next: game {game.deal + 1} of {game.contest_deals}"
        row.insert(0, button(label, "enter", game.contest_id, style=BLUE))
    return row

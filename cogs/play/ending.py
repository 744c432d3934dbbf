"""The screen of a finished game."""

import discord

from bot.engine.records import parse_moves
from bot.engine.rules import WINNING_SCORE, Deal, Discard
from bot.kinds import Entrants
from bot.services.context import Context
from bot.services.play.presses import GameState
from bot.services.play.starting import Wish
from bot.services.results import leaderboards
from bot.storage.games import Game
from bot.ui.grid import Grid
from bot.ui.screen import BLUE, GOLD, GREEN, SLATE, Component, Screen, button
from bot.ui.words import marked, moment, ordinal, say, say_count
from cogs.contests import daily, entering
from cogs.play import board, new_game, review

_OUTCOMES = {
    "won": marked("won"),
    "over": marked("no moves left"),
    "gave_up": marked("given up"),
    "switched": marked("turned into practice"),
    "timed_out": marked("out of time"),
}
LONGEST_RECORD = 1000  # a field holds 1,024 characters


async def ending(ctx: Context, state: GameState, grid: Grid) -> Screen:
    game = state.game
    embed = board.embed(state, grid, "")
    if game.outcome == "won":
        embed.colour = discord.Colour(GOLD)
        embed.description = f"## {say('🏆 Aces up!')}\n{embed.description}"
        embed.add_field(
            name=say("🎉 You won! 🎉"),
            value=say("All 48 cards are gone. Only the four aces stand."),
            inline=False,
        )
    else:
        embed.colour = discord.Colour(SLATE)
        embed.add_field(
            name=say("Game over: {outcome}", outcome=outcome(game)),
            value=say_count(
                "Your score is **{score}**, {count} card short of a win.",
                "Your score is **{score}**, {count} cards short of a win.",
                WINNING_SCORE - game.score,
                score=game.score,
            ),
            inline=False,
        )
    if game.traits.entrants is Entrants.ANY_MEMBER and (standing := await _standing(ctx, game)):
        embed.add_field(name=say("Standing"), value=standing, inline=False)
    _add_record(embed, game)
    return Screen([embed], [_onward(game), [] if game.sealed else study_buttons(game)])


def _add_record(embed: discord.Embed, game: Game) -> None:
    if game.sealed:
        sealed = say(
            "The seed, record and review open at the close, {when}.",
            when=moment(game.deadline or 0),
        )
        if game.kind == "duel":
            sealed = say("The seed, record and review open when you have both finished.")
        embed.add_field(name=say("Sealed"), value=sealed, inline=False)
        return
    record = game.record
    if len(record) > LONGEST_RECORD:
        record = f"/verify game:{game.id}"
    embed.add_field(name=say("Seed"), value=f"`{game.seed}`", inline=False)
    name = (
        say("Record")
        if record.startswith(game.seed)
        else say("The record is long. Get it as a file:")
    )
    embed.add_field(name=name, value=f"`{record}`", inline=False)


def outcome(game: Game) -> str:
    return say(_OUTCOMES[game.outcome or "over"])


def study_buttons(game: Game) -> list[Component]:
    return [
        button(say("Review"), review.show.id(game.id)),
        button(say("Replay"), review.open_replay.id(game.id)),
        button(say("Retry this deal"), new_game.start.id(Wish(game.seed))),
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
    lines = []
    if own:
        message = (
            marked("**{place}** of {players} so far")
            if game.sealed
            else marked("**{place}** of {players}")
        )
        lines.append(say(message, place=ordinal(own.place), players=players))
    if game.kind != "daily":
        return (
            say("{place}, with **{total}** in all", place=lines[0], total=own.first) if own else ""
        )
    if game.outcome not in ("won", "over"):
        lines.append(say("Streak: 0. Only a daily played to its end counts."))
    elif streak:
        lines.append(say_count("🔥 Streak: **{count} day**", "🔥 Streak: **{count} days**", streak))
    return "\n".join([*lines, summary(game)])


def _onward(game: Game) -> list[Component]:
    if not game.contest_id:
        row = [
            button(say("Play again"), new_game.start.id(Wish(None, game.difficulty)), style=BLUE)
        ]
        if game.kind == "classic" and game.outcome != "won":
            easy = new_game.start.id(Wish(None, "easy"))
            row.append(button(say("Try a deal you can win"), easy, style=GREEN))
        return row
    label = say("See the duel") if game.kind == "duel" else say("Standings")
    row = [button(label, entering.see.id(game.contest_id))]
    if game.kind == "daily":
        row.insert(0, button(say("Share"), daily.share.id(game.id), style=BLUE))
    elif game.sealed and game.deal < game.contest_deals and game.outcome != "timed_out":
        label = say(
            "Next: game {number} of {games}", number=game.deal + 1, games=game.contest_deals
        )
        row.insert(0, button(label, entering.enter.id(game.contest_id), style=BLUE))
    return row

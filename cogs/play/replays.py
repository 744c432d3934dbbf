"""Stepping through a line of moves: a game as it was played, its win, or any other."""

from collections.abc import Callable, Sequence
from functools import partial, reduce
from typing import Literal

import discord

from bot.engine.records import parse_moves
from bot.engine.rules import DEAL, Move, Position, play
from bot.runtime.rate_limits import busy
from bot.sentences import Refusal
from bot.services.play import analysis, finished
from bot.services.play.presses import position_after
from bot.storage.games import Game
from bot.ui import text
from bot.ui.request import Request
from bot.ui.routes import route
from bot.ui.screen import FELT, GOLD, Action, Component, Screen, button, flow
from bot.ui.wording import titles
from bot.ui.wording.narration import instruction, marked_gap, narrate
from bot.ui.words import say
from cogs.play import board

WhichMoves = Literal["played", "winning"]


@route("replay", harmless=True)
async def open_played(request: Request, game_id: int) -> None:
    await request.send(await _screen(request, game_id, "played", 0))


@route("line", harmless=True)
async def open_winning(request: Request, game_id: int) -> None:
    await request.send(await _screen(request, game_id, "winning", None))


@route("step", harmless=True)
async def step(request: Request, game_id: int, line: WhichMoves, made: int) -> None:
    await request.update(await _screen(request, game_id, line, made))


def watch_button(game: Game) -> Component:
    return button(say("Watch moves"), open_played.id(game.id))


def embed_of(game: Game, title: str, lines: Sequence[str], colour: int) -> discord.Embed:
    """A page about a finished game, with its player above and its number and title below."""
    embed = text.embed(title, filter(None, lines), colour)
    return embed.set_author(name=titles.player_of(game)).set_footer(text=titles.numbered(game))


def stepper(
    name: str,
    start: Position,
    moves: Sequence[Move],
    made: int,
    draw: Callable[[Position, int | None], str],
    to_step: Callable[[int], Action],
) -> tuple[str, list[str], list[list[Component]]]:
    """The title, lines and buttons of a line after `made` moves.

    `draw` pictures a position, with the gap that the next move goes to.
    """
    made = min(made, len(moves))
    position, said = reduce(play, moves[: max(made - 1, 0)], start), ""
    if made:
        said = narrate([(position, moves[made - 1])])
        position = play(position, moves[made - 1])
    coming = moves[made] if moves[made:] else None
    ahead = say("Next: {move}", move=instruction(position, coming)) if coming else say("The end.")

    def go(label: str, target: int) -> Component:
        return button(label, to_step(target), disabled=target == made)

    steps = [
        go("⏮️", 0),
        go(say("‹ Back"), max(made - 1, 0)),
        go(say("Step ›"), min(made + 1, len(moves))),
    ]
    leaps = [go("⏭️", len(moves))]
    if deals := [index + 1 for index, move in enumerate(moves) if move == DEAL]:
        leaps[:0] = [
            go(say("« Deal"), max((it for it in deals if it < made), default=0)),
            go(say("Deal »"), min((it for it in deals if it > made), default=len(moves))),
        ]
    title = f"{name} · {say('move {made} of {moves}', made=made, moves=len(moves))}"
    lines = [draw(position, marked_gap(position, coming)), said, f"**{ahead}**"]
    return title, lines, [steps, leaps] if deals else flow(*steps, *leaps)


async def _screen(request: Request, game_id: int, line: WhichMoves, made: int | None) -> Screen:
    """The replay after `made` moves or, for None, where the line leaves the game played."""
    game = await finished.reviewable(request.ctx, request.player, game_id)
    moves, parting = parse_moves(game.moves), 0
    if line == "winning" and game.outcome != "won":
        game = finished.analysable(await finished.revealed(request.ctx, request.player, game_id))
        found = await analysis.hindsight(request.ctx, request.player.id, game)
        if found is None:
            raise busy()
        if not found.line:
            raise Refusal("I know no way to win that game.")
        moves, parting = moves[: found.index] + found.line, found.index
    grid = await request.grid()
    title, lines, rows = stepper(
        say("How to win it") if line == "winning" else say("As it was played"),
        position_after(game, 0),
        moves,
        parting if made is None else made,
        lambda position, gap: board.picture(position, grid, gap),
        partial(step.id, game.id, line),
    )
    return Screen([embed_of(game, title, lines, GOLD if line == "winning" else FELT)], rows)

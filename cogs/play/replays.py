"""Stepping through a finished game, or through the moves that would have won it."""

from typing import Literal

import discord

from bot.engine.records import parse_moves, replay
from bot.engine.rules import DEAL, play
from bot.runtime.rate_limits import busy
from bot.sentences import Refusal
from bot.services.play import analysis, finished
from bot.ui.request import Request
from bot.ui.routes import route
from bot.ui.screen import FELT, GOLD, Screen, button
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
    made = parting if made is None else min(made, len(moves))
    position, said = (
        replay(game.seed, moves[: max(made - 1, 0)], game.variant),
        say("The opening four cards."),
    )
    if made:
        said = narrate([(position, moves[made - 1])])
        position = play(position, moves[made - 1])
    coming = moves[made] if moves[made:] else None
    ahead = say("Next: {move}", move=instruction(position, coming)) if coming else say("The end.")
    name = say("How to win it") if line == "winning" else say("Replay")
    picture = board.picture(position, await request.grid(), marked_gap(position, coming))
    embed = discord.Embed(
        title=f"{name} · {say('move {made} of {moves}', made=made, moves=len(moves))}",
        description=f"{picture}\n{said}\n**{ahead}**",
        colour=GOLD if line == "winning" else FELT,
    ).set_author(name=titles.player_of(game))
    embed.set_footer(text=titles.numbered(game))
    stops = [0, *(i + 1 for i, move in enumerate(moves) if move == DEAL), len(moves)]
    targets = {
        "⏮️": 0,
        say("‹ Back"): max(made - 1, 0),
        say("Step ›"): min(made + 1, len(moves)),
        "⏭️": len(moves),
        say("« Deal"): max((stop for stop in stops if stop < made), default=made),
        say("Deal »"): min((stop for stop in stops if stop > made), default=made),
    }
    start, back, on, end, deal_back, deal_on = (
        button(label, step.id(game.id, line, target), disabled=target == made)
        for label, target in targets.items()
    )
    return Screen([embed], [[start, back, on], [deal_back, deal_on, end]])

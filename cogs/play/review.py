"""Reviewing a finished game, and stepping through it or through a winning line."""

from typing import Literal

import discord

from bot.engine.coach import explain
from bot.engine.records import parse_moves, replay
from bot.engine.review import MissedDiscards, Mistake
from bot.engine.rules import DEAL, DEALS, Move, play
from bot.services.play import analysis, finished
from bot.services.play.analysis import Findings
from bot.services.play.starting import Wish
from bot.storage.games import Game
from bot.ui import text
from bot.ui.grid import Grid
from bot.ui.request import Declined, Request
from bot.ui.routes import route
from bot.ui.screen import BLUE, FELT, GOLD, SLATE, Screen, button
from bot.ui.words import FACES, say, say_count
from cogs.play import board, new_game
from cogs.play.narration import advise, because, narrate

WhichMoves = Literal["played", "winning"]
MESSAGE_LIMIT = 6000  # characters, over all the embeds of a message


@route("review")
async def show(request: Request, game_id: int) -> None:
    game = await finished.revealed(request.ctx, request.player, game_id)
    await request.think()
    found = await analysis.findings(request.ctx, request.player.id, game)
    for compact in (False, True):
        grid = await request.grid(compact=compact)
        embeds = [
            _skill(game, found),
            *(_mistake(game, mistake, grid) for mistake in found.skill.mistakes),
            _luck(game, found),
        ]
        if sum(map(len, embeds)) <= MESSAGE_LIMIT:
            break
    row = [button(say("Replay the game"), open_replay.id(game.id))]
    if found.luck.status == "won" and game.outcome != "won":
        row.append(button(say("Show the winning line"), open_winning_line.id(game.id), style=BLUE))
    await request.send(
        Screen(embeds, [[*row, button(say("Retry this deal"), new_game.start.id(Wish(game.seed)))]])
    )


@route("replay")
async def open_replay(request: Request, game_id: int) -> None:
    await request.send(await _step(request, game_id, "played", 0))


@route("line")
async def open_winning_line(request: Request, game_id: int) -> None:
    await request.send(await _step(request, game_id, "winning", 0))


@route("step")
async def step(request: Request, game_id: int, line: WhichMoves, made: int) -> None:
    await request.update(await _step(request, game_id, line, made))


async def _step(request: Request, game_id: int, line: WhichMoves, made: int) -> Screen:
    game = await finished.revealed(request.ctx, request.player, game_id)
    moves = parse_moves(game.moves)
    if line == "winning":
        moves = (await analysis.findings(request.ctx, request.player.id, game)).luck.moves
        if not moves:
            raise Declined(say("No winning line is known for that deal."))
    made = min(made, len(moves))
    position, said = replay(game.seed, moves[: max(made - 1, 0)]), say("The opening four cards.")
    if made:
        said = narrate([(position, moves[made - 1])])
        position = play(position, moves[made - 1])
    coming = (
        say("Next: {move}.", move=advise(position, moves[made]))
        if moves[made:]
        else say("The end.")
    )
    caption = f"{said}\n**{coming}**"
    name = say("A winning line") if line == "winning" else say("Replay")
    embed = discord.Embed(
        title=f"{name} · {say('move {made} of {moves}', made=made, moves=len(moves))}",
        description=f"{board.picture(position, await request.grid())}\n{caption}",
        colour=GOLD if line == "winning" else FELT,
    ).set_footer(text=f"{say('Game {game}', game=str(game.id))} · {text.tidy(game.player_name)}")
    stops = [0, *(i + 1 for i, move in enumerate(moves) if move == DEAL), len(moves)]
    targets = {
        say("Start"): 0,
        say("‹ Back"): max(made - 1, 0),
        say("Step ›"): min(made + 1, len(moves)),
        say("« Deal"): max((stop for stop in stops if stop < made), default=made),
        say("Deal »"): min((stop for stop in stops if stop > made), default=made),
        say("End"): len(moves),
    }
    buttons = [
        button(label, step.id(game.id, line, target), disabled=target == made)
        for label, target in targets.items()
    ]
    return Screen([embed], [buttons[:3], buttons[3:]])


def _skill(game: Game, found: Findings) -> discord.Embed:
    moves = parse_moves(game.moves)
    verdict = say(
        "**Skill.** No move was clearly worse than another, judged on the cards then in view."
    )
    if mistakes := len(found.skill.mistakes):
        verdict = say_count(
            "**Skill.** At {count} decision, another move was clearly better, "
            "judged on the cards then in view.",
            "**Skill.** At {count} decisions, another move was clearly better, "
            "judged on the cards then in view.",
            mistakes,
        )
    title = say("Review of game {game} · score {score}", game=str(game.id), score=game.score)
    embed = discord.Embed(title=title, description=verdict, colour=FELT)
    if found.skill.missed:
        lines = "\n".join(_missed(moves, missed) for missed in found.skill.missed)
        embed.add_field(name=say("Discards left behind"), value=lines[:1024], inline=False)
    return embed.set_author(name=text.tidy(game.player_name))


def _missed(moves: tuple[Move, ...], missed: MissedDiscards) -> str:
    cards = " ".join(FACES[card] for card in missed.cards)
    if missed.index == len(moves):
        return say("At the end: {cards}", cards=cards)
    deal = moves[: missed.index].count(DEAL) + 1
    return say("Before deal {deal}: {cards}", deal=deal, cards=cards)


def _mistake(game: Game, mistake: Mistake, grid: Grid) -> discord.Embed:
    moves = parse_moves(game.moves)
    position = replay(game.seed, moves[: mistake.index])
    title = say("Move {number}, at the opening", number=mistake.index + 1)
    if dealt := DEALS - position.deals_left:
        title = say("Move {number}, after deal {deal}", number=mistake.index + 1, deal=dealt)
    verdict = say(
        "Played: {played}.\n**Better: {better}.** {reason}\n"
        "On average that discards {gain} more cards.",
        played=advise(position, moves[mistake.index]),
        better=advise(position, mistake.better),
        reason=because(explain(position, mistake.better, is_last_round=not position.stock)),
        gain=f"{mistake.gain:.1f}",
    )
    description = f"{grid.draw(position.columns)}\n{text.SPACER}\n{verdict}"
    return discord.Embed(title=title, description=description, colour=GOLD)


def _luck(game: Game, found: Findings) -> discord.Embed:
    if game.outcome == "won":
        verdict = say("**Luck.** This deal could be won, and it was.")
    elif found.luck.status == "won":
        verdict = say("**Luck.** Someone who knew the order of the stock could have won this deal.")
    elif found.luck.status == "no-win":
        verdict = say(
            "**Luck.** Nobody could have won this deal, even knowing the stock. "
            "Every line was tried."
        )
    else:
        verdict = say("**Luck.** My search found no win, but it stopped before trying every line.")
    return discord.Embed(description=verdict, colour=SLATE)

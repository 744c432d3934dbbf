"""Reviewing a finished game, and stepping through it or through a winning line."""

import discord

from bot.engine.cards import face
from bot.engine.records import parse_moves, replay
from bot.engine.review import MissedDiscards, Mistake
from bot.engine.rules import DEAL, DEALS, Move, play
from bot.refusals import Refusal
from bot.services.play import analysis, starting
from bot.services.play.analysis import Findings
from bot.storage.games import Game
from bot.ui import text
from bot.ui.grid import Grid
from bot.ui.request import Request
from bot.ui.screen import BLUE, FELT, GOLD, SLATE, Screen, button
from cogs.play import board

PLAYED, WINNING = "played", "winning"
MESSAGE_LIMIT = 6000  # characters, over all the embeds of a message


async def review(request: Request, game_id: int) -> None:
    game = await starting.revealed(request.ctx, request.player, game_id)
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
    row = [button("Replay the game", "replay", game.id)]
    if found.luck.status == "won" and game.outcome != "won":
        row.append(button("Show the winning line", "line", game.id, style=BLUE))
    await request.send(Screen(embeds, [[*row, button("Retry this deal", "play", game.seed)]]))


async def open_replay(request: Request, game_id: int) -> None:
    await request.send(await _step(request, game_id, PLAYED, 0))


async def open_winning_line(request: Request, game_id: int) -> None:
    await request.send(await _step(request, game_id, WINNING, 0))


async def step(request: Request, game_id: int, line: str, made: int) -> None:
    await request.update(await _step(request, game_id, line, made))


async def _step(request: Request, game_id: int, line: str, made: int) -> Screen:
    game = await starting.revealed(request.ctx, request.player, game_id)
    moves = parse_moves(game.moves)
    if line == WINNING:
        moves = (await analysis.findings(request.ctx, request.player.id, game)).luck.moves
        if not moves:
            raise Refusal("No winning line is known for that deal.")
    made = min(made, len(moves))
    position, said = replay(game.seed, moves[: max(made - 1, 0)]), "The opening four cards."
    if made:
        said = board.narrate([(position, moves[made - 1])])
        position = play(position, moves[made - 1])
    coming = f"Next: {board.advise(position, moves[made])}." if moves[made:] else "The end."
    caption = text.suits(f"{said}\n**{coming}**")
    embed = discord.Embed(
        title=f"{'A winning line' if line == WINNING else 'Replay'} · move {made} of {len(moves)}",
        description=f"{board.picture(position, await request.grid())}\n{caption}",
        colour=GOLD if line == WINNING else FELT,
    ).set_footer(text=f"Game {game.id} · {text.tidy(game.player_name)}")
    stops = [0, *(i + 1 for i, move in enumerate(moves) if move == DEAL), len(moves)]
    targets = {
        "Start": 0,
        "‹ Back": max(made - 1, 0),
        "Step ›": min(made + 1, len(moves)),
        "« Deal": max((stop for stop in stops if stop < made), default=made),
        "Deal »": min((stop for stop in stops if stop > made), default=made),
        "End": len(moves),
    }
    buttons = [
        button(label, "step", game.id, line, target, disabled=target == made)
        for label, target in targets.items()
    ]
    return Screen([embed], [buttons[:3], buttons[3:]])


def _skill(game: Game, found: Findings) -> discord.Embed:
    moves = parse_moves(game.moves)
    verdict = "No move was clearly worse than another, judged on the cards then in view."
    if mistakes := len(found.skill.mistakes):
        verdict = (
            f"At {text.count(mistakes, 'decision')}, another move was clearly better, "
            "judged on the cards then in view."
        )
    embed = discord.Embed(
        title=f"Review of game {game.id} · score {game.score}",
        description=f"**Skill.** {verdict}",
        colour=FELT,
    ).set_author(name=text.tidy(game.player_name))
    if found.skill.missed:
        lines = [_missed(moves, missed) for missed in found.skill.missed]
        embed.add_field(name="Discards left behind", value="\n".join(lines)[:1024], inline=False)
    return embed


def _missed(moves: tuple[Move, ...], missed: MissedDiscards) -> str:
    when = f"Before deal {moves[: missed.index].count(DEAL) + 1}"
    cards = text.suits(" ".join(map(face, missed.cards)))
    return f"{when if missed.index < len(moves) else 'At the end'}: {cards}"


def _mistake(game: Game, mistake: Mistake, grid: Grid) -> discord.Embed:
    moves = parse_moves(game.moves)
    position = replay(game.seed, moves[: mistake.index])
    dealt = DEALS - position.deals_left
    return discord.Embed(
        title=f"Move {mistake.index + 1}, {f'after deal {dealt}' if dealt else 'at the opening'}",
        description=f"{grid.draw(position.columns)}\n{text.SPACER}\n"
        + text.suits(
            f"Played: {board.advise(position, moves[mistake.index])}.\n"
            f"**Better: {board.advise(position, mistake.better)}.** {mistake.reason}\n"
            f"On average that discards {mistake.gain:.1f} more cards."
        ),
        colour=GOLD,
    )


def _luck(game: Game, found: Findings) -> discord.Embed:
    verdict = {
        "won": "Someone who knew the order of the stock could have won this deal.",
        "no-win": "Nobody could have won this deal, even knowing the stock. Every line was tried.",
        "unknown": "My search found no win, but it stopped before trying every line.",
    }[found.luck.status]
    if game.outcome == "won":
        verdict = "This deal could be won, and it was."
    return discord.Embed(description=f"**Luck.** {verdict}", colour=SLATE)

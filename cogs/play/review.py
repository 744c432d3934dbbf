"""Reviewing a finished game: its luck and its choices, and then what hindsight adds."""

import discord

from bot.engine.account import Account, Choice
from bot.engine.hindsight import Hindsight
from bot.engine.records import parse_moves, replay
from bot.engine.rules import Move, Position
from bot.services.play import analysis, finished
from bot.services.play.game_request import GameRequest
from bot.storage.games import Game
from bot.storage.results.accounts import Figures
from bot.ui import text
from bot.ui.grid import Grid
from bot.ui.request import Request
from bot.ui.screen import BLUE, FELT, GOLD, GREEN, SLATE, Component, Screen, button, flow
from bot.ui.wording import titles
from bot.ui.wording.advice import because
from bot.ui.wording.narration import deed, instruction, marked_gap, stage
from bot.ui.words import decimal, say
from cogs import routes
from cogs.play import luck, replays

MOST_CHOICES = 3
WORTH_SHOWING = 0.1  # cards, for any but the costliest choice
_NUMBERS = "①②③"


@routes.play.review.handler
async def show(request: Request, game_id: int) -> None:
    """While others can still play the deal, its own player sees only their own choices."""
    ctx, player = request.ctx, request.player
    game = finished.analysable(await finished.reviewable(ctx, player, game_id))
    await request.think()
    account = await analysis.choices(ctx, player.id, game)
    hindsight = await analysis.hindsight(ctx, player.id, game) if _has_hindsight(game) else None
    screen = _screen(game, account, hindsight, await request.grid())
    if not screen.fits:
        screen = _screen(game, account, hindsight, await request.grid(compact=True))
    if not screen.fits:
        screen = _screen(game, account, hindsight, request.art.grid(False, compact=True))
    await request.send(screen)


def study_buttons(game: Game, figures: Figures | None = None) -> list[Component]:
    """The ways to learn from a game, Review first. Those that need the stock wait for the close."""
    found = [button(say("Review"), routes.play.review.id(game.id))] * game.rules.has_account
    found.append(button(say("Replay"), replays.open_played.id(game.id)))
    if not game.sealed:
        found.append(
            button(say("Retry"), routes.play.start.id(GameRequest(game.seed, variant=game.variant)))
        )
    if figures and figures.has_puzzle and not game.sealed:
        puzzle = routes.puzzles.from_game.id(game.id)
        found.append(button(say("🧩 Win this ending"), puzzle, style=GREEN))
    return found


def _screen(game: Game, account: Account, hindsight: Hindsight | None, grid: Grid) -> Screen:
    worst = sorted(account.choices, key=lambda choice: -choice.lost)[:MOST_CHOICES]
    worst[1:] = [choice for choice in worst[1:] if choice.lost >= WORTH_SHOWING]
    embeds, retries, others = [_overview(game, account)], [], study_buttons(game)[1:]
    for number, choice in zip(_NUMBERS, worst, strict=False):
        embeds.append(_choice(game, number, choice, grid))
        again = routes.play.start.id(GameRequest(position=(game.id, choice.index)))
        retries.append(button(say("Try {number}", number=number), again, style=BLUE))
    if _has_hindsight(game):
        embeds.append(_hindsight(game, hindsight, grid))
        if hindsight and hindsight.line:
            others.insert(0, button(say("Winning line"), replays.open_winning.id(game.id)))
    if game.sealed:
        retries = []
        embeds[-1].set_footer(text=say("Hindsight and retries open when the contest closes."))
    return Screen(embeds, [*flow(*retries), *flow(*others)])


def _has_hindsight(game: Game) -> bool:
    return not game.sealed and game.outcome != "won"


def _overview(game: Game, account: Account) -> discord.Embed:
    usual = say(
        "Good play averages {expected} on a shuffle. This game scored **{score}**.",
        expected=decimal(account.expected),
        score=game.score,
    )
    lines = [luck.chart(account), text.SPACER, usual, luck.summary(account, game)]
    title = say("Review of game {game}", game=str(game.id))
    embed = discord.Embed(title=title, description="\n".join(lines), colour=FELT)
    return embed.set_author(name=titles.player_of(game))


def _choice(game: Game, number: str, choice: Choice, grid: Grid) -> discord.Embed:
    position, played = position_at(game, choice.index)
    better = say("**Better: {move}**", move=instruction(position, choice.better))
    lines = [
        grid.draw(position.columns, marked_gap(position, choice.better)),
        text.SPACER,
        deed(position, played),
        f"{better} {because(choice.why)}",
    ]
    title = f"{number} {stage(position)} · {say('cost {cards}', cards=luck.cost(choice.lost))}"
    return discord.Embed(title=title, description="\n".join(lines), colour=GOLD)


def _hindsight(game: Game, found: Hindsight | None, grid: Grid) -> discord.Embed:
    embed = discord.Embed(title=say("🔮 Hindsight, knowing the stock"), colour=SLATE)
    if found is None:
        embed.description = say("I couldn't search just now. Press Review again in a minute.")
    elif found.status == "no-win":
        embed.description = say("Nobody could have won this deal. Every line was tried.")
    elif not found.line:
        embed.description = say("My search stopped before it found a win or ruled one out.")
    else:
        position, played = position_at(game, found.index)
        verdict = say("This is the latest position from which I found a win.")
        if found.proved:
            verdict = say("This was the last position from which a win was still possible.")
        way = say("**The way to win: {move}**", move=instruction(position, found.line[0]))
        lines = [
            grid.draw(position.columns, marked_gap(position, found.line[0])),
            text.SPACER,
            f"{stage(position)}. {verdict}",
            deed(position, played),
            way,
        ]
        embed.description = "\n".join(lines)
    return embed


def position_at(game: Game, made: int) -> tuple[Position, Move | None]:
    """The position after that many moves, and the move that came next."""
    moves = parse_moves(game.moves)
    return replay(game.seed, moves[:made]), next(iter(moves[made:]), None)

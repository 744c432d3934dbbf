"""Lists of finished games, and /verify."""

import discord

from bot.engine import records
from bot.engine.seeds import fingerprint
from bot.refusals import Refusal
from bot.services.contests import lifecycle
from bot.services.play import finishing, starting
from bot.services.play.presses import MOST_MOVES
from bot.services.results import leaderboards
from bot.storage.games import Game
from bot.ui import text
from bot.ui.request import Request
from bot.ui.screen import BLUE, FELT, SLATE, Screen, button, menu, pager
from cogs.contests import standings
from cogs.play import board, ending

_PROMPT = "Review or replay a game"


async def show(request: Request) -> None:
    await request.send(await _history(request, 0))


async def turn_page(request: Request, number: int) -> None:
    await request.update(await _history(request, number))


async def games_of(request: Request, contest_id: int, number: int) -> None:
    contest = await lifecycle.current(request.ctx, request.player.server_id, contest_id)
    found, more = await leaderboards.games_of(request.ctx, contest, number)
    if not found:
        raise Refusal("There are no games to show.")
    deals = [f"game {game.deal} · " if contest.deals > 1 else "" for game in found]
    lines = [
        f"`{game.id}` {text.plain(game.player_name)} · {deal}{_result(game)}"
        for game, deal in zip(found, deals, strict=True)
    ]
    options = [
        (game.id, f"{text.tidy(game.player_name)} · {deal}{game.score}")
        for game, deal in zip(found, deals, strict=True)
    ]
    title = f"{standings.title(contest)}: games"
    await request.replace_if_private(
        Screen(
            [discord.Embed(title=title, description="\n".join(lines), colour=FELT)],
            [[menu(_PROMPT, options, "verify")], pager(number, not more, "games", contest_id)],
        )
    )


async def verify(request: Request, game_id: int | None, record: str | None = None) -> None:
    if (game_id is None) == (record is None):
        raise Refusal("Give either a `game` number, from a board's footer, or a `record`.")
    await request.send(
        _pasted(record or "") if game_id is None else await _stored(request, game_id)
    )


async def _history(request: Request, number: int) -> Screen:
    found, more = await leaderboards.history(request.ctx, request.player, number)
    if not found:
        row = [button("Play", "play", "classic", style=BLUE)]
        return Screen(content="You have no finished games here yet.", rows=[row])
    lines = [
        f"`{game.id}` {_result(game)} · {board.title(game)} · {text.moment(game.ended_at or 0)}"
        + " · 🔒 until it closes" * game.sealed
        for game in found
    ]
    options = [(game.id, f"Game {game.id} · {game.kind} · {game.score}") for game in found]
    return Screen(
        [discord.Embed(title="Your games", description="\n".join(lines), colour=FELT)],
        [[menu(_PROMPT, options, "verify")], pager(number, not more, "history")],
    )


def _result(game: Game) -> str:
    mark = {"won": " 🏆", "over": ""}.get(game.outcome or "", f" ({ending.outcome(game)})")
    return f"**{game.score}**{mark}"


async def _stored(request: Request, game_id: int) -> Screen:
    game = await starting.revealed(request.ctx, request.player, game_id)
    verdict = f"✅ Verified: the record replays to a score of **{game.score}**, "
    verdict += f"{ending.outcome(game)}."
    if problem := finishing.disagreement(game):
        verdict = f"❌ This game does not verify: it is {problem}."
    screen = _proof(f"Game {game.id} · {board.title(game)}", verdict, game.record)
    screen.embeds[0].set_author(name=text.tidy(game.player_name))
    row = [] if problem else ending.study_buttons(game)
    if game.contest_id:
        row.append(button("Standings", "see", game.contest_id))
    return screen._replace(rows=[row])


def _pasted(record: str) -> Screen:
    if len(record.split()) > MOST_MOVES + 1:
        raise Refusal(f"A record has at most {MOST_MOVES:,} moves.")
    verdict = records.verify(record)
    if not verdict.seed:
        raise Refusal(verdict.explanation)
    said = {
        "won": f"✅ Won, with a score of **{verdict.number}**.",
        "over": f"✅ Played to its end, with a score of **{verdict.number}**.",
        "unfinished": f"✅ Legal but unfinished, with a score of **{verdict.number}**.",
        "illegal": f"❌ Move **{verdict.number}** is illegal. {verdict.explanation} "
        "The record below stops before it.",
    }[verdict.status]
    screen = _proof("Pasted record", said, records.format_record(verdict.seed, verdict.moves))
    return screen._replace(rows=[[button("Play this deal", "play", verdict.seed)]])


def _proof(title: str, verdict: str, record: str) -> Screen:
    seed = record.split()[0]
    fits = len(record) <= ending.LONGEST_RECORD
    embed = discord.Embed(title=title, description=verdict, colour=SLATE)
    embed.add_field(name="Seed", value=f"`{seed}`", inline=False)
    embed.add_field(name="Fingerprint", value=f"`{fingerprint(seed)}`", inline=False)
    embed.add_field(name="Record", value=f"`{record}`" if fits else "In the file.", inline=False)
    return Screen([embed], file=None if fits else ("record.txt", f"{record}\n".encode()))

"""Lists of finished games, and /verify."""

import discord

from bot.engine import records
from bot.engine.seeds import fingerprint
from bot.services import contests, games, rankings, results
from bot.services.errors import Refusal
from bot.services.presses import MOST_MOVES
from bot.storage.games import Game
from bot.ui import board, contest_screens, ending, text
from bot.ui.exchange import Exchange
from bot.ui.screen import BLUE, FELT, SLATE, Screen, button, menu, pager

_PROMPT = "Review or replay a game"


async def show(ex: Exchange) -> None:
    await ex.send(await _history(ex, 0))


async def turn_page(ex: Exchange, number: int) -> None:
    await ex.update(await _history(ex, number))


async def games_of(ex: Exchange, contest_id: int, number: int) -> None:
    contest = await contests.current(ex.ctx, ex.player.server_id, contest_id)
    found, more = await rankings.games_of(ex.ctx, contest, number)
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
    title = f"{contest_screens.title(contest)}: games"
    await ex.replace_if_private(
        Screen(
            [discord.Embed(title=title, description="\n".join(lines), colour=FELT)],
            [[menu(_PROMPT, options, "verify")], pager(number, not more, "games", contest_id)],
        )
    )


async def verify(ex: Exchange, game_id: int | None, record: str | None = None) -> None:
    if (game_id is None) == (record is None):
        raise Refusal("Give either a `game` number, from a board's footer, or a `record`.")
    await ex.send(_pasted(record or "") if game_id is None else await _stored(ex, game_id))


async def _history(ex: Exchange, number: int) -> Screen:
    found, more = await rankings.history(ex.ctx, ex.player, number)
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


async def _stored(ex: Exchange, game_id: int) -> Screen:
    game = await games.revealed(ex.ctx, ex.player, game_id)
    verdict = f"✅ Verified: the record replays to a score of **{game.score}**, "
    verdict += f"{ending.outcome(game)}."
    if problem := results.disagreement(game):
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

"""Lists of finished games, and /verify."""

from functools import partial

import discord

from bot.engine import records
from bot.engine.seeds import fingerprint
from bot.services.contests import lifecycle
from bot.services.play import finished, finishing
from bot.services.play.presses import MOST_MOVES
from bot.services.play.starting import Wish
from bot.services.results import leaderboards
from bot.storage.games import Game
from bot.ui import text, titles
from bot.ui.request import Declined, Request
from bot.ui.routes import PageNumber, route
from bot.ui.screen import FELT, SLATE, Screen, button, menu, pager
from bot.ui.words import marked, moment, say
from cogs.contests import entering
from cogs.play import ending, new_game
from cogs.play.narration import because

_PROMPT = marked("Review or replay a game")


async def show(request: Request) -> None:
    await request.send(await _history(request, 0))


@route("history")
async def turn_page(request: Request, number: PageNumber) -> None:
    await request.update(await _history(request, number))


@route("games")
async def games_of(request: Request, contest_id: int, number: PageNumber) -> None:
    contest = await lifecycle.current(request.ctx, request.player.server_id, contest_id)
    found, more = await leaderboards.games_of(request.ctx, contest, number)
    if not found:
        raise Declined(say("There are no games to show."))
    deals = [
        f"{say('game {number}', number=game.deal)} · " if contest.deals > 1 else ""
        for game in found
    ]
    lines = [
        f"`{game.id}` {text.plain(game.player_name)} · {deal}{_result(game)}"
        for game, deal in zip(found, deals, strict=True)
    ]
    options = [
        (f"{text.tidy(game.player_name)} · {deal}{game.score}", verify_game.id(game.id))
        for game, deal in zip(found, deals, strict=True)
    ]
    title = say("{contest}: games", contest=titles.of_contest(contest))
    await request.replace_if_private(
        Screen(
            [discord.Embed(title=title, description="\n".join(lines), colour=FELT)],
            [
                [menu(say(_PROMPT), options)],
                pager(number, not more, partial(games_of.id, contest_id)),
            ],
        )
    )


@route("verify")
async def verify_game(request: Request, game_id: int) -> None:
    await request.send(await _stored(request, game_id))


async def verify(request: Request, game_id: int | None, record: str | None = None) -> None:
    if (game_id is None) == (record is None):
        raise Declined(say("Give either a `game` number, from a board's footer, or a `record`."))
    await request.send(
        _pasted(record or "") if game_id is None else await _stored(request, game_id)
    )


async def _history(request: Request, number: int) -> Screen:
    found, more = await leaderboards.history(request.ctx, request.player, number)
    if not found:
        row = [new_game.play_button()]
        return Screen(content=say("You have no finished games here yet."), rows=[row])
    lines = [
        f"`{game.id}` {_result(game)} · {titles.of_game(game)} · {moment(game.ended_at or 0)}"
        + f" · {say('🔒 until it closes')}" * game.sealed
        for game in found
    ]
    options = [
        (
            f"{_number(game)} · {titles.of_game(game, markdown=False)} · {game.score}",
            verify_game.id(game.id),
        )
        for game in found
    ]
    return Screen(
        [discord.Embed(title=say("Your games"), description="\n".join(lines), colour=FELT)],
        [[menu(say(_PROMPT), options)], pager(number, not more, turn_page.id)],
    )


def _number(game: Game) -> str:
    return say("Game {game}", game=str(game.id))


def _result(game: Game) -> str:
    mark = {"won": " 🏆", "over": ""}.get(game.outcome or "", f" ({ending.outcome(game)})")
    return f"**{game.score}**{mark}"


async def _stored(request: Request, game_id: int) -> Screen:
    game = await finished.revealed(request.ctx, request.player, game_id)
    verdict = say(
        "✅ Verified: the record replays to a score of **{score}**, {outcome}.",
        score=game.score,
        outcome=ending.outcome(game),
    )
    if problem := finishing.disagreement(game):
        verdict = say("❌ This game does not verify: its record does not give its stored result.")
    screen = _proof(f"{_number(game)} · {titles.of_game(game)}", verdict, game.record)
    screen.embeds[0].set_author(name=text.tidy(game.player_name))
    row = [] if problem else ending.study_buttons(game)
    if game.contest_id:
        row.append(button(say("Standings"), entering.see.id(game.contest_id)))
    return screen._replace(rows=[row])


def _pasted(record: str) -> Screen:
    if len(record.split()) > MOST_MOVES + 1:
        raise Declined(say("A record has at most {most} moves.", most=MOST_MOVES))
    verdict = records.verify(record)
    if not verdict.seed:
        raise Declined(say("A record starts with its seed. {reason}", reason=because(verdict.why)))
    message = {
        "won": marked("✅ Won, with a score of **{number}**."),
        "over": marked("✅ Played to its end, with a score of **{number}**."),
        "unfinished": marked("✅ Legal but unfinished, with a score of **{number}**."),
        "illegal": marked(
            "❌ Move **{number}** is illegal. {reason} The record below stops before it."
        ),
    }[verdict.status]
    said = say(message, number=verdict.number, reason=verdict.why and because(verdict.why))
    screen = _proof(say("Pasted record"), said, records.format_record(verdict.seed, verdict.moves))
    return screen._replace(
        rows=[[button(say("Play this deal"), new_game.start.id(Wish(verdict.seed)))]]
    )


def _proof(title: str, verdict: str, record: str) -> Screen:
    seed = record.split()[0]
    fits = len(record) <= ending.LONGEST_RECORD
    embed = discord.Embed(title=title, description=verdict, colour=SLATE)
    embed.add_field(name=say("Seed"), value=f"`{seed}`", inline=False)
    embed.add_field(name=say("Fingerprint"), value=f"`{fingerprint(seed)}`", inline=False)
    embed.add_field(
        name=say("Record"), value=f"`{record}`" if fits else say("In the file."), inline=False
    )
    return Screen([embed], file=None if fits else ("record.txt", f"{record}\n".encode()))

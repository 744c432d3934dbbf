"""Proof that a shuffle was fixed beforehand and a score is true, and /verify."""

import discord

from bot.engine import records
from bot.engine.seeds import fingerprint, is_secret
from bot.parsing.deals import parse_record
from bot.sentences import Refusal, marked, moment
from bot.services.play import finished, finishing
from bot.services.play.game_request import GameRequest
from bot.services.play.presses import MOST_MOVES
from bot.storage.games import Game
from bot.ui.request import Request
from bot.ui.screen import SLATE, Component, Screen, button, flow
from bot.ui.words import current_language, say, say_sentence
from cogs import routes
from cogs.play import replays, review

LONGEST_RECORD = 300  # characters. A longer one would not fit a phone, and comes as a file

_VERDICTS = {
    "won": marked("✅ Won, with a score of **{number}**."),
    "over": marked("✅ Played to its end, with a score of **{number}**."),
    "unfinished": marked("✅ Legal but unfinished, with a score of **{number}**."),
    "illegal": marked(
        "❌ Move **{number}** is illegal. {reason} The record below stops before it."
    ),
}


@routes.game_proof.handler
async def of_game(request: Request, game_id: int) -> None:
    game = await finished.any_game(request.ctx, request.player, game_id)
    await request.send(_sealed(game) if game.sealed else _stored(game))


async def verify(request: Request, game_id: int | None, record: str | None) -> None:
    if game_id is not None and record is None:
        await request.send(_stored(await finished.revealed(request.ctx, request.player, game_id)))
    elif record is not None and game_id is None:
        await request.send(await _pasted(request, parse_record(record, current_language())))
    else:
        raise Refusal("Give either a `game` number, from a board's footer, or a `record`.")


def _sealed(game: Game) -> Screen:
    opens = say("The seed and the record open when the game ends.")
    if game.deadline:
        opens = say(
            "The seed and the record open at the close, {when} at the latest.",
            when=moment(game.deadline),
        )
    proves = say(
        "This fingerprint is the SHA-256 of the seed that fixed every card before the first move, "
        "so the shuffle cannot be changed unnoticed."
    )
    embed = replays.embed_of(game, say("Proof"), [f"{proves} {opens}"], SLATE)
    embed.add_field(name=say("Fingerprint"), value=f"`{fingerprint(game.seed)}`", inline=False)
    return Screen([embed])


def _stored(game: Game) -> Screen:
    verdict = say("❌ This game does not verify: its record does not give its stored result.")
    rows = []
    if not finishing.replay_mismatch(game):
        verdict = say(
            "✅ Verified: the record replays to a score of **{score}**.", score=game.score
        )
        if is_secret(game.seed):
            verdict += " " + say("The seed at its start has the fingerprint that was promised.")
        rows = flow(*review.study_buttons(game))
    return _opened(replays.embed_of(game, "", [verdict], SLATE), game.seed, game.record, rows)


async def _pasted(request: Request, record: str) -> Screen:
    """The verdict on a pasted record. Only a stored game's proves that it was played."""
    if len(record.split()) > MOST_MOVES + 1:
        raise Refusal("A record has at most {most} moves.", most=MOST_MOVES)
    verdict = records.verify(record)
    reason = say_sentence(verdict.why) if verdict.why else ""
    if not verdict.seed:
        raise Refusal("A record starts with its seed. {reason}", reason=reason)
    said = say(_VERDICTS[verdict.status], number=verdict.number, reason=reason)
    legal = records.format_record(verdict.seed, verdict.moves, verdict.variant)
    if verdict.status != "illegal":
        if game := await finished.with_record(request.ctx, request.player, verdict):
            return _stored(game)
        said += f" {say('That shows only that the moves are legal, not that anyone played them.')}"
    play = button(
        say("Play this shuffle"),
        routes.start_game.id(GameRequest(verdict.seed, variant=verdict.variant)),
    )
    embed = discord.Embed(title=say("Pasted record"), description=said, colour=SLATE)
    return _opened(embed, verdict.seed, legal, [[play]])


def _opened(embed: discord.Embed, seed: str, record: str, rows: list[list[Component]]) -> Screen:
    """The screen of a verdict, with the fingerprint and the record, which begins with the seed."""
    if is_secret(seed):
        embed.add_field(name=say("Fingerprint"), value=f"`{fingerprint(seed)}`", inline=False)
    if len(record) > LONGEST_RECORD:
        return Screen([embed], rows, files=[("record.txt", f"{record}\n".encode())])
    return Screen([embed.add_field(name=say("Record"), value=record, inline=False)], rows)

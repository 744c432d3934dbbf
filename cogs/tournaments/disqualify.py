"""An organiser's menu of entrants, from which one is disqualified or reinstated."""

from functools import partial

import discord

from bot.sentences import moment
from bot.services.tournaments import disqualifying
from bot.storage import disqualifications
from bot.storage.contests import Contest
from bot.storage.disqualifications import TournamentEntry
from bot.ui import forms, text
from bot.ui.request import Request
from bot.ui.routes import PageNumber, route
from bot.ui.screen import GREEN, RED, SLATE, Screen, button, flow, menu, pager, picker
from bot.ui.wording import titles
from bot.ui.words import ordinal, say
from cogs import routes
from cogs.tournaments.tournament import managed

PAGE_SIZE = 25  # a menu's most


@routes.entrants.handler
async def list_entrants(request: Request, contest_id: int, number: PageNumber) -> None:
    contest, db = await managed(request, contest_id), request.ctx.db.reader
    found = await disqualifications.entrants(db, contest, PAGE_SIZE + 1, number * PAGE_SIZE)
    shown = found[:PAGE_SIZE]
    twins = await _same_moves(request, contest, shown)
    lines = [say("Pick an entrant to disqualify, or one marked 🚫 to reinstate.")]
    if twins:
        lines.append(_same_moves_note())
    options = [(_label(it, twins), show.id(contest_id, it.player_id)) for it in shown]
    rows = [[menu(say("Entrants"), options)]] if options else []
    to_page = partial(routes.entrants.id, contest_id)
    if turning := pager(number, len(found) <= PAGE_SIZE, to_page):
        search = picker(say("Or find a member"), "user", find.id(contest_id, 0), None)
        rows += [[search], turning]
    rows.append([button(say("‹ Back"), routes.manage.id(contest_id))])
    await request.replace_if_private(Screen([_embed(contest, lines)], rows))


@route("entrant", harmless=True)
async def show(request: Request, contest_id: int, player_id: int) -> None:
    await _show(request, contest_id, player_id)


@route("find-entrant", harmless=True)
async def find(request: Request, contest_id: int, player_id: int) -> None:
    await _show(request, contest_id, player_id)


@route("disqualify")
async def disqualify(request: Request, contest_id: int, player_id: int) -> None:
    contest = await managed(request, contest_id)
    entrant = await disqualifying.entrant(request.ctx.db.reader, contest, player_id)
    reason = forms.Field(
        "reason",
        say("Reason"),
        note=say("The player and the other organisers will see it."),
        longest=disqualifying.LONGEST_REASON,
    )
    title = say("Disqualify {name}", name=text.tidy(entrant.name))
    if answers := await forms.ask(request, title, reason):
        await _decide(request, contest_id, player_id, answers.values["reason"])


@route("reinstate")
async def reinstate(request: Request, contest_id: int, player_id: int) -> None:
    await managed(request, contest_id)
    await _decide(request, contest_id, player_id, None)


async def _decide(request: Request, contest_id: int, player_id: int, reason: str | None) -> None:
    if await disqualifying.decide(request.ctx, request.player, contest_id, player_id, reason):
        news = say("Disqualified. The standings and posts follow.")
        if reason is None:
            news = say("Reinstated. The standings and posts follow.")
    else:
        news = say("That had been done already, so nothing was changed.")
    request.wake_outbox()
    await _show(request, contest_id, player_id, news)


async def _show(request: Request, contest_id: int, player_id: int, news: str | None = None) -> None:
    contest = await managed(request, contest_id)
    entrant = await disqualifying.entrant(request.ctx.db.reader, contest, player_id)
    lines = [" · ".join([f"**{text.plain(entrant.name)}**", *_result(entrant)])]
    if twin := (await _same_moves(request, contest, [entrant])).get(player_id):
        lines += [say("👯 same moves as {name}", name=text.plain(twin)), _same_moves_note()]
    if entrant.disqualified_at is None:
        action = button(say("Disqualify"), disqualify.id(contest_id, player_id), style=RED)
    else:
        action = button(say("Reinstate"), reinstate.id(contest_id, player_id), style=GREEN)
        struck = say(
            "🚫 Disqualified by {organiser}, {when}: {reason}",
            organiser=text.plain(entrant.organiser or ""),
            when=moment(entrant.disqualified_at, "f"),
            reason=text.plain(entrant.reason),
        )
        lines.append(struck)
    back = button(say("‹ Back"), routes.entrants.id(contest_id, 0))
    await request.replace_if_private(Screen([_embed(contest, lines)], flow(back, action), news))


async def _same_moves(
    request: Request, contest: Contest, shown: list[TournamentEntry]
) -> dict[int, str]:
    if contest.is_live:  # moves are secret until the close
        return {}
    return await disqualifications.same_moves(request.ctx.db.reader, contest, shown)


def _same_moves_note() -> str:
    return say("👯 marks identical moves. That alone proves nothing: honest players can match.")


def _label(entrant: TournamentEntry, twins: dict[int, str]) -> str:
    mark = "" if entrant.disqualified_at is None else "🚫 "
    parts = [f"{mark}{text.clip(text.tidy(entrant.name), 32)}", *_result(entrant)]
    if twin := twins.get(entrant.player_id):
        parts.append(say("👯 same moves as {name}", name=text.tidy(twin)))
    return " · ".join(parts)


def _result(entrant: TournamentEntry) -> list[str]:
    return [ordinal(entrant.place), str(entrant.score)] if entrant.place else [str(entrant.score)]


def _embed(contest: Contest, lines: list[str]) -> discord.Embed:
    title = titles.of_contest(contest)
    return text.embed(title, lines, SLATE)

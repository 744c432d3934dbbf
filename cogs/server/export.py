"""/server export."""

import re
from datetime import date

from discord.app_commands import Choice

from bot.runtime import rate_limits
from bot.services.context import Context
from bot.services.server import spreadsheet
from bot.services.tournaments import tournaments
from bot.storage.contests import Contest
from bot.ui import files, permissions
from bot.ui.request import Declined, Request
from bot.ui.screen import Screen
from bot.ui.wording import titles
from bot.ui.wording.readings import Choices
from bot.ui.words import month_name, say


async def command(request: Request, season: str | None, tournament: str | None) -> None:
    permissions.require(request)
    ctx, server_id = request.ctx, request.player.server_id
    which: Contest | str = ""
    if season and tournament:
        raise Declined(say("Choose a `season` or a `tournament`, not both."))
    if season:
        found = [c.value for c in await seasons(ctx, server_id, season)]
        if len(found) != 1:
            raise Declined(say("Pick one season from the list, or write its month as `2027-01`."))
        which = found[0]
    if tournament:
        which = await tournaments.named(ctx, server_id, tournament, _name)
        if which.state != "closed":
            raise Declined(say("Only a tournament that has closed has results."))
    ctx.rate_limit.spend(request.player.id, rate_limits.EXPORT)
    await request.think()
    async with ctx.exporting:
        file = await files.packed("results.csv", spreadsheet.rows(ctx, server_id, which, _name))
    if len(file[1]) > request.interaction.filesize_limit:
        raise Declined(say("That is too much for one upload. Export one season at a time."))
    content = say("Here are the results: a row for each player in each closed contest.")
    await request.send(Screen(content=content, file=file))


async def seasons(ctx: Context, server_id: int, typed: str) -> Choices:
    words = re.findall(r"[\w-]+", typed.casefold())
    choices = [
        Choice(name=month_name(date.fromisoformat(f"{month}-01")), value=month)
        for month in await spreadsheet.months(ctx, server_id)
    ]
    return [c for c in choices if all(word in f"{c.name} {c.value}".casefold() for word in words)]


def _name(contest: Contest) -> str:
    return titles.of_contest(contest, markdown=False)

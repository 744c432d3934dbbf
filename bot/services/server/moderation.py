"""Hiding players from a server's leaderboards and posts."""

from bot.services import calendar
from bot.services.context import Context, Player
from bot.storage import members
from bot.storage.results import rankings
from bot.storage.sending import messages, outbox


async def set_hidden(ctx: Context, moderator: Player, member: Player, hidden: bool) -> None:
    """Hiding someone again keeps who hid them first, and when."""
    async with ctx.db.transaction() as tx:
        if hidden and not (await members.find(tx, member.server_id, member.id)).hidden:
            await members.remember(tx, member.server_id, member.id, member.name)
            await members.remember(tx, member.server_id, moderator.id, moderator.name)
            await members.hide(tx, member.server_id, member.id, moderator.id, ctx.now())
        await messages.redraw_naming(tx, member.id, member.server_id, ctx.now())
        await outbox.queue_role_sync(tx, member.server_id, ctx.now())
        if not hidden:
            await members.unhide(tx, member.server_id, member.id)
            await members.forget_if_nameless(tx, member.server_id, member.id)
    ctx.names_removed += 1


async def is_hidden(ctx: Context, player: Player) -> bool:
    return bool((await members.find(ctx.db.reader, player.server_id, player.id)).hidden)


async def leads_season(ctx: Context, player: Player) -> bool:
    db = ctx.db.reader
    today = await ctx.today(player.server_id)
    season = rankings.season(calendar.month_of(today.date))
    own = (await rankings.page(db, season, player.server_id, 0, player.id)).own
    return bool(own and own.place == 1 and own.score)

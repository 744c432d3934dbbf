"""Roles for the season's champion and for long streaks: who should hold them, and who does."""

from typing import NamedTuple

from bot.services import calendar
from bot.services.context import Context
from bot.services.streaks import LONG_STREAK
from bot.storage import members, servers
from bot.storage.results import season_points, streak_days
from bot.storage.sending import grants, outbox
from bot.storage.sending.grants import Grant, Holding, State
from bot.storage.sending.outbox import Item
from bot.storage.servers import Problem


class RoleChanges(NamedTuple):
    to_give: dict[Holding, Grant | None]  # or to look up again, in case they have rejoined
    to_take: dict[Holding, State]
    role_ids: set[int]
    today: int


async def pending_changes(ctx: Context, server_id: int) -> RoleChanges:
    """The reward roles to give and to take, so that holders match results."""
    db = ctx.db.reader
    server, wanted = await servers.find(db, server_id), set[Holding]()
    today = calendar.day_at(server, ctx.now()).number
    if role_id := server.champion_role_id:
        month = await season_points.latest_closed(db, server_id)
        best = await season_points.champions(db, server_id, month)
        wanted |= {(player_id, role_id) for player_id, _, _ in best}
    if role_id := server.streak_role_id:
        regulars = await streak_days.at_least(db, server_id, LONG_STREAK, today)
        wanted |= {(player_id, role_id) for player_id in regulars}
    held = await grants.of_server(db, server_id)
    chosen = {role for role in (server.champion_role_id, server.streak_role_id) if role}
    may_give = sorted(it for it in wanted if it[1] in server.confirmed_role_ids)
    return RoleChanges(
        {it: held.get(it) for it in may_give if _is_due(held.get(it), today)},
        {it: grant.state for it, grant in held.items() if it not in wanted},
        chosen | {role for _, role in held},
        today,
    )


def _is_due(grant: Grant | None, today: int) -> bool:
    """Whether to look the holder up: once a day, as Discord does not say who rejoins."""
    if grant is None or grant.state == "giving":
        return True
    return grant.state != "removed" and grant.checked_on != today


async def record(ctx: Context, server_id: int, holding: Holding, grant: Grant | None) -> None:
    """Store who holds a role, and queue another sync if they have been deleted meanwhile."""
    async with ctx.db.transaction() as tx:
        await grants.record(tx, server_id, holding, grant)
        if grant and not (await members.find(tx, server_id, holding[0])).name:  # deleted meanwhile
            await outbox.queue_role_sync(tx, server_id, ctx.now())


async def forget_deleted(ctx: Context, server_id: int, role_id: int) -> None:
    """Turn off whatever used a role that no longer exists, and say so in the settings."""
    async with ctx.db.transaction() as tx:
        await grants.forget_role(tx, server_id, role_id)
        old = await servers.find(tx, server_id)
        ping, champion, streak = (
            None if chosen == role_id else chosen
            for chosen in (old.ping_role_id, old.champion_role_id, old.streak_role_id)
        )
        server = old._replace(ping_role_id=ping, champion_role_id=champion, streak_role_id=streak)
        if server != old:
            await servers.save(tx, server._replace(role_problem=str(Problem("role-gone", role_id))))


async def record_sync(ctx: Context, item: Item, problem: Problem | None) -> None:
    """Record how a sync of roles went, and queue the next for when the new day begins."""
    async with ctx.db.transaction() as tx:
        await outbox.done(tx, item)
        now, server = ctx.now(), await servers.find(tx, item.server_id)
        if problem or not (server.role_problem or "").startswith("role-gone"):
            await servers.save(tx, server._replace(role_problem=str(problem) if problem else None))
        await outbox.queue_role_sync(tx, server.id, calendar.day_at(server, now).ends_at)

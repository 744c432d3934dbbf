"""Calling a tournament's entrants: signing up, the mention at its start, and the last call."""

from bot.sentences import Refusal
from bot.services.contests import closing, lifecycle
from bot.services.context import Context, Player
from bot.storage import members, sign_ups
from bot.storage.contests import Contest
from bot.storage.database import Connection
from bot.storage.sending import messages, outbox
from bot.storage.sending.messages import MENTIONS_PER_MESSAGE, Message

LAST_CALL_SECONDS = 4 * 3600  # before the close, or a quarter of the length if that is less


async def sign_up(
    ctx: Context, player: Player, contest_id: int, wanted: bool, roles: lifecycle.Roles
) -> Contest:
    """Put the player on the list or take them off it, unless the tournament has begun."""
    async with ctx.db.transaction() as tx:
        contest, now = await lifecycle.find(tx, player.server_id, contest_id), ctx.now()
        lifecycle.check_not_over(contest, now)
        await lifecycle.check_eligible(tx, contest, player.id, roles)
        if contest.starts_at <= now or contest.previous_id:
            return contest
        if not wanted:
            await sign_ups.remove(tx, contest_id, player.id)
        elif (await members.find(tx, player.server_id, player.id)).hidden:
            raise Refusal(
                "A moderator has hidden you in this server, so I can't mention you in reminders."
            )
        else:
            await members.remember(tx, player.server_id, player.id, player.name)
            await sign_ups.add(tx, contest_id, player.id)
        await messages.redraw(tx, contest_id, "announcement", now, closing.EDIT_SECONDS)
    return contest


def last_call_at(contest: Contest) -> float:
    return contest.ends_at - min(LAST_CALL_SECONDS, (contest.ends_at - contest.starts_at) / 4)


async def follow_times(tx: Connection, old: Contest, new: Contest, now: float) -> None:
    """Move the calls to a new start and end. A last call that came too soon is made again."""
    if new.starts_at != old.starts_at:
        await outbox.withdraw_of_contest(tx, new.id, "start")
        await closing.queue_post(tx, new, "start", new.starts_at)
    if now < last_call_at(old) or now < last_call_at(new):
        await outbox.withdraw_of_contest(tx, new.id, "last-call")
        await closing.queue_post(tx, new, "last-call", last_call_at(new))


async def called(db: Connection, contest: Contest, message: Message) -> list[int]:
    """Whom a start or a last call is for. Its detail, if any, is their lowest and highest id."""
    lowest, highest = map(int, message.detail.split()) if message.detail else sign_ups.ANY_PLAYER
    query = sign_ups.players if message.kind == "start" else sign_ups.with_games_left
    return await query(db, contest, (lowest, highest))


async def split(ctx: Context, contest: Contest, message: Message) -> bool:
    """Replace a queued call with several if it has too many to mention. True if it had."""
    players = await called(ctx.db.reader, contest, message)
    if message.detail or len(players) <= MENTIONS_PER_MESSAGE:
        return False
    async with ctx.db.transaction() as tx:
        await messages.unqueue(tx, message)
        for first in range(0, len(players), MENTIONS_PER_MESSAGE):
            some = players[first : first + MENTIONS_PER_MESSAGE]
            await closing.queue_post(
                tx, contest, message.kind, ctx.now(), f"{some[0] if first else 0} {some[-1]}"
            )
    return True

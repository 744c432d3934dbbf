"""Duels: a contest for two, which one offers and the other accepts.

All DMs share one "server", so there a duel belongs to its channel.
"""

from bot.engine.variants import DEFAULT, VARIANTS, Variant
from bot.runtime import rate_limits
from bot.sentences import Refusal
from bot.services.contests import closing, lifecycle
from bot.services.context import Context, Player
from bot.services.play.presses import GameState
from bot.storage import contests, entries, members
from bot.storage.contests import Contest
from bot.storage.database import Connection
from bot.storage.servers import PERSONAL

HOUR = 3600
ANSWER_SECONDS = 30 * 60
PLAY_SECONDS = 3 * HOUR
NEWS_SECONDS = 7 * 86400  # for which an unseen result is worth showing
DIFFICULTY = "medium"
MOST_UNANSWERED, MOST_UNANSWERED_BY_ONE = 5, 2  # in an hour


class DuelInProgress(Exception):
    """Raised when the player must finish, answer or withdraw another duel first."""

    def __init__(self, duel: Contest) -> None:
        self.duel = duel


async def news_for(ctx: Context, player: Player) -> Contest | None:
    """A challenge that the player has yet to answer, or a result that they have not seen."""
    db, now = ctx.db.reader, ctx.now()
    live = await _unfinished(db, player, now)
    if any(duel.state == "open" for duel in live):
        return None  # as a challenge brings that one back
    for duel in live:
        if duel.guest_id == player.id:
            return duel
    where = player.server_id, player.id, player.channel_id
    return await contests.unseen_duel(db, *where, now - NEWS_SECONDS)


async def mark_seen(ctx: Context, duel: Contest, player_id: int) -> None:
    if duel.state == "closed" and player_id in (duel.host_id, duel.guest_id):
        async with ctx.db.exclusive() as db:
            await entries.mark_seen(db, duel.id, player_id)


async def challenge(
    ctx: Context, player: Player, guest_id: int | None, deals: int, variant: Variant = DEFAULT
) -> Contest:
    """Challenge one member, or with no guest anyone in the channel."""
    if guest_id == player.id:
        raise Refusal("You can't duel yourself. Name someone else, or leave the challenge open.")
    async with ctx.db.transaction() as tx:
        now = ctx.now()
        for duel in await _unfinished(tx, player, now):
            asked_by_another = duel.state == "invited" and duel.host_id not in (player.id, guest_id)
            if not asked_by_another:
                raise DuelInProgress(duel)
        unanswered = await contests.untaken_challenges(tx, player.server_id, player.id, now - HOUR)
        guests = [ctx.recent_guests[it][0] for it in unanswered if it in ctx.recent_guests]
        if guest_id and guests.count(guest_id) >= MOST_UNANSWERED_BY_ONE:
            raise Refusal("They haven't taken up your last two challenges. Give it an hour.")
        if len(unanswered) >= MOST_UNANSWERED:
            raise Refusal(
                "{most} challenges an hour can go untaken. Try again later.", most=MOST_UNANSWERED
            )
        await members.remember(tx, player.server_id, player.id, player.name)
        duel = Contest(
            id=0,
            server_id=player.server_id,
            kind="duel",
            name="",
            difficulty=DIFFICULTY if VARIANTS[variant].has_grades else None,
            variant=variant,
            deals=deals,
            seeds="",  # drawn on acceptance, so that ignored challenges use up no deals
            state="invited",
            starts_at=now,
            ends_at=now + ANSWER_SECONDS,
            host_id=player.id,
            guest_id=guest_id,
            channel_id=player.channel_id or None,
        )
        duel = await contests.create(tx, duel)
        if guest_id:
            ctx.recent_guests[duel.id] = guest_id, now
    return duel


def forget_guests(ctx: Context) -> None:
    """Forget whom the challenges of over an hour ago were for."""
    since = ctx.now() - HOUR
    ctx.recent_guests = {key: it for key, it in ctx.recent_guests.items() if it[1] > since}


async def rematch(
    ctx: Context, player: Player, duel_id: int, deals: int | None, variant: Variant | None
) -> Contest:
    """Challenge the same rival again, on the same terms unless others are given."""
    old = await _find(ctx.db.reader, player, duel_id)
    if player.id not in (old.host_id, old.guest_id):
        raise Refusal("A rematch is for those two. `/duel` starts your own.")
    rival = old.guest_id if player.id == old.host_id else old.host_id
    if rival is None:
        raise Refusal("Your opponent has deleted their data. `/duel` makes a new challenge.")
    await mark_seen(ctx, old, player.id)
    return await challenge(ctx, player, rival, deals or old.deals, variant or old.variant)


async def accept(ctx: Context, player: Player, duel_id: int) -> GameState:
    """Start the duel, and return the first game of the player who accepted."""
    ctx.rate_limit.spend(player.id, rate_limits.GRADED_DEAL)

    async def work(tx: Connection, now: float) -> GameState:
        duel = await _find(tx, player, duel_id)
        if duel.state == "open" and duel.guest_id == player.id:
            return await lifecycle.enter(tx, player, duel, now)
        _check_invited(duel, now)
        if player.id == duel.host_id:
            raise Refusal("This is your own challenge. Someone else has to accept it.")
        if duel.guest_id not in (None, player.id):
            raise Refusal("That challenge is for someone else. `/duel` makes your own.")
        for other in await _unfinished(tx, player, now):
            if other.state == "open":
                raise Refusal("Finish your other duel first: `/duel` brings it back.")
            if other.host_id == player.id:
                await closing.end(tx, other, "cancelled", now)
        assert duel.host_id is not None  # deleting the host cancels the challenge
        await entries.enter(tx, duel_id, duel.host_id)
        duel = (await ctx.deals.deal_to(tx, duel))._replace(
            state="open",
            starts_at=now,
            ends_at=now + PLAY_SECONDS,
            guest_id=player.id,
        )
        await closing.queue_post(tx, duel, "accepted", now)
        return await lifecycle.enter(tx, player, await contests.save(tx, duel), now)

    return await ctx.deals.transact(work)


async def decline(ctx: Context, player: Player, duel_id: int) -> None:
    """The guest declines, or the host withdraws."""
    async with ctx.db.transaction() as tx:
        now = ctx.now()
        duel = await _find(tx, player, duel_id)
        _check_invited(duel, now)
        if player.id not in (duel.host_id, duel.guest_id):
            raise Refusal("Only the challenger, or the one challenged, can call it off.")
        await closing.end(tx, duel, "cancelled" if player.id == duel.host_id else "declined", now)


async def carry_on_without(tx: Connection, before: Contest, now: float) -> None:
    """Settle a live duel one of whose players has just been deleted, and tell whoever waits."""
    if not (duel := await contests.find(tx, before.id)):
        return
    if duel.state == "invited":
        await closing.end(tx, duel, "cancelled", now)
        waiting = "host" if duel.host_id else None
    elif await closing.note_progress(tx, duel.id, now):
        waiting = "host" if duel.host_id else "guest" if duel.guest_id else None
    else:
        return  # the other has yet to finish, and so is not waiting
    if waiting:
        await closing.queue_post(tx, duel, "decided", now, waiting)


def is_here(duel: Contest, player: Player) -> bool:
    """Whether the duel belongs to the player's server or, in DMs, to their chat."""
    same_chat = duel.server_id != PERSONAL or duel.channel_id == player.channel_id
    return duel.server_id == player.server_id and same_chat


def require_here(contest: Contest, player: Player) -> Contest:
    if contest.kind != "duel" or not is_here(contest, player):
        raise Refusal(lifecycle.OTHER_CHAT)
    return contest


async def _find(db: Connection, player: Player, duel_id: int) -> Contest:
    return require_here(await lifecycle.find(db, player.server_id, duel_id), player)


async def _unfinished(tx: Connection, player: Player, now: float) -> list[Contest]:
    """The player's live duels here, less those in which they only wait for the other to finish."""
    found = []
    for duel in await contests.live_duels(tx, player.server_id, player.id):
        both = await entries.of_duel(tx, duel)
        done = any(e.player_id == player.id and e.finished == duel.deals for e in both)
        if duel.ends_at > now and not done and is_here(duel, player):
            found.append(duel)
    return found


def _check_invited(duel: Contest, now: float) -> None:
    if duel.state in ("open", "closed"):
        raise Refusal("That challenge has already been accepted. `/duel` makes your own.")
    if duel.state != "invited" or duel.ends_at <= now:
        raise Refusal("That challenge is no longer open. `/duel` makes a new one.")

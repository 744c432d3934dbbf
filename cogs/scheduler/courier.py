"""Sending the posts and edits that the outbox owes, once each and within Discord's rate limit."""

import asyncio
import logging
import time
from datetime import UTC, datetime

import discord

from bot.services.context import Context
from bot.services.scheduler import deliveries
from bot.storage.contests import Contest
from bot.storage.errors import StorageError
from bot.storage.posts import Post
from bot.ui import permissions
from bot.ui.screen import Screen
from cogs.contests import entering, standings

REQUESTS_PER_SECOND = 40  # of the 50 that Discord allows a bot
HISTORY_SEARCHED = 500

_REFUSALS = {
    10003: "the channel no longer exists.",
    50001: "I can't see the channel.",
    50013: "I lack a permission there.",
}
_log = logging.getLogger(__name__)


class Courier:
    def __init__(self, client: discord.Client, ctx: Context) -> None:
        self._client = client
        self._ctx = ctx
        self._next_request = 0.0

    async def send_posts(self) -> None:
        while batch := await deliveries.claim_posts(self._ctx):
            await asyncio.gather(*(self._post(post, contest) for post, contest in batch))

    async def send_edits(self) -> None:
        while (claimed := await deliveries.claim_edits(self._ctx))[0]:
            batch, ticket = claimed
            await asyncio.gather(*(self._edit(contest, ticket) for contest in batch))

    async def _post(self, post: Post, contest: Contest) -> None:
        """A post that is neither sent nor given up here falls due again by itself."""
        ctx = self._ctx
        try:
            if post.attempts > deliveries.MOST_ATTEMPTS:
                why = "Discord did not take it after many tries."
                await deliveries.post_failed(ctx, post, contest, why, pause=False)
            elif lacking := self._lacking(post.channel_id):
                await deliveries.post_failed(ctx, post, contest, f"I lack {lacking}.", pause=True)
            elif post.kind != "day" or contest.ends_at > ctx.now():  # or today's will replace it
                try:
                    message_id = await self._deliver(post, contest)
                except (discord.Forbidden, discord.NotFound) as error:
                    why = _REFUSALS.get(error.code, f"Discord refused it (code {error.code}).")
                    await deliveries.post_failed(ctx, post, contest, why, pause=True)
                else:
                    await deliveries.post_sent(ctx, post, contest, message_id)
        except Exception as error:
            _report(f"Post {post.id}", error)

    async def _deliver(self, post: Post, contest: Contest) -> int:
        channel = self._client.get_partial_messageable(post.channel_id)
        mark = f"|post{post.id}"
        if post.attempts > 1:
            # An earlier try may have arrived unrecorded, and a nonce only lasts a few minutes.
            await self._pace()
            since = datetime.fromtimestamp(post.first_tried_at - 60, UTC)
            async for message in channel.history(after=since, limit=HISTORY_SEARCHED):
                if message.author == self._client.user and _first_id(message).endswith(mark):
                    return message.id
        await self._pace()  # first, so that a batch's queries are spread out too
        screen = await self._screen(post, contest)
        nonce = f"{post.id}@{int(post.first_tried_at)}"
        return (await channel.send(**screen.to_send(mark), nonce=nonce)).id

    async def _screen(self, post: Post, contest: Contest) -> Screen:
        if post.kind == "day":
            return standings.day_post(await deliveries.day_news(self._ctx, post, contest))
        if post.kind == "podium":
            return await standings.podium(self._ctx, contest)
        return await entering.screen_of(self._ctx, contest)

    async def _edit(self, contest: Contest, ticket: float) -> None:
        try:
            lost = not (contest.channel_id and contest.message_id)
            if contest.channel_id and contest.message_id:
                await self._pace()
                screen = await entering.screen_of(self._ctx, contest)
                channel = self._client.get_partial_messageable(contest.channel_id)
                try:
                    await channel.get_partial_message(contest.message_id).edit(**screen.to_edit())
                except discord.HTTPException as error:
                    if error.status >= 500 or error.status == 429 or error.code == 30046:
                        raise
                    _log.info("Contest %d has lost its message: %s", contest.id, error)
                    lost = True
            await deliveries.edit_done(self._ctx, contest, ticket, message_lost=lost)
        except Exception as error:
            _report(f"The edit of contest {contest.id}", error)

    def _lacking(self, channel_id: int) -> str:
        """Checked first, as Discord can drop an embed, or hide the history, without an error."""
        channel = self._client.get_channel(channel_id)
        if not isinstance(channel, discord.abc.GuildChannel | discord.Thread):
            return ""
        return permissions.missing(channel.permissions_for(channel.guild.me), channel)

    async def _pace(self) -> None:
        now = time.perf_counter()
        turn = max(now, self._next_request)
        self._next_request = turn + 1 / REQUESTS_PER_SECOND
        await asyncio.sleep(turn - now)


def _first_id(message: discord.Message) -> str:
    for row in message.components:
        for component in getattr(row, "children", ()):
            return component.custom_id or ""
    return ""


def _report(what: str, error: Exception) -> None:
    expected = isinstance(error, discord.HTTPException | OSError | StorageError)
    _log.warning("%s will be tried again: %s", what, error, exc_info=None if expected else error)

"""One interaction: who is asking, and the ways to answer within Discord's three seconds."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Protocol, cast

import aiohttp
import discord

from bot.locales import language_for
from bot.runtime.player_requests import SECOND_TAP_SECONDS
from bot.runtime.rate_limits import busy
from bot.sentences import Refusal
from bot.services.context import Context, Player
from bot.services.server import configuration, moderation
from bot.storage import members, servers
from bot.storage.servers import PERSONAL
from bot.ui.discord_internals import has_role, is_user_install_only, response_to
from bot.ui.emoji import CardArt
from bot.ui.grid import Grid
from bot.ui.screen import Component, Screen, flow
from bot.ui.words import say, speaking

DEFER_SECONDS = 1.5  # after which Discord is told that the answer is on its way

_log = logging.getLogger(__name__)


class KnowsCommands(Protocol):
    command_ids: dict[str, int]


def server_of(interaction: discord.Interaction) -> int:
    """The server whose games these are: `PERSONAL` in a DM, or where no server added the app."""
    return PERSONAL if is_user_install_only(interaction) else interaction.guild_id or PERSONAL


def language_of(interaction: discord.Interaction, ctx: Context) -> str:
    """The language of the player's own screens: the one they chose, or else Discord's."""
    return ctx.languages.get(interaction.user.id) or language_for(interaction.locale.value)


class Request:
    """A command or press in flight. It defers by itself if no answer is ready in time."""

    def __init__(
        self, interaction: discord.Interaction, ctx: Context, art: CardArt, waiting: set["Request"]
    ) -> None:
        self.interaction = interaction
        self.ctx = ctx
        self.art = art
        user, server_id = interaction.user, server_of(interaction)
        # What is stored outside servers shows in DMs, where no server's nickname belongs.
        name = (user.global_name or user.name) if server_id == PERSONAL else user.display_name
        self.player = Player(user.id, server_id, name, interaction.channel_id or 0)
        self.names_removed = ctx.names_removed  # before anything is read for its answer
        self.was_private = False  # its latest new message. Discord can force that on a public one
        self.reply_seconds: float | None = None  # until Discord took its first answer
        self._arrived_at = time.perf_counter()
        self._clock_at_arrival = ctx.now()
        self._made_at = interaction.created_at.timestamp()
        self.may_be_second_tap = self._screen_just_appeared()
        self._response = response_to(interaction)
        self._waiting = waiting  # all the requests that have been deferred, and now only wait
        self._arrived_unconfirmed = False  # its first answer, though Discord gave an error
        self._thinking = False  # a private placeholder waits to be filled
        self._deferral: asyncio.Task[None] | None = None
        self._timer = asyncio.get_running_loop().call_later(DEFER_SECONDS, self._start_deferral)

    @property
    def on_private_message(self) -> bool:
        return bool(self.interaction.message and self.interaction.message.flags.ephemeral)

    @property
    def message_just_changed(self) -> bool:
        """Whether Discord says so of the pressed message. It does not date every edit."""
        if not (message := self.interaction.message):
            return False
        changed_at = (message.edited_at or message.created_at).timestamp()
        return abs(self._made_at - changed_at) < SECOND_TAP_SECONDS

    def _screen_just_appeared(self) -> bool:
        if self.interaction.type is discord.InteractionType.modal_submit:
            return False
        if self.ctx.requests.follows_an_answer(self.player.id, self._made_at):
            return True
        message = self.interaction.message
        if message and message.edited_at and not message.flags.ephemeral:
            return False  # others redraw a public message, and its buttons stay in place
        return self.message_just_changed

    @property
    def may_post(self) -> bool:
        """Whether the member may send messages here. Discord lets them press buttons regardless."""
        interaction = self.interaction
        if not interaction.guild_id:
            return True
        held = interaction.permissions
        in_thread = isinstance(interaction.channel, discord.Thread)
        allowed = held.send_messages_in_threads if in_thread else held.send_messages
        return allowed or held.administrator

    async def may_publish(self) -> bool:
        """Whether an answer may be public. Discord heads a command's answer with its user's name,
        so a hidden player's never is.
        """
        return self.may_post and not await moderation.is_hidden(self.ctx, self.player)

    @property
    def guild(self) -> discord.Guild | None:
        """This server, if the bot is a member of it. It may have added only the commands."""
        return self.interaction.client.get_guild(self.player.server_id)

    @property
    def is_in_server(self) -> bool:
        """Whether this is a server that has added the app, with or without its bot user."""
        return self.player.server_id != PERSONAL

    @property
    def is_in_circle(self) -> bool:
        """Whether this is a group DM or a DM between two people, and not the bot's own DM."""
        return self.interaction.context.private_channel

    @property
    def is_guest(self) -> bool:
        """Whether this comes through another person's install, so they may have no commands."""
        interaction = self.interaction
        return is_user_install_only(interaction) and not interaction.is_user_integration()

    def mention(self, command: str) -> str:
        """A command that can be tapped, once Discord has given the commands their ids."""
        ids = cast("KnowsCommands", self.interaction.client).command_ids
        number = ids.get(command.split()[0])
        return f"</{command}:{number}>" if number else f"`/{command}`"

    async def require_posting(self) -> None:
        """Refuse what makes sense only in public, if the answer would have to be private."""
        if not self.may_post:
            raise Refusal("That posts in this channel, where you may not send messages.")
        if not await self.may_publish():
            raise Refusal(
                "A moderator has hidden you in this server, so I can't post that for you."
            )

    async def require_sharing(self) -> None:
        """Refuse unless the member may post here, and the server allows games in this channel."""
        await self.require_posting()
        if channel_id := await self.confined_elsewhere():
            where = f"<#{channel_id}>"
            raise Refusal("This server keeps the game to {channel}: share it there.", channel=where)

    def lacks_role(self, role_id: int) -> bool:
        """Whether the member is without the role. A deleted role shuts nobody out."""
        server, member = self.guild, self.interaction.user
        if role_id == self.player.server_id or (server and not server.get_role(role_id)):
            return False
        return not (isinstance(member, discord.Member) and has_role(member, role_id))

    def require_server(self) -> None:
        if not self.is_in_server:
            raise Refusal(
                "That needs a server that has added this bot. `/play` and `/daily` work anywhere."
            )

    def require_company(self) -> None:
        """Refuse unless this is a server that has the app, or a DM with friends."""
        if not self.is_in_server and not self.is_in_circle:
            raise Refusal(
                "That needs a server that has added this bot, or a DM with friends. `/play` and "
                "`/daily` work anywhere."
            )

    async def grid(self) -> Grid:
        """The grid that this player prefers."""
        plain = (await members.preferences(self.ctx.db.reader, self.player.id)).plain_board
        return self.art.grid(plain)

    def wake_scheduler(self) -> None:
        """Have the scheduler look for due work now, and not only in its next round."""
        self.interaction.client.dispatch("work_due")

    def wake_outbox(self) -> None:
        """Have the messages and edits that are due in the outbox sent now."""
        self.interaction.client.dispatch("delivery_due")

    async def defer_privately(self) -> None:
        """Show at once that a private answer is coming."""
        await self._stop_timer()
        if not self._is_answered:
            self._waiting.add(self)
            await self._defer(thinking=True)

    async def send(self, screen: Screen, *, private: bool = True) -> int | None:
        """Answer with a new message, and return its id."""
        message_id = await self._send(screen, private)
        self._note_reply()
        return message_id

    async def _send(self, screen: Screen, private: bool) -> int | None:
        interaction, private = self.interaction, private or not await self.may_publish()
        await self._stop_timer()
        if not self._is_answered:
            message_id, self.was_private = await self._send_first(screen, private)
            return message_id
        self.was_private = private
        if self._thinking:
            filling = screen if private else Screen(content=say("Ready: see below."))
            message = await interaction.edit_original_response(**filling.to_edit())
            self._thinking = False
            if private:
                return message.id
        followup: discord.WebhookMessage = await interaction.followup.send(
            **screen.to_send(), ephemeral=private, wait=True
        )
        self.was_private = followup.flags.ephemeral
        return followup.id

    async def _send_first(self, screen: Screen, private: bool) -> tuple[int | None, bool]:
        """Returns the message's id, and whether it is private."""
        try:
            sent = await self._response.send_message(**screen.to_send(), ephemeral=private)
        except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
            # A public answer can arrive despite an error, and must then be kept up to date.
            is_late = isinstance(error, discord.NotFound)
            if private or is_late or not (arrived := await self._first_answer()):
                raise
            self._arrived_unconfirmed = True
            return arrived.id, arrived.flags.ephemeral
        return sent.message_id, sent.is_ephemeral()

    async def _first_answer(self) -> discord.InteractionMessage | None:
        with suppress(discord.HTTPException, aiohttp.ClientError, OSError):
            found = await self.interaction.original_response()
            return found if found != self.interaction.message else None
        return None

    @property
    def _is_answered(self) -> bool:
        return self._response.is_done() or self._arrived_unconfirmed

    @asynccontextmanager
    async def for_everyone(self) -> AsyncIterator[None]:
        """Speak the server's language inside this block, or in a DM the player's."""
        language = language_of(self.interaction, self.ctx)
        if self.is_in_server:
            language = await configuration.language_of(self.ctx, self.player.server_id)
        with speaking(language):
            yield

    async def confined_elsewhere(self) -> int | None:
        """The channel that the server keeps the game to, if this is another. Its threads count."""
        settings = await servers.find(self.ctx.db.reader, self.player.server_id)
        channel_id = settings.channel_id if settings.confined else None
        here = self.interaction.channel_id, getattr(self.interaction.channel, "parent_id", None)
        is_gone = channel_id and self.guild and not self.guild.get_channel(channel_id)
        return None if is_gone or channel_id in here else channel_id

    async def show(self, screen: Screen, *, private: bool = False) -> None:
        """Answer for all to see, unless the server keeps the game to another channel."""
        if not private and (channel_id := await self.confined_elsewhere()):
            where = say("-# Games here are public in {channel} only.", channel=f"<#{channel_id}>")
            content = "\n".join(filter(None, [where, screen.content]))
            screen, private = screen._replace(content=content), True
        await self.send(screen, private=private)

    async def update(self, screen: Screen) -> None:
        """Answer by changing the message whose button was pressed."""
        await self._stop_timer()
        if self._is_answered:
            await self.interaction.edit_original_response(**screen.to_edit())
        else:
            # Presses that shared a commit are all drawn first, and then all sent: each kind of
            # work then stays in the processor's caches, which saves a twentieth of a press.
            await asyncio.sleep(0)
            await self._response.edit_message(**screen.to_edit())
        self._note_reply()

    async def replace_if_private(self, screen: Screen) -> None:
        """Show a private screen: in place of the pressed message, unless that one is public."""
        await (self.update if self.on_private_message else self.send)(screen)

    async def tell(self, sentence: str, *buttons: Component) -> None:
        """Answer with a private sentence, and any buttons under it."""
        await self.send(Screen(content=sentence, rows=flow(*buttons)))

    async def open_form(self, form: discord.ui.Modal) -> None:
        """Answer with a form, which Discord takes only as the first answer."""
        await self._stop_timer()
        if self._response.is_done():
            raise busy()
        await self._response.send_modal(form)
        self._note_reply()

    async def ignore(self) -> None:
        """Acknowledge a press, and show nothing."""
        await self._stop_timer()
        if not self._is_answered:
            await self._defer(thinking=False)

    def finish(self) -> None:
        """Call this last, whether or not the request was answered."""
        self._timer.cancel()
        self._waiting.discard(self)

    def _note_reply(self) -> None:
        answered_at = self._made_at + self.ctx.now() - self._clock_at_arrival
        self.ctx.requests.note_answer(self.player.id, self._made_at, answered_at)
        if self.reply_seconds is None:
            self.reply_seconds = time.perf_counter() - self._arrived_at

    async def _stop_timer(self) -> None:
        """Stop the timer, and wait for a deferral that it has already begun."""
        self._timer.cancel()
        if self._deferral:
            await self._deferral

    def _start_deferral(self) -> None:
        self._waiting.add(self)
        self._deferral = asyncio.create_task(self._defer(thinking=self.interaction.message is None))

    async def _defer(self, *, thinking: bool) -> None:
        # Always private: what follows may be a secret board, and the choice cannot be changed.
        try:
            await self._response.defer(ephemeral=thinking, thinking=thinking)
            self._thinking = thinking
        except (discord.HTTPException, OSError) as error:
            _log.warning("Could not defer an answer: %s", error)

"""A shared board's message, as it is drawn again without a press."""

from bot.client import AcesUp
from bot.services.together import boards
from bot.storage.sending.messages import Message
from bot.ui.screen import Screen
from cogs import live
from cogs.together import screens


@live.kind("together")
async def draw(bot: AcesUp, message: Message) -> Screen | None:
    shared = await boards.find(bot.ctx, int(message.detail or 0))
    return screens.draw(shared, bot.art) if shared else None

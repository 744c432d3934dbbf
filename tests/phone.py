"""Screens as Chromium draws them, 360 pixels wide."""

import os
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import async_playwright

from bot.host.demo.simcord_internals import serve_card_art_directly
from bot.ui import emoji
from tests.browser import CHROMIUM, OFFLINE

WIDTH = 360
MOST_PIXELS = 520  # of a message that shows whole, with Discord's own bars above and below
AT_ONCE = 40  # the preview shows a channel's latest 50 messages
needs_chromium = pytest.mark.skipif(
    not CHROMIUM and not os.getenv("CI"), reason="no Chromium or Chrome on PATH"
)

# A message's height, and each button's place and width, row by row.
_MEASURE = """message => ({
    height: message.getBoundingClientRect().height,
    rows: [...message.querySelectorAll('.component-row')].map(row => [...row.children].map(it => {
        const box = it.getBoundingClientRect(), first = row.getBoundingClientRect();
        return [box.left, box.top - first.top, box.width, box.height].map(Math.round);
    })),
})"""


@asynccontextmanager
async def _page(scale):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)
        size = {"width": WIDTH, "height": 2400}
        page = await browser.new_page(viewport=size, device_scale_factor=scale)
        page.set_default_timeout(120_000)  # a page of card art is slow on a busy machine
        yield page


async def draw(world, viewer, shots, *, pictures=False, scale=1):
    """For each shot: its measurements, with its picture if asked."""
    env, drawn, art = world.env, [], emoji.pictures()
    env.backend.bot_user.name = "Aces Up"
    assets = {
        f"https://cdn.simcord.invalid/emojis/{item.id}.png": (f"{item.name}.png", art[item.name])
        for item in env.backend.application_emojis.values()
    }
    async with _page(scale) as page:
        for start in range(0, len(shots), AT_ONCE):
            channel = world.channel.guild.create_text_channel(f"screens-{start}")
            # The first of a run of messages has the bot's name above it, which would count.
            env.backend.create_message(channel.id, env.backend.bot_user.id, "…")
            ids = [
                env.backend.create_message(
                    channel.id,
                    env.backend.bot_user.id,
                    shot.content,
                    embeds=shot.embeds,
                    components=shot.components,
                ).id
                for shot in shots[start : start + AT_ONCE]
            ]
            options = {"viewers": [viewer.actor], "layout": "channel", "assets": assets}
            async with env.preview(channel, **options) as preview:
                serve_card_art_directly(preview)
                await page.goto(preview.url)
                await page.wait_for_function("() => window.simcordPreview?.ready")
                for message_id in ids:
                    message = page.locator(
                        f"#channel-message-list > [data-message-id='{message_id}']"
                    )
                    drawn.append(await message.evaluate(_MEASURE))
                    if pictures:
                        drawn[-1]["picture"] = await message.screenshot()
    return drawn


def wraps(measured):
    """Whether a row of buttons takes a second line."""
    return any(top > 0 for row in measured["rows"] for _, top, _, _ in row)


async def misfits(world, viewer, shots):
    """By name, the heights of the shots that need scrolling or have a row that wraps."""
    drawn = zip(shots, await draw(world, viewer, shots), strict=True)
    return {
        shot.name: it["height"] for shot, it in drawn if it["height"] > MOST_PIXELS or wraps(it)
    }

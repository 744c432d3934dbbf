"""Letting a menu's entry be picked twice."""

from typing import cast

import discord

from bot.ui.request import Request
from bot.ui.screen import Component, Screen


async def clear_pick(request: Request) -> None:
    """Redraw the pressed message with nothing picked. Whatever is sent next follows it.

    Discord sends nothing when the selected entry is picked again, and a desktop client keeps the
    selection through a redraw unless the menu has a new id.
    """
    if not (message := request.interaction.message):
        return
    rows = [
        [_renamed(cast("Component", each.to_dict()), request) for each in row.children]
        for row in message.components
        if isinstance(row, discord.ActionRow)
    ]
    await request.update(Screen(message.embeds, rows, message.content or None))


def _renamed(component: Component, request: Request) -> Component:
    if component["type"] == discord.ComponentType.button.value:
        return component
    action = component["custom_id"].partition("|")[0]
    return {**component, "custom_id": f"{action}|{request.interaction.id}"}

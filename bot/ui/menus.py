"""Letting a menu's entry be picked twice.

Discord sends nothing when the selected entry is picked again, and a desktop client keeps the
selection through a redraw unless the menu has a new id.
"""

from collections.abc import Sequence
from typing import Any, cast

import discord

from bot.ui import forms
from bot.ui.request import Request
from bot.ui.screen import Action, Component, Screen, button
from bot.ui.words import say

LONGEST_ID = 100
_AGAIN = "|again"


async def clear_pick(request: Request) -> None:
    """After a pick, redraw its message with nothing picked. Whatever is sent next follows it."""
    if not ((message := request.interaction.message) and _pressed(request)[1]):
        return
    rows = [
        [cast("Component", each.to_dict()) for each in row.children]
        for row in message.components
        if isinstance(row, discord.ActionRow)
    ]
    await request.update(Screen(message.embeds, renewed(request, rows), message.content or None))


def renewed(request: Request, rows: Sequence[Sequence[Component]]) -> list[list[Component]]:
    """The rows with a new id for each menu, so that no client keeps an earlier pick."""

    def renamed(component: Component, row: int) -> Component:
        if component["type"] == discord.ComponentType.button.value:
            return component
        action = component["custom_id"].partition("|")[0]
        return {**component, "custom_id": f"{action}|{request.interaction.id}.{row}"}

    return [[renamed(each, number) for each in row] for number, row in enumerate(rows)]


def try_again(request: Request) -> list[Component]:
    """A button to put under a refusal, which repeats a menu's pick or reopens a form."""
    custom_id, picked = _pressed(request)
    action = Action(":".join([custom_id.partition("|")[0], *picked]) + _AGAIN)
    is_offered = (picked or custom_id.endswith(_AGAIN) or forms.is_submitted(request)) and len(
        action
    ) <= LONGEST_ID
    return [button(say("Try again"), action)] if is_offered else []


def _pressed(request: Request) -> tuple[str, list[str]]:
    """The id of the button or menu, and what was picked. A command has neither."""
    data = cast("dict[str, Any]", request.interaction.data or {})
    return data.get("custom_id", ""), data.get("values", [])

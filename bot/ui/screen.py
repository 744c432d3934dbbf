"""What a message shows. Its buttons carry all their state in their ids, so nothing is kept."""

import io
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, NewType

import discord

from bot.ui.words import say

GREY, BLUE, GREEN, RED = 2, 1, 3, 4  # Discord's button styles
FELT, GOLD, SLATE = 0x1F8B4C, 0xF0A500, 0x747F8D  # embed colours

Component = dict[str, Any]
Action = NewType("Action", str)
"""What a press does: an id from `Route.id`."""


def button(label: str, action: Action, *, style: int = GREY, disabled: bool = False) -> Component:
    return {"type": 2, "style": style, "label": label, "custom_id": action, "disabled": disabled}


def link(label: str, url: str) -> Component:
    return {"type": 2, "style": 5, "label": label, "url": url}


def menu(
    prompt: str, options: Sequence[tuple[str, Action]], chosen: Action | None = None
) -> Component:
    """Labels with their actions, which differ only in their last argument."""
    (custom_id,) = {action.rpartition(":")[0] for _, action in options}
    return {
        "type": 3,
        "custom_id": custom_id,
        "placeholder": prompt,
        "options": [
            {"value": action.rpartition(":")[2], "label": label[:100], "default": action == chosen}
            for label, action in options
        ],
    }


def pager(number: int, is_last: bool, to_page: Callable[[int], Action]) -> list[Component]:
    """Nothing, if there is only one page."""
    if number == 0 and is_last:
        return []
    return [
        button(say("‹ Previous"), to_page(max(number - 1, 0)), disabled=number == 0),
        button(say("Next ›"), to_page(number + 1), disabled=is_last),
    ]


class Screen(NamedTuple):
    embeds: Sequence[discord.Embed] = ()
    rows: Sequence[Sequence[Component]] = ()
    content: str | None = None
    ping: int | None = None  # the one user whom the content may notify
    file: tuple[str, bytes] | None = None

    def to_send(self, mark: str = "") -> dict[str, Any]:
        """Keyword arguments for a new message. Its first button's id ends in the mark."""
        arguments = self.to_edit(mark)
        if self.ping:
            arguments["allowed_mentions"] = discord.AllowedMentions(
                everyone=False, roles=False, users=[discord.Object(self.ping)]
            )
        if self.file:
            arguments["files"] = arguments.pop("attachments")
        return arguments

    def to_edit(self, mark: str = "") -> dict[str, Any]:
        view = _Rows(self.rows, mark)
        arguments: dict[str, Any] = {"content": self.content, "embeds": self.embeds, "view": view}
        if self.file:
            arguments["attachments"] = [discord.File(io.BytesIO(self.file[1]), self.file[0])]
        return arguments


class _Rows(discord.ui.View):
    """Ready-made components in a view that has stopped, which discord.py sends but never stores."""

    def __init__(self, rows: Sequence[Sequence[Component]], mark: str) -> None:
        super().__init__(timeout=None)
        self.stop()
        self._payload: list[Component] = []
        seen: set[str] = set()
        for row in filter(None, rows):
            components = []
            for component in row:
                if custom_id := component.get("custom_id"):
                    if suffix := (f"|{len(seen)}" if custom_id in seen else "" if seen else mark):
                        component = {**component, "custom_id": custom_id + suffix}
                    seen.add(component["custom_id"])
                components.append(component)
            self._payload.append({"type": 1, "components": components})

    def to_components(self) -> list[Component]:
        return self._payload

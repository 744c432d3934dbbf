"""What a message shows. Its buttons carry all their state in their ids, so nothing is kept."""

import io
from collections.abc import Awaitable, Callable, Sequence
from functools import lru_cache
from typing import Any, Literal, NamedTuple, NewType

import discord

from bot.ui import text
from bot.ui.discord_internals import PrebuiltView
from bot.ui.words import say

GREY, BLUE, GREEN, RED = 2, 1, 3, 4  # Discord's button styles
FELT, GOLD, SLATE = 0x1F8B4C, 0xF0A500, 0x747F8D  # embed colours

MOST_ROWS = 5  # of buttons, on any message
MOST_IN_A_ROW, ROW_PIXELS = 4, 272  # on a screen of 360

Component = dict[str, Any]
Face = dict[str, Any]
"""A button's label or emoji."""
Action = NewType("Action", str)
"""What a press does: an id from `Route.id`."""


def button(
    face: str | Face, action: Action, *, style: int = GREY, disabled: bool = False
) -> Component:
    shown = {"label": face} if isinstance(face, str) else face
    if disabled:
        return {"type": 2, "style": style, **shown, "custom_id": action, "disabled": True}
    return {"type": 2, "style": style, **shown, "custom_id": action}


def flow(*buttons: Component) -> list[list[Component]]:
    """Rows that hold the buttons in order and do not wrap on a phone, in whatever language."""
    rows: list[list[Component]] = []
    room = 0.0
    for each in buttons:
        width = _width(each.get("label", "")) + (20 if "url" in each else 0)
        if width > room or len(rows[-1]) == MOST_IN_A_ROW:
            rows.append([])
            room = ROW_PIXELS
        rows[-1].append(each)
        room -= width + 8
    return rows


def one_row(*buttons: tuple[Component, str]) -> list[Component]:
    """Fit buttons in one row, giving each its short label in turn until they do."""
    row = [each for each, _ in buttons]
    for index, (each, short) in enumerate(buttons):
        if len(flow(*row)) > 1:
            row[index] = {**each, "label": short}
    return row


@lru_cache(maxsize=1024)
def _width(label: str) -> float:
    """A button's width in pixels, on the generous side."""
    return 24 + sum(
        4.6
        if char in " .,:'!‹›iIjltf"
        else 13.5
        if char in "mMwW"
        else 19
        if ord(char) > 0x2100
        else 10
        if char.isupper()
        else 8.4
        for char in label.replace("\ufe0e", "")  # which follows a suit, and takes no room
    )


def picker(
    prompt: str,
    kind: Literal["channel", "role", "user"],
    action: Action,
    chosen: discord.abc.Snowflake | None,
) -> Component:
    """Discord's own list of text channels, roles or members. The id picked is the last argument.

    `chosen` is the channel or role itself, as Discord may refuse the id of a deleted one.
    """
    return {
        "type": {"user": 5, "role": 6, "channel": 8}[kind],
        "custom_id": action.rpartition(":")[0],
        "placeholder": prompt,
        "default_values": [{"id": str(chosen.id), "type": kind}] if chosen else [],
        **({"channel_types": [0, 5]} if kind == "channel" else {}),
    }


def link(label: str, url: str) -> Component:
    return {"type": 2, "style": 5, "label": label, "url": url}


def menu(
    prompt: str, options: Sequence[tuple[str, Action]], chosen: Action | None = None
) -> Component:
    """A select menu of labels and actions, which must differ only in their last argument."""
    (custom_id,) = {action.rpartition(":")[0] for _, action in options}
    return {
        "type": 3,
        "custom_id": custom_id,
        "placeholder": prompt,
        "options": [
            {
                "value": action.rpartition(":")[2],
                "label": text.clip(label, 100),
                "default": action == chosen,
            }
            for label, action in options
        ],
    }


def pager(number: int, is_last: bool, to_page: Callable[[int], Action]) -> list[Component]:
    """Previous and Next buttons for a page counted from 0, or none if it is the only page."""
    if number == 0 and is_last:
        return []
    return [
        button(say("‹ Previous"), to_page(max(number - 1, 0)), disabled=number == 0),
        button(say("Next ›"), to_page(number + 1), disabled=is_last),
    ]


class Screen(NamedTuple):
    """The whole content of one message: embeds, rows of buttons, text and files."""

    embeds: Sequence[discord.Embed] = ()
    rows: Sequence[Sequence[Component]] = ()
    content: str | None = None
    ping: Sequence[int] = ()  # the only users whom the content may notify
    files: Sequence[tuple[str, bytes]] = ()  # each a name and its content
    ping_role: int | None = None
    redraw_at: float | None = None  # when a post of the outbox is to be drawn again, or deleted

    def mentioning(self, player_ids: Sequence[int]) -> "Screen":
        """This screen with a line that mentions those players, if any, and notifies them."""
        mentions = " ".join(f"<@{player_id}>" for player_id in player_ids)
        return self._with_line(mentions)._replace(ping=player_ids) if player_ids else self

    def mentioning_role(self, role_id: int | None) -> "Screen":
        """This screen with a mention of the role, if any, which notifies its members."""
        return self._with_line(f"<@&{role_id}>")._replace(ping_role=role_id) if role_id else self

    def _with_line(self, line: str) -> "Screen":
        return self._replace(content=f"{self.content}\n{line}" if self.content else line)

    def to_send(self, mark: str = "") -> dict[str, Any]:
        """Keyword arguments for a new message. Its first button's id ends in the mark."""
        arguments = self.to_edit(mark)
        if self.files:
            arguments["files"] = arguments.pop("attachments")
        return arguments

    def to_edit(self, mark: str = "") -> dict[str, Any]:
        """Keyword arguments that make an existing message show this screen."""
        view = PrebuiltView(_action_rows(self.rows, mark))
        arguments: dict[str, Any] = {"content": self.content, "embeds": self.embeds, "view": view}
        if self.ping or self.ping_role:  # an edit notifies nobody, but drops mentions not allowed
            arguments["allowed_mentions"] = discord.AllowedMentions(
                everyone=False,
                roles=[discord.Object(self.ping_role)] if self.ping_role else False,
                users=[discord.Object(user) for user in self.ping],
            )
        if self.files:
            arguments["attachments"] = [
                discord.File(io.BytesIO(data), name) for name, data in self.files
            ]
        return arguments


Show = Callable[[Screen], Awaitable[object]]
"""One of a request's ways to answer, such as `send` or `update`."""


def _action_rows(rows: Sequence[Sequence[Component]], mark: str) -> list[Component]:
    """The rows as Discord takes them: a repeated id is made unique, and the first gets the mark."""
    ids = [component.get("custom_id") for row in rows for component in row]
    if mark or len(set(ids)) < len(ids):
        seen: set[str] = set()
        rows = [[_told_apart(component, seen, mark) for component in row] for row in rows]
    return [{"type": 1, "components": row} for row in rows if row]


def _told_apart(component: Component, seen: set[str], mark: str) -> Component:
    if not (custom_id := component.get("custom_id")):
        return component
    custom_id += f"|{len(seen)}" if custom_id in seen else "" if seen else mark
    seen.add(custom_id)
    return {**component, "custom_id": custom_id}

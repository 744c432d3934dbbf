"""Discord's forms. As with buttons, nothing is kept: one route opens a form and takes its answers.

A field's id holds its key, a checksum of what it first showed, and its label. So the answers say
what was changed, and a refusal can show that and put it back into the form.
"""

import re
import zlib
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, cast

import discord
from discord import ui

from bot.ui import text
from bot.ui.request import Request

LONGEST_TITLE = 45


class Field(NamedTuple):
    """A line of text, unless it has `options` or takes roles. Its value is text in any case."""

    key: str
    label: str
    value: str = ""
    note: str = ""
    longest: int = 100
    optional: bool = False
    options: Sequence[str] = ()
    most_roles: int = 0  # their value is their mentions


class Answers(NamedTuple):
    """By key: every field's value, and those that differ from what the form first showed."""

    values: dict[str, str]
    changes: dict[str, str]


async def ask(request: Request, title: str, *fields: Field) -> Answers | None:
    """Return the form's answers if this request submits it. Otherwise open it, and return None."""
    if is_submitted(request):
        answers = list(_answers(request))
        return Answers(
            {it.key: it.value for it, _ in answers},
            {it.key: it.value for it, is_changed in answers if is_changed},
        )
    custom_id, _, mark = cast("dict[str, Any]", request.interaction.data)["custom_id"].partition(
        "|"
    )
    refused = {}
    if mark == "again" and (message := request.interaction.message):
        refused = {it.name: it.value or "" for embed in message.embeds for it in embed.fields}
    form = ui.Modal(title=text.clip(title, LONGEST_TITLE), custom_id=custom_id)
    for field in fields:
        shown = refused.get(field.label, field.value).removeprefix(text.SPACER)
        control = _control(field, shown)
        form.add_item(ui.Label(text=field.label, description=field.note or None, component=control))
    form.stop()  # so that discord.py does not store it
    await request.open_form(form)
    return None


def is_submitted(request: Request) -> bool:
    return request.interaction.type is discord.InteractionType.modal_submit


def typed_so_far(request: Request) -> list[discord.Embed]:
    """What was changed in a submitted form, to go under its refusal and not be lost."""
    embed = discord.Embed()
    for field, is_changed in _answers(request):
        if is_changed:
            embed.add_field(name=field.label, value=field.value or text.SPACER, inline=False)
    return [embed] if embed.fields else []


def _control(field: Field, shown: str) -> ui.Item[Any]:
    custom_id = f"{field.key}|{_checksum(field.value)}|{field.label}"
    if field.options:
        options = [discord.SelectOption(label=it, default=it == shown) for it in field.options]
        return ui.Select(custom_id=custom_id, options=options)
    if field.most_roles:
        return ui.RoleSelect(
            custom_id=custom_id,
            min_values=0,
            max_values=field.most_roles,
            required=False,
            default_values=[discord.Object(int(it)) for it in re.findall("[0-9]+", shown)],
        )
    return ui.TextInput(
        custom_id=custom_id,
        default=shown or None,
        max_length=field.longest,
        required=not field.optional,
    )


def _answers(request: Request) -> Iterator[tuple[Field, bool]]:
    """Each submitted field, and whether it was changed."""
    for label in cast("dict[str, Any]", request.interaction.data or {}).get("components", ()):
        control = label["component"]
        key, checksum, name = control["custom_id"].split("|", 2)
        picked = control.get("values", ())
        if control["type"] == discord.ComponentType.role_select.value:
            picked = [f"<@&{role_id}>" for role_id in picked]
        value = (control.get("value") or " ".join(picked)).strip()
        yield Field(key, name, value), _checksum(value) != checksum


def _checksum(value: str) -> str:
    return str(zlib.crc32(value.encode(errors="replace")))

"""How the application is set up on Discord, found with GET requests alone, and each fix."""

import asyncio
import logging
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal, NamedTuple

import discord

from bot.host import outages
from bot.ui import emoji
from bot.ui.permissions import INVITE

Command = Mapping[str, Any]

ANSWER_SECONDS = 60
MOST_EMOJI = 2000
ENTRY_POINT = 4  # a type of command
SCOPES = ("applications.commands", "bot")
_INSTALLATION = "on the portal's Installation page"


class Finding(NamedTuple):
    verdict: Literal["OK", "WARNING", "FAILED"]
    text: str


async def examine(token: str, commands: Sequence[Command]) -> list[Finding]:
    """Ask Discord how the application is set up. `commands` are those that it should have."""
    logging.getLogger("discord.client").setLevel(logging.ERROR)  # it warns of what is found here
    try:
        client = discord.Client(intents=discord.Intents(guilds=True))
        async with client, asyncio.timeout(ANSWER_SECONDS):
            await client.login(token)
            app = client.application
            assert app
            registered = await client.http.get_global_commands(app.id)
            uploaded = {found.name for found in await client.fetch_application_emojis()}
    except outages.ERRORS as error:
        return [Finding("FAILED", outages.describe(error))]
    return [
        Finding("OK", f"the token belongs to {app.name} ({app.id})"),
        *_findings(_context_problems(app), "servers and users can install it"),
        _public_finding(app),
        *_findings(_install_link_problems(app), "no install link leaves out what posts need"),
        *_findings(_endpoint_problems(app), "no interactions URL diverts its commands"),
        *_findings(_activity_problems(app, registered), "Activities are off"),
        *_findings(
            _command_problems(commands, registered), f"its {len(commands)} commands are registered"
        ),
        *_findings(_emoji_problems(uploaded), "the card emoji are uploaded"),
        _link_finding("Privacy Policy URL", app.privacy_policy_url, "docs/privacy.md"),
        _link_finding("Terms of Service URL", app.terms_of_service_url, "docs/terms.md"),
    ]


def _findings(problems: Iterator[str], all_well: str) -> list[Finding]:
    return [Finding("FAILED", problem) for problem in problems] or [Finding("OK", all_well)]


def _public_finding(app: discord.AppInfo) -> Finding:
    if app.bot_public:
        return Finding("OK", "it is public, so other people can add it")
    return Finding(
        "WARNING",
        "It is private, so the links that it gives managers and friends work only for you: turn "
        "on Public Bot on the portal's Bot page.",
    )


def _link_finding(field: str, url: str | None, template: str) -> Finding:
    """A missing link fails nothing, as the bot works without it."""
    if url:
        return Finding("OK", f"its {field} is {url}")
    return Finding(
        "WARNING",
        f"It has no {field}: publish your copy of {template}, and give its address on the "
        "portal's General Information page.",
    )


def _context_problems(app: discord.AppInfo) -> Iterator[str]:
    for name, config in (
        ("Guild Install", app.guild_integration_config),
        ("User Install", app.user_integration_config),
    ):
        if config is None:
            yield f"The commands need {name}: tick it under Installation Contexts {_INSTALLATION}."


def _install_link_problems(app: discord.AppInfo) -> Iterator[str]:
    if app.bot_require_code_grant:
        yield "Invite links fail: turn off Requires OAuth2 Code Grant on the portal's Bot page."
    config = app.guild_integration_config
    default = (config and config.oauth2_install_params) or app.install_params
    if default is None or app.custom_install_url:  # Discord offers no link of its own
        return
    if scopes := [scope for scope in SCOPES if scope not in default.scopes]:
        yield (
            f"The install link lacks a scope: add {' and '.join(scopes)} to Guild Install's "
            f"scopes {_INSTALLATION}."
        )
    if not default.permissions.administrator and (lacking := INVITE & ~default.permissions):
        # discord.py lists View Channels under its former name.
        names = (name.replace("read_messages", "view_channels") for name, on in lacking if on)
        listed = ", ".join(name.replace("_", " ").title() for name in names)
        yield f"Posts need more permissions: add {listed} to Guild Install's {_INSTALLATION}."


def _endpoint_problems(app: discord.AppInfo) -> Iterator[str]:
    if app.interactions_endpoint_url:
        yield (
            "Commands go to a web address and never reach the bot: clear Interactions Endpoint "
            "URL on the portal's General Information page."
        )


def _activity_problems(app: discord.AppInfo, registered: Sequence[Command]) -> Iterator[str]:
    if app.flags.embedded or any(command["type"] == ENTRY_POINT for command in registered):
        yield (
            "An Activity's Entry Point command stops the bot from registering its own: turn off "
            "Enable Activities under Activities, Settings in the portal."
        )


def _command_problems(wanted: Sequence[Command], registered: Sequence[Command]) -> Iterator[str]:
    ours = {command["name"]: _shape(command) for command in wanted}
    theirs = {c["name"]: _shape(c) for c in registered if c["type"] != ENTRY_POINT}
    for state, names in (
        ("not registered", ours.keys() - theirs.keys()),
        (
            "out of date",
            {name for name in ours.keys() & theirs.keys() if ours[name] != theirs[name]},
        ),
        ("not this version's", theirs.keys() - ours.keys()),
    ):
        if names:
            listed = " ".join(f"/{name}" for name in sorted(names))
            yield f"Commands are {state} ({listed}): start this version with `aces-up run`."


def _shape(command: Command) -> object:
    """What a player would notice of a command or an option. Discord leaves out defaults."""
    return (
        command["name"],
        command["type"],
        command.get("description") or "",
        bool(command.get("required")),
        bool(command.get("autocomplete")),
        set(command.get("contexts") or ()),
        set(command.get("integration_types") or ()),
        [choice["value"] for choice in command.get("choices") or ()],
        [_shape(option) for option in command.get("options") or ()],
    )


def _emoji_problems(uploaded: set[str]) -> Iterator[str]:
    missing = len(emoji.pictures().keys() - uploaded)
    if (excess := len(uploaded) + missing - MOST_EMOJI) > 0:
        yield f"The card emoji do not fit: delete {excess} others on the portal's Emojis page."
    elif missing:
        yield f"Card emoji are missing ({missing}): leave `aces-up run` running to upload them."

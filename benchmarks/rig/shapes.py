"""Discord's payloads, with the fields that its API description requires."""

from collections.abc import Iterable
from typing import Any

Json = dict[str, Any]

APPLICATION_ID = 1_100_000_000_000_000_000
EVERY_PERMISSION = str(2**51 - 1)
_WHEN = "2026-01-01T00:00:00+00:00"


def channel_of(server_id: int) -> int:
    """Each server has one channel."""
    return server_id + 1


def reward_roles(server_id: int) -> tuple[int, int]:
    """Two roles without powers, below the bot's own."""
    return server_id + 2, server_id + 3


def user(user_id: int) -> Json:
    return {
        "id": str(user_id),
        "username": f"player{user_id % 100_000}",
        "global_name": f"Player {user_id % 100_000}",
        "avatar": None,
        "discriminator": "0",
        "public_flags": 0,
        "flags": 0,
        "primary_guild": None,
    }


def install(scopes: list[str], permissions: int) -> Json:
    return {"oauth2_install_params": {"scopes": scopes, "permissions": str(permissions)}}


BOT = {**user(APPLICATION_ID), "bot": True, "mfa_enabled": False, "locale": "en-US"}
APPLICATION = {
    "id": str(APPLICATION_ID),
    "name": "Aces Up",
    "description": "",
    "bot_public": True,
    "bot_require_code_grant": False,
    "owner": user(1),
    "verify_key": "0",
    "flags": 0,
    "flags_new": "0",
    "redirect_uris": [],
    "eligible_oauth2_scopes": [],
    "explicit_content_filter": 0,
    **dict.fromkeys(("icon", "type", "team", "interactions_endpoint_url")),
    "role_connections_verification_url": None,
    "integration_types_config": {
        "0": install(["applications.commands", "bot"], 274_877_991_936),
        "1": install(["applications.commands"], 0),
    },
    **{f"approximate_{what}_count": 0 for what in ("guild", "user_install", "user_authorization")},
}


def member(who: Json, roles: Iterable[int] = ()) -> Json:
    held = [str(role_id) for role_id in roles]
    return {
        "user": who,
        "roles": held,
        "joined_at": _WHEN,
        "deaf": False,
        "mute": False,
        "flags": 0,
    }


def role(role_id: int, position: int) -> Json:
    """The lowest is @everyone."""
    return {
        "id": str(role_id),
        "name": f"Role {position}" if position else "@everyone",
        "position": position,
        "permissions": "0" if position else EVERY_PERMISSION,
        "colors": {"primary_color": 0},
    }


def channel(server_id: int) -> Json:
    return {
        "id": str(channel_of(server_id)),
        "guild_id": str(server_id),
        "type": 0,
        "name": "cards",
        "position": 0,
        "permission_overwrites": [],
    }


def server(server_id: int) -> Json:
    bots_role = server_id + 4
    lowest_first = (server_id, *reward_roles(server_id), bots_role)
    return {
        "id": str(server_id),
        "name": "Server",
        "unavailable": False,
        "owner_id": "1",
        "member_count": 100,
        "roles": [role(role_id, position) for position, role_id in enumerate(lowest_first)],
        "channels": [channel(server_id)],
        "members": [member(BOT, [bots_role])],
    }


def message(message_id: int, channel_id: int, body: Json) -> Json:
    return {
        "id": str(message_id),
        "channel_id": str(channel_id),
        "type": 0,
        "author": BOT,
        "content": body.get("content") or "",
        "embeds": body.get("embeds") or [],
        "components": body.get("components") or [],
        "flags": body.get("flags") or 0,
        "timestamp": _WHEN,
        "edited_timestamp": None,
        "mentions": [],
        "mention_roles": [],
        "attachments": [],
        "pinned": False,
        "mention_everyone": False,
        "tts": False,
    }


def emoji(emoji_id: int, name: str) -> Json:
    flags = {"require_colons": True, "managed": False, "animated": False, "available": True}
    return {"id": str(emoji_id), "name": name, "roles": [], **flags}


def registered(command_id: int, sent: Json) -> Json:
    """A command as Discord gives it back: with its ids, and without what is false or empty."""

    def trimmed(part: Json) -> Json:
        options = [trimmed(option) for option in part.get("options", [])]
        return {key: value for key, value in {**part, "options": options}.items() if value}

    permissions = sent.get("default_member_permissions")
    return trimmed(sent) | {
        "id": str(command_id),
        "application_id": str(APPLICATION_ID),
        "version": "1",
        "description": sent.get("description", ""),
        "default_member_permissions": None if permissions is None else str(permissions),
    }


def interaction(
    number: int, server_id: int, user_id: int, data: Json, pressed: Json | None
) -> Json:
    return {
        "id": str(number),
        "application_id": str(APPLICATION_ID),
        "type": 5 if "components" in data else 3 if pressed else 2,
        "token": f"{number}-{'t' * 180}",
        "version": 1,
        "data": data,
        "guild_id": str(server_id),
        "channel_id": str(channel_of(server_id)),
        "channel": channel(server_id),
        "member": {**member(user(user_id)), "permissions": EVERY_PERMISSION},
        "app_permissions": EVERY_PERMISSION,
        "locale": "en-US",
        "entitlements": [],
        "authorizing_integration_owners": {"0": str(server_id)},
        "context": 0,
        "attachment_size_limit": 10 * 2**20,
        # As if it had been on show for long: these players press faster than a second tap.
        **({"message": {**pressed, "edited_timestamp": _WHEN}} if pressed else {}),
    }


def press(button: Json) -> Json:
    return {"custom_id": button["custom_id"], "component_type": 2}


def pick(menu: Json, value: str) -> Json:
    return {"custom_id": menu["custom_id"], "component_type": 3, "values": [value]}


def submission(form: Json, text: str) -> Json:
    """With that text in each of the form's fields."""
    fields = (label["component"]["custom_id"] for label in form["components"])
    typed = [{"type": 4, "custom_id": custom_id, "value": text} for custom_id in fields]
    labels = [{"type": 18, "component": control} for control in typed]
    return {"custom_id": form["custom_id"], "components": labels}


def command(name: str, options: Json) -> Json:
    """`name` may hold a subcommand after a space."""
    root, _, sub = name.partition(" ")
    types = {str: 3, int: 4, bool: 5}
    given = [{"name": key, "type": types[type(v)], "value": v} for key, v in options.items()]
    if sub:
        given = [{"name": sub, "type": 1, "options": given}]
    return {"id": "1", "name": root, "type": 1, "options": given}

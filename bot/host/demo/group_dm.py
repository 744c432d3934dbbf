"""SimCord has no group DMs, so a channel of its server stands in for one."""

from collections.abc import Mapping
from typing import Any, cast

import simcord

GROUP_DM_CHANNEL, PRIVATE_CHANNEL_CONTEXT, USER_INSTALL = 3, 2, "1"  # Discord's codes


def treat_as_group_dm(env: simcord.Env, channel: simcord.ChannelHandle) -> None:
    """From now on, the channel's interactions reach the bot as a group DM's would."""

    def rewrite(event: str, payload: Mapping[str, Any]) -> None:
        if event == "INTERACTION_CREATE" and payload["channel_id"] == str(channel.id):
            _disguise(cast("dict[str, Any]", payload))

    env.backend.subscribers.insert(0, rewrite)  # ahead of this bot, and of any later one


def _disguise(payload: dict[str, Any]) -> None:
    """Rewrite an interaction from a server's channel as a user install in a group DM sends it."""
    user = payload.pop("member")["user"]
    for part in (payload, payload["data"], payload.get("message", {})):
        for key in ("guild_id", "guild_locale", "member"):
            part.pop(key, None)
    payload["data"].get("resolved", {}).pop("members", None)
    channel = {"id": payload["channel_id"], "type": GROUP_DM_CHANNEL, "name": "Friends"}
    payload.update(
        user=user,
        channel={**channel, "icon": None, "owner_id": user["id"], "recipients": [user]},
        context=PRIVATE_CHANNEL_CONTEXT,
        authorizing_integration_owners={USER_INSTALL: user["id"]},
    )

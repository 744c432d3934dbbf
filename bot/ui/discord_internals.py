"""All that the bot takes from discord.py beyond its documented interface, and why.

This is why pyproject.toml pins discord.py exactly. tests/ui/test_discord_internals.py checks each
use against the installed library.
"""

from typing import Any

import discord


def is_user_install_only(interaction: discord.Interaction) -> bool:
    """Whether the app is here only because some user installed it on their own account.

    The public `is_user_integration` is false for anyone but that user, such as a bystander who
    presses a button.
    """
    return bool(interaction._integration_owners) and not interaction.is_guild_integration()


def has_role(member: discord.Member, role_id: int) -> bool:
    """Whether the member has the role, even in a server that has added only the commands.

    The public `Member.roles` leaves out roles that are not cached, and there none are.
    """
    return role_id in member._roles


def response_to(interaction: discord.Interaction) -> discord.InteractionResponse:
    """The means to answer, which whoever answers must keep, in place of `interaction.response`.

    That property makes a reference cycle. Every interaction and its message would then wait for
    the garbage collector, which stalls all presses while it frees hundreds of them.
    """
    return discord.InteractionResponse(interaction)


class PrebuiltView(discord.ui.View):
    """Sends action rows that are already in Discord's JSON form, and is never stored.

    Building a `discord.ui.Button` for each button would add an eighth to a press's CPU time.
    It skips the base class's constructor, and so overrides all that sending a message asks of it.
    """

    timeout = None

    def __init__(self, action_rows: list[dict[str, Any]]) -> None:
        self._action_rows = action_rows

    def to_components(self) -> list[dict[str, Any]]:
        return self._action_rows

    def has_components_v2(self) -> bool:
        return False

    def is_dispatchable(self) -> bool:
        return False

    def is_finished(self) -> bool:
        return True

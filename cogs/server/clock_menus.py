"""The menus of time zones and hours, from which a manager picks when the day begins."""

from collections.abc import Callable
from typing import Annotated

from bot.sentences import marked
from bot.ui.request import Request
from bot.ui.routes import one_of
from bot.ui.screen import Action, Component, menu
from bot.ui.wording import autocomplete
from bot.ui.words import say

_COMMON_ZONES = {
    marked("The Americas"): """Pacific/Honolulu America/Anchorage America/Los_Angeles
        America/Phoenix America/Denver America/Mexico_City America/Chicago America/Bogota
        America/Lima America/Toronto America/New_York America/Caracas America/Halifax
        America/Santiago America/St_Johns America/Sao_Paulo America/Argentina/Buenos_Aires""",
    marked("Europe and Africa"): """UTC Europe/London Europe/Lisbon Africa/Casablanca Africa/Lagos
        Europe/Madrid Europe/Paris Europe/Berlin Europe/Rome Europe/Stockholm Europe/Warsaw
        Africa/Johannesburg Africa/Cairo Europe/Athens Europe/Helsinki Europe/Kyiv Europe/Istanbul
        Europe/Moscow Africa/Nairobi""",
    marked("Asia and the Pacific"): """Asia/Jerusalem Asia/Riyadh Asia/Tehran Asia/Dubai
        Asia/Karachi
        Asia/Kolkata Asia/Kathmandu Asia/Dhaka Asia/Bangkok Asia/Jakarta Asia/Singapore Asia/Manila
        Asia/Shanghai Australia/Perth Asia/Seoul Asia/Tokyo Australia/Adelaide Australia/Brisbane
        Australia/Sydney Pacific/Auckland""",
}
Zone = Annotated[str, one_of(" ".join(_COMMON_ZONES.values()).split())]


def zones_by_region(
    request: Request, to_zone: Callable[[str], Action], chosen: str | None = None
) -> list[list[Component]]:
    now, rows = request.ctx.now(), []
    for region, names in _COMMON_ZONES.items():
        options = [(autocomplete.zone_label(it, now), to_zone(it)) for it in names.split()]
        rows.append([menu(say(region), options, to_zone(chosen) if chosen else None)])
    return rows


def how_to_type_a_zone(request: Request) -> str:
    return say(
        "Not listed? Type any city as the time zone of {command}.",
        command=request.mention("server settings"),
    )


def hours(to_hour: Callable[[int], Action], chosen: int) -> Component:
    options = [(say("New day at {hour}", hour=f"{it:02}:00"), to_hour(it)) for it in range(24)]
    return menu(say("Hour of the new day"), options, to_hour(chosen))

"""/preferences."""

from typing import Annotated, Literal

from bot.locales import LANGUAGES
from bot.services.play import preferences
from bot.services.play.preferences import AS_DISCORD
from bot.storage.members import Preferences
from bot.ui.request import Request, language_of
from bot.ui.routes import one_of, route
from bot.ui.screen import Screen, button, flow, menu
from bot.ui.words import language_name, say, speak

Language = Annotated[str, one_of([AS_DISCORD, *LANGUAGES])]


async def command(
    request: Request,
    auto_discard: bool | None,
    plain_board: bool | None,
    language: str | None = None,
) -> None:
    chosen = await preferences.change(
        request.ctx, request.player.id, auto_discard, plain_board, language
    )
    speak(language_of(request.interaction, request.ctx))
    await request.send(_screen(chosen))


@route("speak")
async def set_language(request: Request, language: Language) -> None:
    chosen = await preferences.change(request.ctx, request.player.id, language=language)
    speak(language_of(request.interaction, request.ctx))
    await request.update(_screen(chosen))


@route("prefer")
async def toggle(request: Request, which: Literal["auto", "plain"], wanted: bool) -> None:
    if which == "auto":
        chosen = await preferences.change(request.ctx, request.player.id, auto_discard=wanted)
    else:
        chosen = await preferences.change(request.ctx, request.player.id, plain_board=wanted)
    await request.update(_screen(chosen))


def _screen(chosen: Preferences) -> Screen:
    auto, plain = chosen.auto_discard, chosen.plain_board
    paragraphs = [
        [
            say("**Auto-discard is on.**") if auto else say("**Auto-discard is off.**"),
            say(
                "When on, each press also takes every discard that it opens, "
                "and the board says which."
            ),
        ],
        [
            say("**The text board is on.**") if plain else say("**The text board is off.**"),
            say("When on, boards use Unicode and spell out each column, for screen readers."),
        ],
    ]
    auto_label = say("Turn auto-discard off") if auto else say("Turn auto-discard on")
    plain_label = say("Turn text board off") if plain else say("Turn text board on")
    row = [
        button(auto_label, toggle.id("auto", not auto)),
        button(plain_label, toggle.id("plain", not plain)),
    ]
    paragraphs.append(
        [say("-# Translations are model-translated, and have not been checked by native speakers.")]
    )
    languages = [(say("Language: as in Discord"), set_language.id(AS_DISCORD))]
    languages += [(language_name(name), set_language.id(name)) for name in LANGUAGES]
    choice = menu(say("Language"), languages, set_language.id(chosen.language or AS_DISCORD))
    return Screen(content="\n\n".join(map(" ".join, paragraphs)), rows=[*flow(*row), [choice]])

"""A name in Hebrew or Arabic cannot swap places with the words and numbers beside it."""

import re

import pytest

from bot.ui import text
from tests import tour

ISOLATED = re.compile("\u2068[^\u2068\u2069]*\u2069")
LOOSE = re.compile("[\u0590-\u06ff\u2068\u2069]")
CUP = "גביע 2027"


def loose(shown):
    return LOOSE.findall(ISOLATED.sub("", shown))


@pytest.mark.parametrize("name", ["שלום", "علي 7", "\u2069שלום\u202e", "٣٤"])
def test_a_name_is_isolated_however_its_label_is_cut(name):
    label = f"48 · {text.tidy(name)} · 12"
    for most in range(1, len(label) + 1):
        assert text.length(text.clip(label, most)) <= most
        assert not loose(text.clip(label, most)), most


async def test_a_tournament_is_offered_isolated_and_found_by_any_form_of_its_name(admin):
    await admin.slash("tournament create", name=CUP, deals=1)
    await admin.slash("tournament create", name=f"{CUP} ב", deals=1)
    offered = await admin.suggestions("tournament show", "name", "גביע")
    assert len(offered) == 2
    assert not any(map(loose, offered))
    shown = next(name for name in offered if " ב" not in name)
    for typed in (CUP, text.tidy(CUP), shown, offered[shown]):
        assert text.tidy(CUP) in (await admin.slash("tournament show", name=typed)).text


async def test_a_word_quoted_in_a_suggestion_is_isolated(admin):
    warning, *_ = await admin.suggestions("tournament create", "start", "מחר 18:00")
    assert "מחר" in warning
    assert not loose(warning)


def strings(part):
    if isinstance(part, str):
        yield part
    elif isinstance(part, dict | list):
        for item in part.values() if isinstance(part, dict) else part:
            yield from strings(item)


@pytest.mark.sweep
async def test_every_name_on_every_screen_is_isolated(world, monkeypatch):
    monkeypatch.setattr(tour, "NAMES", [f"{name} שלום" for name in tour.NAMES])
    monkeypatch.setattr(tour, "TOURNAMENT", CUP)
    shown = [
        (shot.name, part)
        for shot in await tour.Tour(world).take()
        for part in strings([shot.content, shot.embeds, shot.components])
    ]
    assert sum("שלום" in part for _, part in shown) > 20
    assert any(CUP in part for _, part in shown)
    assert [(name, part) for name, part in shown if loose(part)] == []

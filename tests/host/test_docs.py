"""The manual's examples and links."""

import re
from pathlib import Path

from bot.engine.seeds import deck_for
from bot.storage.player_data import PLAYER_TABLES

ROOT = Path(__file__).parents[2]


def test_the_documented_shuffles_give_the_bots_decks():
    page = (ROOT / "docs" / "verification.md").read_text(encoding="utf-8")
    examples = re.findall(r"(?s)```python\n(.*?)```", page)
    for example, seed in zip(examples, ("000102030405060708090a0b0c0d0e0f", "1"), strict=True):
        names = {}
        exec(example, names)
        assert names["cards"] == [str(card) for card in deck_for(seed)]


def test_every_link_between_pages_leads_somewhere():
    for page in (ROOT / "README.md", *ROOT.glob("docs/*.md")):
        links = re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8"))
        for name, anchor in links:
            target = page.parent / name if name else page
            assert target.exists(), f"{page.name}: {name}"
            assert not anchor or anchor in anchors_of(target), f"{page.name}: {name}#{anchor}"


def anchors_of(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text(encoding="utf-8"))
    return [re.sub(r"[^\w -]", "", it.lower()).replace(" ", "-") for it in headings]


def test_the_privacy_policy_names_every_part_of_the_export():
    page = (ROOT / "docs" / "privacy.md").read_text(encoding="utf-8")
    assert [table.title for table in PLAYER_TABLES if f"`{table.title}`" not in page] == []

"""The manual's examples and links."""

import re
from pathlib import Path

from bot.engine.seeds import deck_for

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
        for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), f"{page.name}: {target}"

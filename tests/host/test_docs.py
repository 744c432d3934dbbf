"""The manual's examples, links and names."""

import importlib
import re
import tomllib
from pathlib import Path

from bot.engine.seeds import deck_for
from bot.services.server import spreadsheet
from bot.storage.player_data import PLAYER_TABLES

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "README.md", *ROOT.glob("docs/*.md"))


def text_of(name):
    return (ROOT / name).read_text(encoding="utf-8")


def found_in_manual(pattern):
    return {it for page in MANUAL for it in re.findall(pattern, text_of(page))}


def test_the_documented_shuffles_give_the_bots_decks():
    examples = re.findall(r"(?s)```python\n(.*?)```", text_of("docs/verification.md"))
    for example, seed in zip(examples, ("000102030405060708090a0b0c0d0e0f", "1"), strict=True):
        names = {}
        exec(example, names)
        assert names["cards"] == [str(card) for card in deck_for(seed)]


def test_every_link_between_pages_leads_somewhere():
    for page in (*MANUAL, ROOT / "CHANGELOG.md"):
        for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text_of(page)):
            target = page.parent / name if name else page
            assert target.exists(), f"{page.name}: {name}"
            assert not anchor or anchor in anchors_of(target), f"{page.name}: {name}#{anchor}"


def anchors_of(page):
    headings = re.findall(r"(?m)^#+ (.*)", text_of(page))
    return [re.sub(r"[^\w -]", "", it.lower()).replace(" ", "-") for it in headings]


def test_every_source_file_and_script_in_the_manual_exists():
    """A path may leave out its `bot/`."""
    paths = found_in_manual(r"(?:\w+/)+\w+\.py")
    modules = found_in_manual(r"python -m (\w+\.[\w.]+)")
    assert paths and modules
    paths |= {f"{module.replace('.', '/')}.py" for module in modules}
    assert [it for it in paths if not ((ROOT / it).exists() or (ROOT / "bot" / it).exists())] == []


def test_every_name_of_the_engine_in_the_manual_exists():
    modules = "|".join(it.stem for it in ROOT.glob("bot/engine/*.py"))
    names = found_in_manual(rf"`({modules})\.(?!py`)(\w+)`")
    assert names
    for module, name in names:
        assert hasattr(importlib.import_module(f"bot.engine.{module}"), name), f"{module}.{name}"


def test_the_privacy_policy_names_every_part_of_the_export():
    page = text_of("docs/privacy.md")
    assert [table.title for table in PLAYER_TABLES if f"`{table.title}`" not in page] == []


def test_the_admins_guide_lists_the_spreadsheets_columns_in_order():
    listed = re.search(r"Its columns are ([^.]*)", text_of("docs/admins.md"))[1]
    assert re.findall(r"`(\w+)`", listed) == spreadsheet.HEADER.split(",")


def test_the_changelog_begins_with_this_version():
    version = tomllib.loads(text_of("pyproject.toml"))["project"]["version"]
    assert re.search(r"(?m)^## (.*)", text_of("CHANGELOG.md"))[1] == version

"""No text reaches a player without passing through the catalogue."""

import ast
import re
import string
from zoneinfo import available_timezones

import pytest
from babel.messages.mofile import write_mo

from bot import locales
from bot.locales import LANGUAGES
from bot.ui.words import language_name
from scripts import words
from tests.tour import EVENT, NAMES, TEAMS, TOURNAMENT, Tour

CYRILLIC = str.maketrans(string.ascii_letters, "".join(chr(0x410 + n) for n in range(52)))
LANGUAGE_NAMES = [language_name(it) for it in LANGUAGES]  # each is shown in its own words
OWNER = "TestBot"  # of the application, in the simulator
NOT_WORDS = re.compile(
    "|".join(
        [
            r"<:\w+:\d+>|<t:\d+:\w>|</[a-z ]+:\d+>|`/[a-z ]+`|https://\S+",  # markup and commands
            r"\b(?:firing-squad:)?[0-9a-f]{16,}\b(?: [-\ddr]+\b)*",  # hex and records
            r"`\d+(?: [-\dd]+)+`",
            r"\b[AKQJ](?=\s?[♣♦♥♠☘🔷])|\b[AKQJ](?=[А-я]`)",  # cards
            rf"\b(?:{'|'.join([*NAMES, *TEAMS, TOURNAMENT, EVENT, OWNER, *LANGUAGE_NAMES])})\b",
        ]
    )
)
ZONE = re.compile(r"\b[A-Z]\w+(?:/[\w+-]+)+|\bUTC\b")


def made_up(message):
    parts = re.split(r"(\{[^}]*\})", message)
    return "".join(part if part.startswith("{") else part.translate(CYRILLIC) for part in parts)


@pytest.fixture
def made_up_language(tmp_path_factory, monkeypatch):
    catalogue, folder = words.extract(), tmp_path_factory.mktemp("locales")
    for message in catalogue:
        if message.id:
            forms = message.id
            message.string = tuple(map(made_up, forms)) if message.pluralizable else made_up(forms)
    with (folder / f"{locales.ENGLISH}.mo").open("wb") as file:
        write_mo(file, catalogue)
    monkeypatch.setattr(locales, "FOLDER", folder)
    locales.catalogue.cache_clear()
    yield
    locales.catalogue.cache_clear()


def texts(part):
    """All that a reader sees of embeds or components."""
    if isinstance(part, list):
        for item in part:
            yield from texts(item)
    elif isinstance(part, dict):
        is_field = "inline" in part
        for key, value in part.items():
            if key in ("title", "description", "text", "label", "placeholder"):
                yield value or ""
            elif key == "author":
                yield value["name"]
            elif is_field and key in ("name", "value"):
                yield value
            else:
                yield from texts(value)


@pytest.mark.sweep
async def test_every_screen_is_wholly_in_the_catalogues_language(made_up_language, world):
    zones, english = available_timezones(), {}
    for shot in await Tour(world).take():
        shown = "\n".join([shot.content or "", *texts(shot.embeds), *texts(shot.components)])
        assert re.search("[А-я]", shown), shot.name
        shown = ZONE.sub(lambda found: "" if found[0] in zones else found[0], shown)
        if left := re.findall("[A-Za-z]+", NOT_WORDS.sub("", shown)):
            english[shot.name] = left
    assert english == {}


CATALOGUE_CALLS = {"say", "say_as", "say_count", "marked", "Refusal", "NoChange", "Sentence"}
# What these are given is for the host, or for a developer.
FOR_THE_HOST = re.compile(r"_log\.\w+|\w*Error|BackgroundTask|[\w.]+\.record_failure|re\.\w+")
SENTENCE = re.compile(r"\b[A-Za-z][a-z']+ [a-z']{2,}\b|^[A-Z][a-z]+[.!?:]")
SQL = re.compile(r"\b(SELECT|INSERT|UPDATE|DELETE|PRAGMA)\b")
HOST_REPORTS = {
    "bot/services/results/audit.py": None,
    "bot/ui/answers.py": None,
    "bot/services/play/finishing.py": "replay_mismatch",
}


def loose_sentences(node, skipping=None):
    match node:
        case ast.Expr(ast.Constant()) | ast.Assert():
            return
        case ast.FunctionDef(name) if name == skipping:
            return
        case ast.Call(function) if FOR_THE_HOST.fullmatch(ast.unparse(function)):
            return
        case ast.Call(ast.Name("HelpLine"), [_command, *children]):
            pass
        case ast.Call(ast.Attribute(_, "mention")):
            return
        case ast.Call(ast.Name(name), arguments, keywords) if name in CATALOGUE_CALLS:
            children = [it for it in arguments if not isinstance(it, ast.Constant)] + keywords
        case ast.Constant(str(text)) if SENTENCE.search(text) and not SQL.search(text):
            yield node.lineno, text
            return
        case _:
            children = ast.iter_child_nodes(node)
    for child in children:
        yield from loose_sentences(child, skipping)


def test_the_search_for_loose_sentences_finds_them():
    source = 'tell(f"You have {n} left"); say("Fine here", why="not this"); _log.info("Fine here")'
    assert [text for _, text in loose_sentences(ast.parse(source))] == ["You have ", "not this"]


def test_no_sentence_in_the_source_is_outside_the_catalogue():
    found = []
    for folder in ("cogs", "bot/ui", "bot/services"):
        for path in sorted((words.ROOT / folder).rglob("*.py")):
            name = path.relative_to(words.ROOT).as_posix()
            if name in HOST_REPORTS and not HOST_REPORTS[name]:
                continue
            tree = ast.parse(path.read_text(encoding="utf-8"))
            found += [(name, *loose) for loose in loose_sentences(tree, HOST_REPORTS.get(name))]
    assert found == []

"""`make words`: write the template from the source, then update, check and compile each language.

`make words ARGS=it` starts a new language, named as Discord names its locale.
"""

import ast
import io
import re
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from string import Formatter

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from bot.locales import DOMAIN, ENGLISH, FOLDER, LANGUAGES

ROOT = Path(__file__).parents[1]
TEMPLATE = FOLDER / f"{DOMAIN}.pot"
_COMMAND = re.compile(r"`/[a-z]+")
_LISTS = ("short weekdays", "short months", "months")


def extract() -> Catalog:
    """Read from the syntax tree, since Babel's own reader misses calls inside f-strings."""
    catalogue = Catalog(project="Aces Up", header_comment="", fuzzy=False)
    for path in sorted(p for name in ("bot", "cogs") for p in (ROOT / name).rglob("*.py")):
        place = [(path.relative_to(ROOT).as_posix(), 0)]
        nodes = ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        for call in sorted((n for n in nodes if isinstance(n, ast.Call)), key=lambda n: n.lineno):
            match call:
                case ast.Call(
                    ast.Name("say" | "marked" | "Sentence" | "Refusal" | "NoChange"),
                    [ast.Constant(str(message)), *_],
                ):
                    catalogue.add(message, locations=place)
                case ast.Call(
                    ast.Name("say_as"), [ast.Constant(str(context)), ast.Constant(str(message))]
                ):
                    catalogue.add(message, locations=place, context=context)
                case ast.Call(
                    ast.Name("say_count"), [ast.Constant(str(one)), ast.Constant(str(many)), _]
                ):
                    catalogue.add((one, many), locations=place)
    return catalogue


def template() -> bytes:
    written = io.BytesIO()
    write_po(written, extract(), width=100, omit_header=True, include_lineno=False)
    return written.getvalue()


def updated(language: str, source: Catalog) -> Catalog:
    """The language's catalogue, with exactly the source's messages."""
    path = FOLDER / f"{language}.po"
    with path.open("rb") if path.exists() else io.BytesIO() as file:
        catalogue = read_po(file, locale=language.replace("-", "_"))
    catalogue.update(source, no_fuzzy_matching=True, update_creation_date=False)
    catalogue.obsolete.clear()
    catalogue.fuzzy = False
    return catalogue


def written(catalogue: Catalog) -> tuple[bytes, bytes]:
    """As a .po file, and compiled."""
    po, mo = io.BytesIO(), io.BytesIO()
    write_po(po, catalogue, width=100, include_lineno=False)
    write_mo(mo, catalogue)
    return po.getvalue(), mo.getvalue()


def faults(catalogue: Catalog) -> Iterator[str]:
    """Entries that are missing, or that would break or garble a screen."""
    for message in filter(lambda message: message.id, catalogue):
        english, forms = _forms(message.id), _forms(message.string or "")
        if not all(forms) or message.fuzzy:
            yield f"not translated: {english[0]!r}"
            continue
        allowed = _fields(english[-1]) | _fields(english[0])
        for form in forms:
            # A plural form may spell its number out, as English does in "the last game".
            needed = allowed - {"count"} if message.pluralizable else allowed
            if (
                not needed
                <= _fields(form)
                <= allowed | ({"count"} if message.pluralizable else set())
            ):
                yield f"wrong placeholders: {form!r}"
            elif form.count("**") % 2 or form.count("`") % 2:
                yield f"unclosed markup: {form!r}"
            elif set(_COMMAND.findall(form)) != set(_COMMAND.findall(english[0])):
                yield f"a command's name is changed: {form!r}"
            elif message.context in _LISTS and len(form.split()) != len(english[0].split()):
                yield f"wrong number of names: {form!r}"


def _forms(text: str | Sequence[str]) -> Sequence[str]:
    return [text] if isinstance(text, str) else text


def _fields(text: str) -> set[str]:
    try:
        return {field for _, field, _, _ in Formatter().parse(text) if field is not None}
    except ValueError:
        return {"{"}


def main(new: list[str]) -> int:
    TEMPLATE.write_bytes(template())
    source, status = extract(), 0
    for language in sorted({*new, *LANGUAGES} - {ENGLISH}):
        catalogue = updated(language, source)
        for ending, data in zip(("po", "mo"), written(catalogue), strict=True):
            (FOLDER / f"{language}.{ending}").write_bytes(data)
        for fault in faults(catalogue):
            print(f"{language}: {fault}", file=sys.stderr)
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

"""Write the catalogue's template, bot/locales/aces-up.pot, from the source. Run `make words`."""

import ast
import io
from pathlib import Path

from babel.messages import Catalog
from babel.messages.pofile import write_po

from bot.locales import DOMAIN, FOLDER

ROOT = Path(__file__).parents[1]
TEMPLATE = FOLDER / f"{DOMAIN}.pot"


def extract() -> Catalog:
    """Read from the syntax tree, since Babel's own reader misses calls inside f-strings."""
    catalogue = Catalog(project="Aces Up", header_comment="", fuzzy=False)
    for path in sorted(p for name in ("bot", "cogs") for p in (ROOT / name).rglob("*.py")):
        place = [(path.relative_to(ROOT).as_posix(), 0)]
        nodes = ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        for call in sorted((n for n in nodes if isinstance(n, ast.Call)), key=lambda n: n.lineno):
            match call:
                case ast.Call(ast.Name("say" | "marked"), [ast.Constant(str(message))]):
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


if __name__ == "__main__":
    TEMPLATE.write_bytes(template())

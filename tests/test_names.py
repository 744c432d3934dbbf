"""A search for a name finds one class, and no test module serves another."""

import ast
import re
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_no_two_public_classes_share_a_name():
    files_by_name = defaultdict(list)
    for path in [*ROOT.glob("bot/**/*.py"), *ROOT.glob("cogs/**/*.py")]:
        for node in ast.parse(path.read_bytes()).body:
            if isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
                files_by_name[node.name].append(str(path.relative_to(ROOT)))
    assert {"Request", "Feature"} <= files_by_name.keys()
    assert {name: files for name, files in files_by_name.items() if len(files) > 1} == {}


def test_no_test_module_is_imported_by_another():
    """Steps that several share belong in a helper module."""
    imported = set()
    for path in ROOT.glob("tests/**/*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                imported |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                imported |= {f"{node.module}.{alias.name}" for alias in node.names}
    assert "tests.world.World" in imported
    assert [name for name in imported if re.search(r"\btest_", name)] == []

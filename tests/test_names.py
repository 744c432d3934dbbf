"""A search for a class's name finds one class."""

import ast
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

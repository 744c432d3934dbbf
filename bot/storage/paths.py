"""Asking after a file, and naming it to SQLite."""

import os
from pathlib import Path, PurePath
from urllib.parse import quote


def is_there(path: Path) -> bool:
    """`Path.exists`, which since Python 3.14 also says no to a path that it may not look at."""
    try:
        return bool(path.stat())
    except (FileNotFoundError, NotADirectoryError):
        return False


def read_only_uri(path: Path) -> str:
    return f"{file_uri(path.resolve())}?mode=ro"


def file_uri(absolute: PurePath) -> str:
    """A `file:` URI for SQLite, which takes no host: a UNC server stays in the path."""
    path = quote(os.fsencode(absolute.as_posix()), safe="/:")
    return f"file:///{path.removeprefix('/')}"

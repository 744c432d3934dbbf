"""Printing results to standard output and notices to standard error. Either may be unwritable."""

import os
import sys
from contextlib import suppress
from typing import TextIO

from bot.config import SettingsError


def print_result(text: str, end: str = "\n") -> bool:
    """Print to standard output. Returns False if the pipe was closed, as `head` does."""
    try:
        print(text, end=end, flush=True)
    except OSError as error:
        _redirect_to_null(sys.stdout)
        if isinstance(error, BrokenPipeError):
            return False
        raise SettingsError(
            f"Cannot write the output ({error.strerror}): free some space, or send it elsewhere."
        ) from None
    return True


def print_notice(text: str, end: str = "\n") -> None:
    try:
        print(text, end=end, file=sys.stderr, flush=True)
    except OSError:
        _redirect_to_null(sys.stderr)


def _redirect_to_null(stream: TextIO) -> None:
    """Point a broken stream at the null device, so that Python's flush at exit is quiet."""
    with suppress(OSError), open(os.devnull, "wb") as nowhere:  # noqa: PTH123
        os.dup2(nowhere.fileno(), stream.fileno())

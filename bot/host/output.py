"""Results to standard output and remarks to standard error, neither of which need be writable."""

import os
import sys
from contextlib import suppress
from typing import TextIO

from bot.config import SettingsError


def say(text: str, end: str = "\n") -> bool:
    """False as the reader leaves, as `head` does. That is no fault, and changes no exit status."""
    try:
        print(text, end=end, flush=True)
    except OSError as error:
        _abandon(sys.stdout)
        if isinstance(error, BrokenPipeError):
            return False
        raise SettingsError(
            f"Cannot write the output ({error.strerror}): free some space, or send it elsewhere."
        ) from None
    return True


def remark(text: str, end: str = "\n") -> None:
    try:
        print(text, end=end, file=sys.stderr, flush=True)
    except OSError:
        _abandon(sys.stderr)


def _abandon(stream: TextIO) -> None:
    """Or Python would try again at exit, print a trace and change the status."""
    with suppress(OSError), open(os.devnull, "wb") as nowhere:  # noqa: PTH123
        os.dup2(nowhere.fileno(), stream.fileno())

"""A progress line for long runs, on standard error and only on a terminal."""

import sys
from collections.abc import Iterable, Iterator


def show(text: str = "") -> None:
    """Replace the line. No text clears it."""
    if sys.stderr.isatty():
        print(f"\r{text:<40}\r", end="", file=sys.stderr, flush=True)


def counted(lines: Iterable[str], total: int) -> Iterator[str]:
    """Each line as it is worked out, with the count showing while the next one is."""
    show(f"0 of {total}")
    for done, line in enumerate(lines, start=1):
        show()
        yield line
        show(f"{done} of {total}")
    show()

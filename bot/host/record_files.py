"""Reading a file of game records, one to a line, as it arrives."""

from collections.abc import Iterator
from pathlib import Path

from bot.config import SettingsError
from bot.storage.errors import fix_for
from bot.textfiles import open_text

LONGEST_LINE = 10**7
_BLANK = " \t\n\f\xa0\u200b\ufeff\x1a`"  # with the fence of a code block, and DOS's end mark


def record_lines(file: str) -> Iterator[str]:
    """The lines that are not blank, of which there must be one. `-` is standard input."""
    name = "standard input" if file == "-" else file
    found = False
    try:
        with open_text(0 if file == "-" else Path(file)) as text:
            while line := text.readline(LONGEST_LINE):
                if len(line) == LONGEST_LINE:
                    raise SettingsError(f"A line of {name} is too long: put one record on each.")
                if record := line.strip(_BLANK):
                    found = True
                    yield record
    except OSError as error:
        raise SettingsError(f"Cannot read {name} ({error.strerror}): {fix_for(error)}.") from None
    except UnicodeError:
        raise SettingsError(f"Cannot read {name} as text: save it as UTF-8.") from None
    if not found:
        raise SettingsError(f"No record is in {name}. A record is a seed and moves: 1 2 d 4 3.")

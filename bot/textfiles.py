"""Reading text as people's editors save it: UTF-8, UTF-16, or Windows' Western code page."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

SAMPLE_BYTES = 2**20  # the encoding is told from this much, or from what a pipe has ready


@contextmanager
def open_text(file: Path | int) -> Iterator[io.TextIOWrapper]:
    """Decodes as it is read, and lines end in LF. Bytes that are not text raise `UnicodeError`."""
    with io.BufferedReader(io.FileIO(file, closefd=isinstance(file, Path)), SAMPLE_BYTES) as source:
        import charset_normalizer  # 3 MB, which a bot with no .env is spared

        sample = source.peek()
        while len(sample) >= 4096 and sample[-1] > 127:  # a full read may end inside a character
            sample = sample[:-2]
        match = charset_normalizer.from_bytes(
            sample, cp_isolation=["utf_8", "utf_16", "cp1252"], preemptive_behaviour=False
        ).best()
        if match is None:
            raise UnicodeError("not text")
        with io.TextIOWrapper(source, match.encoding) as text:
            yield text

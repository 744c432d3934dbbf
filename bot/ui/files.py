"""Making a file to upload, without ever holding much of it unpacked."""

import gzip
import io
import zipfile
from collections.abc import AsyncIterable, Iterator
from contextlib import contextmanager
from typing import IO

UNPACKED_BYTES = 4 * 2**20  # a larger file is compressed as it is made


async def packed(name: str, pieces: AsyncIterable[str]) -> tuple[str, bytes]:
    """The file's name and bytes. A large spreadsheet is zipped, which any desktop opens."""
    plain, compressed, size = bytearray(), io.BytesIO(), 0
    ending, packer = (".zip", _zipping) if name.endswith(".csv") else (".gz", _gzipping)
    with packer(name, compressed) as file:
        async for piece in pieces:
            size += file.write(data := piece.encode())
            if size <= UNPACKED_BYTES:
                plain += data
    return (
        (name, bytes(plain)) if size <= UNPACKED_BYTES else (name + ending, compressed.getvalue())
    )


@contextmanager
def _zipping(name: str, target: IO[bytes]) -> Iterator[IO[bytes]]:
    with (
        zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as archive,
        archive.open(name, "w") as file,
    ):
        yield file


def _gzipping(name: str, target: IO[bytes]) -> gzip.GzipFile:
    return gzip.GzipFile(name, "wb", compresslevel=4, fileobj=target)

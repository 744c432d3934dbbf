"""Making a file to upload, without ever holding much of it unpacked."""

import gzip
import io
from collections.abc import AsyncIterable

UNPACKED_BYTES = 4 * 2**20  # a larger file is compressed as it is made


async def packed(name: str, pieces: AsyncIterable[str]) -> tuple[str, bytes]:
    """The file's name and bytes."""
    plain, compressed, size = bytearray(), io.BytesIO(), 0
    with gzip.GzipFile(name, "wb", compresslevel=4, fileobj=compressed) as packer:
        async for piece in pieces:
            size += packer.write(data := piece.encode())
            if size <= UNPACKED_BYTES:
                plain += data
    return (name, bytes(plain)) if size <= UNPACKED_BYTES else (f"{name}.gz", compressed.getvalue())

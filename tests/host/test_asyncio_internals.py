"""What the bot sets inside asyncio. This fails if a new Python changes it."""

import asyncio
import socket
from asyncio import selector_events, sslproto

from bot.host.asyncio_internals import READ_BYTES, read_in_small_pieces


async def test_a_long_message_arrives_whole_in_small_reads(monkeypatch):
    for owner in (sslproto.SSLProtocol, selector_events._SelectorSocketTransport):
        monkeypatch.setattr(owner, "max_size", owner.max_size)  # so that it is put back
    read_in_small_pieces()
    loop, pieces, closed = asyncio.get_running_loop(), [], asyncio.Event()

    class Reader(asyncio.Protocol):
        def data_received(self, data):
            pieces.append(len(data))

        def connection_lost(self, _):
            closed.set()

    ours, theirs = socket.socketpair()
    with theirs:
        theirs.sendall(bytes(3 * READ_BYTES))
    await loop.create_connection(Reader, sock=ours)
    await closed.wait()
    assert pieces == [READ_BYTES] * 3
    assert len(sslproto.SSLProtocol(loop, Reader(), None, None).get_buffer(-1)) == READ_BYTES

"""The one use of asyncio beyond its documented interface."""

from asyncio import selector_events, sslproto

READ_BYTES = 16 * 1024  # the most that a TLS record holds


def read_in_small_pieces() -> None:
    """Make memory level off. It applies to the whole process.

    For every read, asyncio takes 256 kB from the C heap and then shrinks it. What is left pins the
    heap's top, so the heap creeps up although nothing leaks.
    """
    sslproto.SSLProtocol.max_size = READ_BYTES
    selector_events._SelectorSocketTransport.max_size = READ_BYTES  # type: ignore[attr-defined]

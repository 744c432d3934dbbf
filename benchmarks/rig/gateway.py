"""The stand-in's gateway: identify, heartbeat, resume, and compressed events for each shard."""

import asyncio
import json
import zlib
from collections import deque
from collections.abc import Sequence
from contextlib import suppress

from aiohttp import WSMsgType, web

from benchmarks.rig import shapes
from benchmarks.rig.shapes import Json

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, ACK = 0, 1, 2, 6, 9, 10, 11


class Link:
    """One connection."""

    def __init__(self, socket: web.WebSocketResponse, compressed: bool) -> None:
        self.socket = socket
        self._zlib = zlib.compressobj(1) if compressed else None

    async def send(self, payload: Json) -> None:
        text = json.dumps(payload)
        with suppress(ConnectionError):
            if self._zlib:
                data = self._zlib.compress(text.encode()) + self._zlib.flush(zlib.Z_SYNC_FLUSH)
                await self.socket.send_bytes(data)
            else:
                await self.socket.send_str(text)


class Shard:
    """A session, which outlives its connection and replays what a resuming bot missed."""

    def __init__(self, link: Link) -> None:
        self.link: Link | None = link
        self.sequence = 0
        self.recent: deque[Json] = deque(maxlen=300)

    async def dispatch(self, event: str, data: Json) -> None:
        self.sequence += 1
        self.recent.append({"op": DISPATCH, "t": event, "s": self.sequence, "d": data})
        if self.link:
            await self.link.send(self.recent[-1])


class Gateway:
    def __init__(self, servers: Sequence[int]) -> None:
        self.servers = servers
        self.shard_count = 1 + len(servers) // 1000
        self.shards: dict[int, Shard] = {}
        self.identified = asyncio.Event()
        self.identifies = self.resumes = 0

    def forget_sessions(self) -> None:
        self.shards.clear()
        self.identified.clear()

    async def dispatch(self, server_id: int, event: str, data: Json) -> None:
        await self.shards[self._shard_of(server_id)].dispatch(event, data)

    async def drop(self, *, resumable: bool) -> None:
        for shard in list(self.shards.values()):
            link, shard.link = shard.link, None
            if link and resumable:
                await link.socket.close(code=4000)
            elif link:
                self.identified.clear()
                await link.send({"op": INVALID_SESSION, "d": False})

    async def connect(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(compress=False, timeout=1)
        await socket.prepare(request)
        link = Link(socket, request.query.get("compress") == "zlib-stream")
        await link.send({"op": HELLO, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            payload = json.loads(frame.data) if frame.type is WSMsgType.TEXT else {"op": None}
            if payload["op"] == HEARTBEAT:
                await link.send({"op": ACK})
            elif payload["op"] == IDENTIFY:
                await self._identify(link, payload["d"]["shard"][0], f"ws://{request.host}/gateway")
            elif payload["op"] == RESUME:
                await self._resume(link, payload["d"])
        return socket

    async def _identify(self, link: Link, number: int, url: str) -> None:
        self.identifies += 1
        shard = self.shards[number] = Shard(link)
        own = [server for server in self.servers if self._shard_of(server) == number]
        ready = {
            "v": 10,
            "user": shapes.BOT,
            "guilds": [{"id": str(server), "unavailable": True} for server in own],
            "session_id": str(number),
            "resume_gateway_url": url,
            "shard": [number, self.shard_count],
            "application": {"id": str(shapes.APPLICATION_ID), "flags": 0},
        }
        await shard.dispatch("READY", ready)
        for server in own:
            await shard.dispatch("GUILD_CREATE", shapes.server(server))
        if len(self.shards) == self.shard_count:
            self.identified.set()

    async def _resume(self, link: Link, data: Json) -> None:
        self.resumes += 1
        shard, sent = self.shards[int(data["session_id"])], data["seq"]
        while missed := [payload for payload in shard.recent if payload["s"] > sent]:
            for payload in missed:
                await link.send(payload)
            sent = missed[-1]["s"]
        shard.link = link
        await shard.dispatch("RESUMED", {})

    def _shard_of(self, server_id: int) -> int:
        return (server_id >> 22) % self.shard_count

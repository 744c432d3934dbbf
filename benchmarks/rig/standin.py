"""The stand-in for Discord: the HTTP routes that the bot uses, with faults to order."""

import asyncio
import itertools
import json
import ssl
import time
from collections import defaultdict, deque
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from email.utils import formatdate
from typing import NamedTuple

from aiohttp import web

from benchmarks.rig import shapes
from benchmarks.rig.gateway import Gateway
from benchmarks.rig.shapes import Json

TOKEN = "stand-in.token"
ANSWER_SECONDS = 3
POST_SECONDS = 60
GLOBAL_LIMIT = 50  # requests a second, answers to interactions apart
DISCORD_EPOCH = 1_420_070_400
NEW_MESSAGE, THINKING, UPDATE, FORM = 4, 5, 7, 9
UPLOAD_BYTES = 10 * 2**20
SEE_BELOW = "Ready: see below."  # fills a private deferral, ahead of a public answer

Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]


@dataclass
class Asked:
    """An interaction. `message` comes with the answer, or after it if that was a deferral."""

    channel_id: int
    pressed: Json | None
    sent_at: float = field(default_factory=time.perf_counter)
    seconds: float | None = None  # until it was first answered
    deferred: bool = False
    message: asyncio.Future[Json] = field(default_factory=asyncio.Future)
    delivered_seconds: float = 0  # until `message` came
    file: bytes = b""


class Delivery(NamedTuple):
    """Something that the bot did unasked."""

    kind: str  # a post's `kind_of`, edit, deletion, role, or needless role (no change)
    channel_id: int  # 0 for a role
    at: float


def kind_of(post: Json) -> str:
    """Day, reminder or other, by the button that turns reminders on or off."""
    ids = {it.get("custom_id") for row in post["components"] for it in row["components"]}
    return "day" if "remind" in ids else "reminder" if "remind!:0" in ids else "other"


def _reply(body: object, status: int = 200, **headers: str) -> web.Response:
    headers = {"Content-Type": "application/json", "Via": "1.1 stand-in", **headers}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


def _error(status: int, code: int = 0) -> web.Response:
    body = {"code": code, "message": "From the stand-in", "retry_after": 0.2, "global": False}
    return _reply(body, status)


class StandIn:
    def __init__(self, servers: Sequence[int]) -> None:
        self.gateway = Gateway(servers)
        self.url = ""
        self.clock_offset = 0.0  # the bot is launched with the same one
        self.posts: defaultdict[int, list[Json]] = defaultdict(list)
        self.roles: defaultdict[tuple[int, int], set[int]] = defaultdict(set)  # by server and user
        self.deliveries: list[Delivery] = []
        self.on_delivery: Callable[[Delivery], None] = lambda _: None  # before the bot is answered
        self.over_limit = 0
        self.fault: Callable[[web.Request], int | None] = lambda _: None  # a status to answer with
        self.delay_seconds = 0.0  # between taking a request and answering it
        self.application = dict(shapes.APPLICATION)
        self.commands: list[Json] = []
        self.emoji: list[Json] = []
        self.identifies_allowed = 1000
        self._asked: dict[str, Asked] = {}
        self._posted = asyncio.Event()
        self._counter = itertools.count()
        self._requests_made: defaultdict[int, int] = defaultdict(int)  # by user
        self._recent_requests: deque[float] = deque(maxlen=GLOBAL_LIMIT)

    @asynccontextmanager
    async def serving(self, tls: ssl.SSLContext | None = None) -> AsyncIterator["StandIn"]:
        """Serving again, as after an outage, takes the same port."""
        app = web.Application(middlewares=[self._admit], client_max_size=UPLOAD_BYTES)
        app.on_response_prepare.append(self._date)
        application = f"/api/applications/{shapes.APPLICATION_ID}"
        webhook = "/api/webhooks/{application}/{token}"
        member = "/api/guilds/{server}/members/{user}"
        app.add_routes(
            [
                web.get("/gateway", self.gateway.connect),
                web.get("/api/users/@me", self._fixed(shapes.BOT)),
                web.get("/api/oauth2/applications/@me", self._fixed(self.application)),
                web.get("/api/gateway/bot", self._gateway_details),
                web.put(f"{application}/commands", self._register),
                web.get(f"{application}/commands", self._fixed(self.commands)),
                web.get(f"{application}/emojis", self._fixed({"items": self.emoji})),
                web.post(f"{application}/emojis", self._create_emoji),
                web.post("/api/interactions/{id}/{token}/callback", self._callback),
                web.post(webhook, self._late_answer),
                web.patch(webhook + "/messages/{message}", self._late_answer),
                web.post("/api/channels/{channel}/messages", self._post),
                web.get("/api/channels/{channel}/messages", self._history),
                web.patch("/api/channels/{channel}/messages/{message}", self._edit),
                web.delete("/api/channels/{channel}/messages/{message}", self._delete),
                web.get(member, self._member),
                web.put(member + "/roles/{role}", self._change_role),
                web.delete(member + "/roles/{role}", self._change_role),
            ]
        )
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await runner.setup()
        try:
            port = int(self.url.rpartition(":")[2] or 0)
            await web.TCPSite(runner, "127.0.0.1", port, backlog=4096, ssl_context=tls).start()
            self.url = f"{'https' if tls else 'http'}://127.0.0.1:{runner.addresses[0][1]}"
            yield self
        finally:
            await runner.cleanup()

    def snowflake(self) -> int:
        milliseconds = int((time.time() + self.clock_offset - DISCORD_EPOCH) * 1000)
        return milliseconds << 22 | next(self._counter) % 2**22

    async def ask(self, server_id: int, user_id: int, data: Json, pressed: Json | None) -> Asked:
        # These players press faster than a second tap. So their requests are dated 0 to 3 minutes
        # early in turn, and none seems to follow the last answer that the bot knows to be given.
        self._requests_made[user_id] += 1
        number = self.snowflake() - self._requests_made[user_id] % 4 * (60_000 << 22)
        payload = shapes.interaction(number, server_id, user_id, data, pressed)
        asked = self._asked[payload["token"]] = Asked(shapes.channel_of(server_id), pressed)
        await self.gateway.dispatch(server_id, "INTERACTION_CREATE", payload)
        return asked

    def post_count(self) -> int:
        return sum(map(len, self.posts.values()))

    async def posted(self, count: int) -> None:
        """Wait until that many posts have arrived in all. The last may not be answered yet."""
        async with asyncio.timeout(POST_SECONDS):
            while self.post_count() < count:
                self._posted.clear()
                await self._posted.wait()

    async def _date(self, _request: web.Request, response: web.StreamResponse) -> None:
        response.headers["Date"] = formatdate(time.time() + self.clock_offset, usegmt=True)

    @web.middleware
    async def _admit(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        if request.path == "/gateway":
            return await handler(request)
        if "token" not in request.match_info:
            if request.headers.get("Authorization") != f"Bot {TOKEN}":
                return _error(401)
            now, recent = time.perf_counter(), self._recent_requests
            # Emoji have limits of their own, which Discord does not publish.
            if request.path.startswith(("/api/channels/", "/api/guilds/")):
                if len(recent) == GLOBAL_LIMIT and now - recent[0] < 1:
                    self.over_limit += 1
                    return _error(429)
                recent.append(now)
        if status := self.fault(request):
            return _error(status, 10062 if status == 404 else 0)
        try:
            response = await handler(request)
        except ConnectionError:  # the bot was killed in mid-request
            return _error(400)
        if self.delay_seconds:
            await asyncio.sleep(self.delay_seconds)
        return response

    def _fixed(self, body: object) -> Handler:
        async def handler(_: web.Request) -> web.Response:
            return _reply(body)

        return handler

    async def _gateway_details(self, request: web.Request) -> web.Response:
        left = self.identifies_allowed - self.gateway.identifies
        limit = {"total": 1000, "remaining": left, "reset_after": 0, "max_concurrency": 1}
        url, shards = f"ws://{request.host}/gateway", self.gateway.shard_count
        return _reply({"url": url, "shards": shards, "session_start_limit": limit})

    async def _register(self, request: web.Request) -> web.Response:
        sent = await request.json()
        self.commands[:] = [shapes.registered(self.snowflake(), command) for command in sent]
        return _reply(self.commands)

    async def _create_emoji(self, request: web.Request) -> web.Response:
        self.emoji.append(shapes.emoji(self.snowflake(), (await request.json())["name"]))
        return _reply(self.emoji[-1], 201)

    async def _callback(self, request: web.Request) -> web.Response:
        body, token = await request.json(), request.match_info["token"]
        asked = self._asked.get(token)
        if asked is None or asked.seconds is not None:
            return _error(400, 40060)
        if (seconds := time.perf_counter() - asked.sent_at) > ANSWER_SECONDS:
            return _error(404, 10062)
        asked.seconds = seconds
        answer: Json = {"interaction": {"id": request.match_info["id"], "type": 3}}
        if body["type"] in (NEW_MESSAGE, UPDATE):
            message = self._deliver(token, body["data"], in_place=body["type"] == UPDATE)
            answer["interaction"]["response_message_id"] = message["id"]
            answer["resource"] = {"type": body["type"], "message": message}
        elif body["type"] == FORM:
            self._asked.pop(token).message.set_result(body["data"])
        else:
            asked.deferred = True
            if body["type"] == THINKING:  # the answer fills this placeholder, and is as private
                data = body.get("data") or {}
                asked.pressed = shapes.message(self.snowflake(), asked.channel_id, data)
        return _reply(answer)

    async def _late_answer(self, request: web.Request) -> web.Response:
        token, file = request.match_info["token"], b""
        if request.content_type == "multipart/form-data":
            form = await request.post()
            body = json.loads(form["payload_json"])
            with form["files[0]"].file as upload:
                file = upload.read()
        else:
            body = await request.json()
        if token in self._asked and body.get("content") != SEE_BELOW:
            self._asked[token].file = file
            return _reply(self._deliver(token, body, in_place=request.method == "PATCH"))
        return _reply(shapes.message(self.snowflake(), 1, body))

    def _deliver(self, token: str, body: Json, *, in_place: bool) -> Json:
        asked = self._asked.pop(token)
        message = shapes.message(self.snowflake(), asked.channel_id, body)
        if in_place and asked.pressed:
            message |= {"id": asked.pressed["id"], "flags": asked.pressed["flags"]}
        asked.delivered_seconds = time.perf_counter() - asked.sent_at
        asked.message.set_result(message)
        return message

    async def _post(self, request: web.Request) -> web.Response:
        # The nonce is ignored, as Discord does after a few minutes: the harder case.
        channel_id = int(request.match_info["channel"])
        message = shapes.message(self.snowflake(), channel_id, await request.json())
        self.posts[channel_id].append(message)
        self._posted.set()
        self._note(kind_of(message), channel_id)
        return _reply(message)

    async def _history(self, request: web.Request) -> web.Response:
        posts = self.posts[int(request.match_info["channel"])]
        later = [post for post in posts if int(post["id"]) > int(request.query["after"])]
        return _reply(later[: int(request.query["limit"])][::-1])

    async def _edit(self, request: web.Request) -> web.Response:
        message_id, channel_id = (int(request.match_info[name]) for name in ("message", "channel"))
        message = shapes.message(message_id, channel_id, await request.json())
        self._note("edit", channel_id)
        return _reply(message)

    async def _delete(self, request: web.Request) -> web.Response:
        self._note("deletion", int(request.match_info["channel"]))
        return web.Response(status=204)

    async def _member(self, request: web.Request) -> web.Response:
        server, user = (int(request.match_info[name]) for name in ("server", "user"))
        return _reply(shapes.member(shapes.user(user), self.roles[server, user]))

    async def _change_role(self, request: web.Request) -> web.Response:
        server, user, role = (int(request.match_info[name]) for name in ("server", "user", "role"))
        held, giving = self.roles[server, user], request.method == "PUT"
        needless = (role in held) == giving
        (held.add if giving else held.discard)(role)
        self._note("needless role" if needless else "role", 0)
        return web.Response(status=204)

    def _note(self, kind: str, channel_id: int) -> None:
        self.deliveries.append(Delivery(kind, channel_id, time.perf_counter()))
        self.on_delivery(self.deliveries[-1])

"""The gateway: one session a shard, whose events wait for a RESUME while it is disconnected."""

import asyncio
import contextlib
from collections import deque

import orjson
from aiohttp import WSMsgType, web

from tests.wire import payloads
from tests.wire.loopback import gateway_url

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, RECONNECT, INVALID_SESSION, HELLO, HEARTBEAT_ACK = (
    0,
    1,
    2,
    6,
    7,
    9,
    10,
    11,
)
AUTHENTICATION_FAILED = 4004
GOODBYES = (1000, 1001)
EVENTS_KEPT = 1000


class _Connection:
    """Frames go through a queue, so that sending one needs no await and keeps its order."""

    def __init__(self, socket, transport):
        self.socket = socket
        self.transport = transport
        self.frames = asyncio.Queue()
        self.session = None

    def send(self, op, data=None):
        self.frames.put_nowait(orjson.dumps({"op": op, "d": data}))

    async def write(self):
        with contextlib.suppress(ConnectionError):
            while True:
                await self.socket.send_frame(await self.frames.get(), WSMsgType.TEXT)


class _Session:
    def __init__(self, session_id, shard):
        self.id = session_id
        self.shard = shard
        self.sequence = 0
        self.recent = deque(maxlen=EVENTS_KEPT)
        self.connection = None

    def dispatch(self, event, data):
        self.sequence += 1
        frame = orjson.dumps({"op": DISPATCH, "t": event, "s": self.sequence, "d": data})
        self.recent.append(frame)
        if self.connection:
            self.connection.frames.put_nowait(frame)


class Gateway:
    def __init__(self, wire, shards):
        self._wire = wire
        self._sessions = {}
        self._connections = set()
        self.shards = shards
        # Clear it for an outage, in which a new connection is left waiting.
        self.reachable = asyncio.Event()
        self.reachable.set()
        self.heartbeat_seconds = 41.25
        self.identifies = self.resumes = self.heartbeats = 0
        # What the last IDENTIFY asked for.
        self.intents = None

    @property
    def connected(self):
        return sum(session.connection is not None for session in self._sessions.values()) == self.shards

    def dispatch(self, event, data, guild=None):
        """Send an event to the guild's shard. With no session there, it is lost."""
        if session := self._sessions.get(self._shard_of(guild)):
            session.dispatch(event, data)

    def disconnect(self, *, resumable=True):
        """Ask the bot to reconnect. Events from now on reach it only if it can resume."""
        for session in self._sessions.values():
            if session.connection:
                session.connection.send(RECONNECT)
                session.connection = None
        if not resumable:
            self._sessions.clear()

    def cut(self):
        """Drop every connection without a word."""
        for session in self._sessions.values():
            session.connection = None
        for connection in self._connections:
            connection.transport.abort()

    def _shard_of(self, guild):
        return (guild.id >> 22) % self.shards if guild else 0

    async def serve(self, request):
        await self.reachable.wait()
        if request.transport is None:
            return web.Response(status=400)
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        connection = _Connection(socket, request.transport)
        self._connections.add(connection)
        writer = asyncio.create_task(connection.write())
        connection.send(HELLO, {"heartbeat_interval": int(self.heartbeat_seconds * 1000)})
        try:
            while (frame := await socket.receive()).type is WSMsgType.TEXT:
                await self._receive(connection, orjson.loads(frame.data))
        finally:
            writer.cancel()
            self._connections.discard(connection)
        session = connection.session
        if session and session.connection is connection:
            session.connection = None
            said_goodbye = frame.type is WSMsgType.CLOSE and frame.data in GOODBYES
            if said_goodbye and self._sessions.get(session.shard) is session:
                del self._sessions[session.shard]
        return socket

    async def _receive(self, connection, frame):
        op, data = frame["op"], frame.get("d")
        if op == HEARTBEAT:
            self.heartbeats += 1
            connection.send(HEARTBEAT_ACK)
        elif op in (IDENTIFY, RESUME) and data["token"] != self._wire.token:
            await connection.socket.close(code=AUTHENTICATION_FAILED)
        elif op == IDENTIFY:
            self._identify(connection, data)
        elif op == RESUME:
            self._resume(connection, data)

    def _identify(self, connection, data):
        shard = data.get("shard", [0, 1])
        session = self._sessions[shard[0]] = _Session(str(self._wire.new_id()), shard[0])
        session.connection, connection.session = connection, session
        guilds = [g for g in self._wire.guilds.values() if g.has_bot and self._shard_of(g) == session.shard]
        ready = {
            "v": 10,
            "user": payloads.BOT_USER,
            "application": {"id": payloads.APP, "flags": 0},
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
            "session_id": session.id,
            "resume_gateway_url": str(gateway_url(self._wire.address)),
            "shard": shard,
        }
        session.dispatch("READY", ready)
        for guild in guilds:
            session.dispatch("GUILD_CREATE", payloads.guild(guild))
        self.intents = data["intents"]
        self.identifies += 1

    def _resume(self, connection, data):
        session = next((each for each in self._sessions.values() if each.id == data["session_id"]), None)
        missed = session.sequence - (data["seq"] or 0) if session else None
        if missed is None or not 0 <= missed <= len(session.recent):
            connection.send(INVALID_SESSION, False)
            return
        session.connection, connection.session = connection, session
        for frame in list(session.recent)[len(session.recent) - missed :]:
            connection.frames.put_nowait(frame)
        session.dispatch("RESUMED", {})
        self.resumes += 1

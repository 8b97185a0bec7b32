"""Hands a bot's answers to the stand-in's endpoints with no socket between, for tests that are not about HTTP.

Requests by bot token, uploads, and everything while a fault is scripted still go by the socket.
"""

import asyncio
import re
from contextlib import asynccontextmanager
from typing import NamedTuple

import aiohttp

from tests.wire import rest
from tests.wire.loopback import API

_BY_TOKEN = (f"{API}/interactions/", f"{API}/webhooks/")


class _Request(NamedTuple):
    """The part of aiohttp's request that an endpoint uses."""

    method: str
    path: str
    match_info: dict
    query: dict
    body: str | None
    content_type: str = "application/json"

    async def read(self):
        return self.body


class _Response:
    """The part of aiohttp's response that discord.py uses."""

    def __init__(self, reply):
        self.status, self.reason, self.headers = reply.status, reply.reason, reply.headers
        self._body = reply.body or b""

    async def text(self, encoding):
        return self._body.decode(encoding)


@asynccontextmanager
async def _exchange(endpoint, request):
    # Other tasks get their turn on the way there and on the way back.
    await asyncio.sleep(0)
    reply = await endpoint(request)
    await asyncio.sleep(0)
    yield _Response(reply)


def take_shortcut(wire, monkeypatch):
    by_socket = aiohttp.ClientSession.request
    routes = [
        (route.method, re.compile(re.sub(r"{(\w+)}", r"(?P<\1>[^/]+)", route.path)), route.handler)
        for route in rest.routes(wire)
        if route.path.startswith(_BY_TOKEN)
    ]

    def request(session, method, url, *, data=None, params=None, **options):
        if not wire.faults.pending and isinstance(data, str | None):
            path = url.removeprefix(wire.address)
            for served, pattern, endpoint in routes:
                if served == method and (found := pattern.fullmatch(path)):
                    query = {name: str(value) for name, value in (params or {}).items()}
                    return _exchange(endpoint, _Request(method, path, found.groupdict(), query, data))
        return by_socket(session, method, url, data=data, params=params, **options)

    monkeypatch.setattr(aiohttp.ClientSession, "request", request)

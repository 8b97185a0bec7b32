"""The way of every REST request: read, count, strike with any fault, authorise, route, reply."""

import asyncio
from collections import Counter
from email.utils import formatdate
from functools import lru_cache
from typing import Any, NamedTuple

import orjson
from aiohttp import web

from tests.wire import bot_routes, token_routes
from tests.wire.errors import ApiError, ViolationError
from tests.wire.loopback import API


class Call(NamedTuple):
    path: dict
    query: Any
    body: Any
    # The name and size of each upload.
    files: list
    # For the reply.
    headers: dict


class Logged(NamedTuple):
    method: str
    path: str
    body: Any
    status: int


class Traffic:
    def __init__(self, keep_log):
        self.bot_requests = 0
        # First answers, follow-ups and their edits.
        self.token_requests = 0
        # By method and pattern, such as "PUT /applications/{app}/commands".
        self.routes = Counter()
        self.statuses = Counter()
        self.error_codes = Counter()
        self.log = [] if keep_log else None


def routes(wire):
    for table, by_bot in ((bot_routes.ROUTES, True), (token_routes.ROUTES, False)):
        for method, pattern, handler in table:
            yield web.route(method, API + pattern, _endpoint(wire, f"{method} {pattern}", handler, by_bot))
    yield web.route("*", API + "/{rest:.*}", _endpoint(wire, "unknown", _unknown, by_bot=True))


def _unknown(wire, call):
    raise ViolationError("the stand-in does not serve this route", code=0, status=404)


def _endpoint(wire, name, handler, by_bot):
    def carry_out(request, call):
        try:
            if by_bot:
                if request.headers.get("Authorization") != f"Bot {wire.token}":
                    raise ApiError(status=401, message="401: Unauthorized")
                wire.rates.spend_global()
            return handler(wire, call)
        except ViolationError as error:
            wire.note_violation(f"{request.method} {request.path.removeprefix(API)}: {error.problem}")
            return error
        except ApiError as error:
            return error
        except Exception as error:
            # The bot would retry a 500 and hide the cause from the test.
            wire.note_violation(f"{name}: the stand-in could not handle the request: {error!r}")
            return ApiError(50035)

    async def endpoint(request):
        try:
            call = Call(request.match_info, request.query, *await _read(request), {})
        except ConnectionError:  # the bot was killed in mid-request
            return web.Response(status=400)
        traffic, path = wire.traffic, request.path.removeprefix(API)
        traffic.bot_requests += by_bot
        traffic.token_requests += not by_bot
        traffic.routes[name] += 1
        if fault := wire.faults.pick(request.method, path):
            result = await _suffer(fault, request, lambda: carry_out(request, call))
        else:
            result = carry_out(request, call)
        reply = _reply(result, call.headers)
        reply.headers["Date"] = _http_date(int(wire.now()))
        traffic.statuses[reply.status] += 1
        if isinstance(result, ApiError) and result.code:
            traffic.error_codes[result.code] += 1
        if traffic.log is not None:
            traffic.log.append(Logged(request.method, path, call.body, reply.status))
        return reply

    return endpoint


@lru_cache(maxsize=1)
def _http_date(seconds):
    return formatdate(seconds, usegmt=True)


async def _read(request):
    if not request.content_type.startswith("multipart/"):
        return orjson.loads(await request.read() or b"{}"), []
    body, files = {}, []
    async for part in await request.multipart():
        data = await part.read()
        if part.name == "payload_json":
            body = orjson.loads(data)
        else:
            files.append((part.filename, len(data)))
    return body, files


async def _suffer(fault, request, carry_out):
    result = carry_out() if fault.after else None
    await asyncio.sleep(fault.delay)
    if fault.drop:
        if request.transport:
            request.transport.abort()
        # Nobody receives this status. It marks the request as lost in the counts.
        return ApiError(status=499)
    return fault.error() or (result if fault.after else carry_out())


def _reply(result, headers):
    if result is None:
        return web.Response(status=204, headers=headers)
    status = 200
    if isinstance(result, ApiError):
        status, headers, result = result.status, headers | result.headers, result.body
    # discord.py parses a body only if its type carries no charset.
    headers = headers | {"Content-Type": "application/json"}
    return web.Response(status=status, body=orjson.dumps(result), headers=headers)

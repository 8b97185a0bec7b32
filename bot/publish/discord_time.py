"""Where Discord tells the time: in its first reply's Date header, and then in the id of every interaction."""

from email.utils import parsedate_to_datetime
from types import SimpleNamespace

import aiohttp
from discord.utils import DISCORD_EPOCH

from bot.runtime.clock import Clock


def time_of(snowflake: int) -> float:
    return ((snowflake >> 22) + DISCORD_EPOCH) / 1000


def first_date_trace(clock: Clock) -> aiohttp.TraceConfig:
    async def read(
        session: aiohttp.ClientSession, _: SimpleNamespace, ended: aiohttp.TraceRequestEndParams
    ) -> None:
        if "Date" in ended.response.headers:
            clock.observe(parsedate_to_datetime(ended.response.headers["Date"]).timestamp())
            # Tracing slows every request.
            session.trace_configs.clear()

    trace = aiohttp.TraceConfig()
    trace.on_request_end.append(read)
    return trace

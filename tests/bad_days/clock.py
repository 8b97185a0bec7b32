"""One fake clock for the event loop, the bot and the stand-in. It moves only when nothing has work to do."""

import asyncio
import sqlite3
import sys
import time
from datetime import UTC, datetime

import aiosqlite
import discord

from tests.in_line import run_threads_in_line

_EPOCH = datetime(2030, 1, 1, tzinfo=UTC).timestamp()
# Not the machine's own, which would round every sum differently in each run.
_UPTIME = 100_000.0
# Real seconds for bytes written to a loopback socket to become readable. Linux delivers them as they are written.
_LOOPBACK_DELAY = 0 if sys.platform == "linux" else 0.0001
_CONNECTIONS = (sqlite3.Connection, aiosqlite.Connection)


class Clock:
    def __init__(self, monkeypatch, *, tells_the_date=True):
        loop = asyncio.get_running_loop()
        self._monotonic = self._began = _UPTIME
        self._sockets_were_busy = False
        # Seconds that each database statement takes.
        self.disk_delay = 0
        # Seconds that each busy round of the loop takes, as when the processor is overloaded.
        self.lateness = 0
        self._real_select = loop._selector.select
        monkeypatch.setattr(loop._selector, "select", self._select)
        monkeypatch.setattr(time, "monotonic", lambda: self._monotonic)
        if tells_the_date:
            monkeypatch.setattr(discord.utils, "utcnow", lambda: datetime.fromtimestamp(self.now(), UTC))
        run_threads_in_line(loop, monkeypatch)
        monkeypatch.setattr(loop, "run_in_executor", self._delayed(loop.run_in_executor))
        monkeypatch.setattr(aiosqlite.Connection, "_execute", self._delayed(aiosqlite.Connection._execute))

    def now(self):
        return _EPOCH + self._monotonic - self._began

    def stand_still(self, seconds):
        """Let time pass in which the process runs nothing."""
        self._monotonic += seconds

    def _delayed(self, work):
        async def late(*args, **kwargs):
            await asyncio.sleep(self.disk_delay)
            return await work(*args, **kwargs)

        def delayed(*args, **kwargs):
            if self.disk_delay and any(isinstance(each, _CONNECTIONS) for each in args):
                return asyncio.ensure_future(late(*args, **kwargs))
            return work(*args, **kwargs)

        return delayed

    def _select(self, timeout):
        ready = self._real_select(0)
        if not ready and timeout != 0:
            if timeout is None:
                return self._real_select(0.05)
            if self._sockets_were_busy and _LOOPBACK_DELAY:
                time.sleep(_LOOPBACK_DELAY)
                ready = self._real_select(0)
            if not ready:
                self._sockets_were_busy = False
                self._monotonic += timeout
        elif self.lateness and timeout == 0:
            self._monotonic += self.lateness
        self._sockets_were_busy |= bool(ready)
        return ready

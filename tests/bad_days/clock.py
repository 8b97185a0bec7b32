"""One fake clock for the event loop, the bot and the stand-in. It moves only when nothing has work to do."""

import asyncio
import sqlite3
import time
from datetime import UTC, datetime

import aiosqlite
import discord

_EPOCH = datetime(2030, 1, 1, tzinfo=UTC).timestamp()
# Not the machine's own, which would round every sum differently in each run.
_UPTIME = 100_000.0
# Real seconds for bytes written to a loopback socket to become readable.
_LOOPBACK_DELAY = 0.0001


class Clock:
    def __init__(self, monkeypatch, *, tells_the_date=True):
        loop = asyncio.get_running_loop()
        self._monotonic = self._began = _UPTIME
        self._in_threads = 0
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
        monkeypatch.setattr(asyncio, "to_thread", self._holding_time(asyncio.to_thread))
        for name in ("_connect", "_execute", "close"):
            held = self._holding_time(getattr(aiosqlite.Connection, name), on_disk=name == "_execute")
            monkeypatch.setattr(aiosqlite.Connection, name, held)

    def now(self):
        return _EPOCH + self._monotonic - self._began

    def stand_still(self, seconds):
        """Let time pass in which the process runs nothing."""
        self._monotonic += seconds

    def _holding_time(self, in_a_thread, *, on_disk=False):
        async def held(*args, **kwargs):
            writes = any(isinstance(argument, sqlite3.Connection) for argument in args)
            if (on_disk or writes) and self.disk_delay:
                await asyncio.sleep(self.disk_delay)
            self._in_threads += 1
            try:
                return await in_a_thread(*args, **kwargs)
            finally:
                self._in_threads -= 1

        return held

    def _select(self, timeout):
        ready = self._real_select(0)
        if not ready and timeout != 0:
            if self._in_threads or timeout is None:
                return self._real_select(0.05)
            if self._sockets_were_busy:
                time.sleep(_LOOPBACK_DELAY)
                ready = self._real_select(0)
            if not ready:
                self._sockets_were_busy = False
                self._monotonic += timeout
        elif self.lateness and timeout == 0:
            self._monotonic += self.lateness
        self._sockets_were_busy |= bool(ready)
        return ready

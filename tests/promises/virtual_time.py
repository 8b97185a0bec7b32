"""An event loop whose clock jumps to the next timer, and which runs a thread's work in line.

With no threads and no sockets, a run depends on its seed alone.
"""

import asyncio
import time
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime
from functools import partial
from unittest.mock import patch

import aiosqlite
import discord

EPOCH = datetime(2030, 1, 1, 12, tzinfo=UTC).timestamp()


class VirtualLoop(asyncio.BaseEventLoop):
    def __init__(self):
        super().__init__()
        self._selector = self
        self._elapsed = 0.0
        # A nanosecond is lost in the rounding of a clock that has run for months.
        self._clock_resolution = 1e-6
        self.host_clock_error = 0.0
        # A monotonic clock stands still while its machine sleeps.
        self.slept = 0.0

    def time(self):
        return self._elapsed

    def now(self):
        """The true time, which is Discord's."""
        return EPOCH + self._elapsed + self.slept

    def select(self, timeout):
        assert timeout is not None, "every task is waiting for another"
        self._elapsed += timeout
        return ()

    def run_in_executor(self, executor, function, *arguments):
        future = self.create_future()

        def work():
            if not future.cancelled():
                try:
                    future.set_result(function(*arguments))
                except Exception as error:
                    future.set_exception(error)

        self.call_soon(work)
        return future

    def _process_events(self, events):
        pass

    def _write_to_self(self):
        pass

    def drop_timers(self):
        for timer in self._scheduled:
            timer.cancel()

    @contextmanager
    def installed(self):
        def host_time():
            return self.now() + self.host_clock_error

        with ExitStack() as stack:
            for owner, name, value in (
                (time, "monotonic", self.time),
                (time, "time", host_time),
                (discord.utils, "utcnow", lambda: datetime.fromtimestamp(host_time(), UTC)),
                (aiosqlite.core, "Thread", _NoThread),
                (aiosqlite.core, "SimpleQueue", _InLine),
            ):
                stack.enter_context(patch.object(owner, name, value))
            yield


class _NoThread:
    def __init__(self, **_):
        pass

    def start(self):
        pass


class _InLine:
    """Stands in for the queue to aiosqlite's thread."""

    def put_nowait(self, job):
        future, function = job
        if future is None:
            function()
        else:
            future.get_loop().call_soon(partial(self._run, future, function))

    def _run(self, future, function):
        try:
            result = function()
        except Exception as error:
            if not future.done():
                future.set_exception(error)
        else:
            if not future.done():
                future.set_result(result)

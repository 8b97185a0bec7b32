"""An event loop whose clock jumps to the next timer, and which runs a thread's work in line.

With no threads and no sockets, a run depends on its seed alone.
"""

import asyncio
import time
from contextlib import contextmanager
from datetime import UTC, datetime

import discord
import pytest

from tests.in_line import run_threads_in_line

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

        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(time, "monotonic", self.time)
            patch.setattr(time, "time", host_time)
            patch.setattr(discord.utils, "utcnow", lambda: datetime.fromtimestamp(host_time(), UTC))
            run_threads_in_line(self, patch)
            yield

"""Lets requests in no faster than they are finished, so that too much work costs only the excess."""

import asyncio
import math
import time
from collections import deque

# Work that has begun needs several rounds of the event loop, and so does the gateway's heartbeat.
STARTS_A_ROUND = 32
# Under half a second's work. Beyond it the oldest is dropped, since it has the least time left.
MOST_WAITING = 256
# Only a Discord that has stopped answering lets this many pile up.
MOST_RUNNING = 4096
# A wait this long means that the processor is full, and the bot then counts as busy for a while.
LONG_WAIT, BUSY_FOR = 0.25, 5
# Once the queue overflows, serving older requests would keep the bot that far behind, at a deferral each.
OLDEST_WHEN_SWAMPED = 0.75


class Admission:
    def __init__(self) -> None:
        self._waiting: deque[asyncio.Future[bool]] = deque()
        self._started = 0
        self._running = 0
        self._busy_until = self._swamped_until = -math.inf
        # When the request that was last let in or dropped was sent. All that were sent before it are dealt with.
        self.heard_until = 0.0

    @property
    def busy(self) -> bool:
        return time.monotonic() < self._busy_until

    @property
    def swamped(self) -> bool:
        """Whether requests have lately been dropped for lack of room."""
        return time.monotonic() < self._swamped_until

    def note_busy(self) -> None:
        self._busy_until = time.monotonic() + BUSY_FOR

    async def enter(self, sent_at: float, age: float) -> bool:
        """Whether to serve a request. If so, `leave` must follow."""
        if age > OLDEST_WHEN_SWAMPED and self.swamped:
            if not self._waiting:
                self.heard_until = sent_at
            return False
        if self._started < STARTS_A_ROUND:
            admitted = self._start()
        else:
            if len(self._waiting) == MOST_WAITING and not (oldest := self._waiting.popleft()).done():
                oldest.set_result(False)
                self._swamped_until = time.monotonic() + BUSY_FOR
            self._waiting.append(turn := asyncio.get_running_loop().create_future())
            began, admitted = time.monotonic(), await turn
            if time.monotonic() - began > LONG_WAIT:
                self.note_busy()
        self.heard_until = sent_at
        if admitted and self._running < MOST_RUNNING:
            self._running += 1
            return True
        self.note_busy()
        return False

    def leave(self) -> None:
        self._running -= 1

    def _start(self) -> bool:
        if not self._started:
            asyncio.get_running_loop().call_soon(self._next_round)
        self._started += 1
        return True

    def _next_round(self) -> None:
        self._started = 0
        while self._waiting and self._started < STARTS_A_ROUND:
            if not (turn := self._waiting.popleft()).done():
                turn.set_result(self._start())

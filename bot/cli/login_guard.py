"""Keeping a crash loop from using up the day's gateway logins, after which Discord resets the token.

It keeps no count and reads no date. Discord says how many are left, and the wait comes before each login.
"""

import asyncio
import logging
import math
import time
from collections.abc import Awaitable, Callable

from discord import SessionStartLimits

log = logging.getLogger(__name__)

# Logins are free until only this share is left.
SCARCE = 0.25
# Never spent on a start, so that every shard of the last one can still log in.
RESERVE = 50
ASK_EVERY = 60


def _pause(limits: SessionStartLimits) -> float:
    """How long after the last login the next may be, so that those left last until the count is reset."""
    if limits.remaining > limits.total * SCARCE:
        return 0
    if limits.remaining <= RESERVE:
        return math.inf
    return limits.reset_after / 1000 / (limits.remaining - RESERVE)


class LoginGuard:
    def __init__(self, fetch_limits: Callable[[], Awaitable[SessionStartLimits]]) -> None:
        self._fetch_limits = fetch_limits
        # For all that a new process knows, the one before it has only just logged in.
        self._last_login = time.monotonic()
        self._next_login: float | None = None

    @property
    def login_in(self) -> float | None:
        return None if self._next_login is None else max(0, self._next_login - time.monotonic())

    async def wait_for_turn(self) -> None:
        while True:
            limits, now = await self._fetch_limits(), time.monotonic()
            wait = self._last_login + _pause(limits) - now
            if wait <= 0:
                self._last_login, self._next_login = now, None
                return
            wait = min(wait, limits.reset_after / 1000 + 1)
            if self._next_login is None:
                log.warning(
                    "Only %d of today's %d gateway logins are left, so the bot waits %d seconds before using "
                    "one. Has it been crashing, or is another program using its token?",
                    *(limits.remaining, limits.total, math.ceil(wait)),
                )
            self._next_login = now + wait
            await asyncio.sleep(min(wait + 0.1, ASK_EVERY))

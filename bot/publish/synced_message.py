"""One Discord message kept in step with the newest picture of something."""

import asyncio
import logging
import math
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from bot.publish.error_codes import DISCORD_ERRORS, describe, may_pass
from bot.runtime.background import Background
from bot.ui.components import Screen

log = logging.getLogger(__name__)

RETRY_AFTER = (2, 4, 8, 16, 32)
# Briefly at first, so that a single stall makes no table late.
GIVE_WAY_FOR = (0.5, 2, 4, 8, 15)
NOTHING: Screen = ()


class OutOfReachError(Exception):
    """There is no way to write to the message until an interaction brings one."""


class SyncedMessage(ABC):
    """Draws only when it is about to write, so pictures that are overtaken cost nothing."""

    def __init__(
        self, table_id: int, background: Background, spacing: float, on_idle: Callable[[], None]
    ) -> None:
        self._table_id = table_id
        self._background = background
        self._spacing = spacing
        self._on_idle = on_idle
        # The hash of what the message shows, or None when nobody knows. A whole screen would take much more memory.
        self._shown: int | None = None
        # When the oldest change that is not shown yet is to be written.
        self._due_at = math.inf
        self._writes = 0
        self._overlapped = False
        self._failures = 0
        self._not_before = 0.0
        self._gave_way = 0
        self._timer: asyncio.TimerHandle | None = None
        self._rings_at = 0.0

    @abstractmethod
    def wanted(self) -> Screen | None:
        """What the message should show, or None to leave it alone."""

    @abstractmethod
    async def write(self, screen: Screen) -> None: ...

    @property
    def gives_way_when_late_by(self) -> float:
        """A timer that rings late means that clicks are queueing for the processor, and some writes can wait."""
        return math.inf

    @property
    def being_written(self) -> bool:
        return self._writes > 0

    @property
    def idle(self) -> bool:
        return not self._writes and self._timer is None

    @property
    def in_step(self) -> bool:
        """False if the message is idle without a picture that is known to have arrived."""
        return self._shown is not None or not self.idle

    def refresh(self, within: float = 0) -> None:
        """Changes that come during the wait share one write."""
        if (due_at := time.monotonic() + within) < self._due_at:
            self._due_at = due_at
            if max(due_at, self._not_before) < self._rings_at:
                self._stop_timer()
        self._schedule()

    def redraw(self) -> None:
        """Write again even if the picture is the one that was last sent."""
        self._shown = None
        self._overlapped = self._writes > 0
        self.refresh()

    def hold_back(self, seconds: float) -> None:
        self._not_before = max(self._not_before, time.monotonic() + seconds)

    async def flush(self) -> None:
        """Make the write that is waiting, now."""
        if self._timer is not None:
            self._rings_at = time.monotonic()
            await self._catch_up()

    @contextmanager
    def writing(self, screen: Screen) -> Iterator[None]:
        """Track a write, an answer included. Of two at once either may land last, so one more follows."""
        self._stop_timer()
        self._overlapped |= self._writes > 0
        self._writes += 1
        self._shown = None
        try:
            yield
        except DISCORD_ERRORS as error:
            self._failed(error)
        except OutOfReachError:
            self._failures = 0
        else:
            self._failures = 0
            self._shown = None if self._overlapped else hash(screen)
        finally:
            self._writes -= 1
            if self._overlapped and not self._writes:
                self._overlapped, self._due_at = False, 0
            self._schedule()

    def _failed(self, error: Exception) -> None:
        log.warning("Table %d: %s was not updated (%s)", self._table_id, type(self).__name__, describe(error))
        if may_pass(error) and self._failures < len(RETRY_AFTER):
            self._not_before = time.monotonic() + RETRY_AFTER[self._failures]
            self._failures += 1
            self._due_at = 0
        else:
            # The next change or click tries again.
            self._failures = 0

    def _stop_timer(self) -> None:
        if self._timer is not None:
            self._timer.cancel()
            self._timer = None

    def _schedule(self) -> None:
        if not self.idle:
            return
        if self._due_at == math.inf:
            self._on_idle()
            return
        self._rings_at = max(self._due_at, self._not_before, now := time.monotonic())
        self._timer = self._background.later(self._rings_at - now, self._catch_up)

    async def _catch_up(self) -> None:
        self._stop_timer()
        if self._writes:
            return
        now = time.monotonic()
        if now - self._rings_at > self.gives_way_when_late_by and self._gave_way < len(GIVE_WAY_FOR):
            self._due_at = now + GIVE_WAY_FOR[self._gave_way]
            self._gave_way += 1
            self._schedule()
            return
        self._due_at, self._gave_way = math.inf, 0
        screen = self.wanted()
        if screen is None or hash(screen) == self._shown:
            self._schedule()
            return
        self._not_before = time.monotonic() + self._spacing
        with self.writing(screen):
            await self.write(screen)

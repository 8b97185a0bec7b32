"""Discord's time. The host's own clock may be wrong by years, so it is trusted only to measure intervals."""

import math
import time
from collections.abc import Callable
from random import Random

# The host's intervals may run fast by less than this share, which later readings are allowed to take back.
MOST_DRIFT = 0.001
# A step forward of more than this means that the process stood still, as when its machine was suspended.
JUMP = 5
_TICK = 1e-6
_DISCORD_EPOCH = 1_420_070_400


def id_at(moment: float, chance: Random) -> int:
    """In the form of Discord's own ids, with room for a thousand more after it."""
    return int((moment - _DISCORD_EPOCH) * 1000) << 22 | chance.getrandbits(12) << 10


class Clock:
    def __init__(self) -> None:
        self._offset = -math.inf
        self._observed_at = time.monotonic()
        self._last = 0.0
        self.jumped_at = 0.0
        self.on_jump: Callable[[], None] = lambda: None

    @property
    def known(self) -> bool:
        return self._offset != -math.inf

    def observe(self, moment: float) -> None:
        """Take in a time that Discord has stamped on something, and which has therefore come."""
        elapsed = time.monotonic()
        before = self._offset
        self._offset = max(moment - elapsed, before - MOST_DRIFT * (elapsed - self._observed_at))
        self._observed_at = elapsed
        if self._offset > before + JUMP:
            self.jumped_at = self.now()
            self.on_jump()

    def age_of(self, moment: float) -> float:
        return time.monotonic() + self._offset - moment

    def set_back_to(self, moment: float) -> None:
        """For when Discord has shown that this clock is ahead."""
        self._offset, self._last = moment - time.monotonic(), moment

    def now(self) -> float:
        """No two readings are the same, so they put events in order. It is 0 until Discord has been heard."""
        self._last = max(self._last + _TICK, time.monotonic() + self._offset)
        return self._last

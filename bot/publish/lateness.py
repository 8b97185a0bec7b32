"""Whether an interaction can still be answered, by Discord's time."""

import time

from bot.publish.reply import Reply
from bot.runtime.clock import Clock

# Discord allows three seconds, and the answer has still to get there.
TOO_OLD = 2.7
# When this many in a row have looked too old, over this many seconds, the clock may be what is wrong.
DOUBT_AT, DOUBT_AFTER = 4, 10


class Lateness:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._late_in_a_row = 0
        self._late_since = 0.0

    async def can_be_answered(self, reply: Reply, sent_at: float) -> bool:
        if self._clock.age_of(sent_at) < TOO_OLD:
            self._late_in_a_row = 0
            return True
        now = time.monotonic()
        self._late_since = self._late_since if self._late_in_a_row else now
        self._late_in_a_row += 1
        if self._late_in_a_row < DOUBT_AT or now - self._late_since < DOUBT_AFTER:
            return False
        self._late_in_a_row = 0
        await reply.defer()
        if reply.acknowledged:
            self._clock.set_back_to(sent_at + time.monotonic() - now)
        return reply.acknowledged

"""What the bot has been doing in the last minute, for `crazy8 status`."""

import time
from collections import deque

from msgspec import Struct

WINDOW = 60
# Memory must not grow with the load, so answer times are those of the latest.
ANSWERS_KEPT = 2000


class Reading(Struct, frozen=True):
    turns_a_minute: int
    # Seconds from a click or command to its answer. None if there was none.
    median_answer: float | None
    slowest_hundredth: float | None
    # These count from the start of the process.
    clicks_dropped: int
    tables_turned_away: int
    answers_refused: int


class Meters:
    def __init__(self) -> None:
        self._answers: deque[tuple[float, float]] = deque(maxlen=ANSWERS_KEPT)
        # When each second's first turn was taken, and how many that second had.
        self._turns: deque[tuple[float, float]] = deque()
        self.clicks_dropped = 0
        self.tables_turned_away = 0
        # By Discord, or lost on the way.
        self.answers_refused = 0

    def answered(self, seconds: float) -> None:
        _recent(self._answers).append((time.monotonic(), seconds))

    def turn_taken(self) -> None:
        turns, now = _recent(self._turns), time.monotonic()
        began, count = turns.pop() if turns and now - turns[-1][0] < 1 else (now, 0)
        turns.append((began, count + 1))

    def read(self) -> Reading:
        delays = sorted(seconds for _, seconds in _recent(self._answers))
        median, slowest = (delays[int(share * len(delays))] if delays else None for share in (0.5, 0.99))
        turns = round(sum(count for _, count in _recent(self._turns)))
        return Reading(
            turns, median, slowest, self.clicks_dropped, self.tables_turned_away, self.answers_refused
        )


def _recent(events: deque[tuple[float, float]]) -> deque[tuple[float, float]]:
    oldest = time.monotonic() - WINDOW
    while events and events[0][0] < oldest:
        events.popleft()
    return events

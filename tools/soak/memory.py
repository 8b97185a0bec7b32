"""The bot's resident memory over many finished games."""

import subprocess
from statistics import median

from bot.pictures import deck
from tests.wire import StandIn
from tests.wire.crowd import Crowd
from tests.wire.forked import ForkedBot
from tools.soak import stored
from tools.soak.figure import Figure, at_least, clean_run
from tools.soak.scene import STUCK_AFTER, stalled

FULL = {"games": 10_000, "tables": 20}
SHORT = {"games": 50, "tables": 4}
SAMPLES = 50
# Caches fill during the first fifth. The figure compares the tenth after it with the last tenth.
WARM, LATE = slice(10, 15), slice(45, 50)
MOST_GROWTH_KIB = 4096


def _resident_kib(pid):
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(pid)]))


async def run(database, seed, *, games, tables):
    async with StandIn(rate_limits=False, seed=seed) as wire, ForkedBot(wire, database) as process:
        # The deck and the first backup are made in the background, and would count as growth if they came late.
        await wire.until(
            lambda: len(wire.emojis) == len(deck.KEYS) and "Backed up" in process.output, STUCK_AFTER
        )
        crowd, samples = Crowd(wire, seed=seed), []
        for number in range(tables):
            crowd.seat(2 if number % 4 == 3 else 1, length="single")
        stuck = stalled(lambda: crowd.games)

        def sampled():
            while len(samples) < min(SAMPLES, crowd.games * SAMPLES // games):
                samples.append(_resident_kib(process.pid))
            return len(samples) == SAMPLES or stuck()

        await crowd.play(until=sampled)
        await process.terminate()
    figures = [at_least("finished games", stored.count_finished(database), games), *clean_run(wire, process)]
    if len(samples) < SAMPLES:
        return figures
    warm, late = median(samples[WARM]), median(samples[LATE])
    return [
        *figures,
        Figure("resident KiB after warming up", warm),
        Figure("resident KiB at the end", late),
        Figure(
            "growth in KiB", late - warm, f"over {MOST_GROWTH_KIB}" if late - warm > MOST_GROWTH_KIB else ""
        ),
    ]

"""From starting the process to its first answer, with no tables stored and with many."""

import time
from statistics import median

from benchmarks import stored
from benchmarks.row import Row
from bot.model.options import Options
from tests.wire import BotProcess, StandIn

STARTS = 5


async def _seconds_to_answer(database):
    async with StandIn() as wire:
        channel, seconds = wire.channel(), []
        for _ in range(STARTS + 1):
            began = time.monotonic()
            async with BotProcess(wire, database):
                await wire.person("Ann").command(channel, "crazy8 rules").reply()
                seconds.append(time.monotonic() - began)
    # The first start also syncs the commands.
    return median(seconds[1:])


async def startup(folder):
    await stored.add_tables(folder / "stored.db", Options())
    empty, full = [await _seconds_to_answer(folder / name) for name in ("empty.db", "stored.db")]
    yield Row(
        f"Start-up with {stored.TABLES:,} tables, {stored.LIVE_TABLES:,} of them live",
        f"{full:.2f} s",
        f"empty database {empty:.2f} s",
    )

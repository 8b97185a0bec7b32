"""Waiting for the bot, and giving up on one that is stuck."""

import asyncio
import time

from tools.soak import stored
from tools.soak.audit import out_of_step

# Only so that a stuck bot ends the run. A healthy one is never waited on for this long.
STUCK_AFTER = 45


def stalled(progress):
    """A condition that holds once a number has stopped changing."""
    last, since = progress(), time.monotonic()

    def check():
        nonlocal last, since
        if (now := progress()) != last:
            last, since = now, time.monotonic()
        return time.monotonic() - since > STUCK_AFTER

    return check


async def left_behind(database, wire):
    """The ids of tables whose message does not catch up, though nobody presses anything any more."""
    deadline, waiting = time.monotonic() + STUCK_AFTER, None
    while True:
        tables = [table for table in stored.tables(database) if waiting is None or table.id in waiting]
        waiting = {table.id for table in out_of_step(tables, wire)}
        if not waiting or time.monotonic() > deadline:
            return sorted(waiting)
        await asyncio.sleep(0.5)

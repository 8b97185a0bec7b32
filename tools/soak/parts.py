"""The soak's parts, and running them."""

import asyncio
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context

from tests.wire import forked
from tools.soak import clicks, kills, memory, promises, tournament
from tools.soak.figure import Figure

PARTS = {"kills": kills, "clicks": clicks, "memory": memory, "tournament": tournament, "promises": promises}
# It fills every core, and the others answer to Discord's three seconds in real time.
RUN_ALONE = {"promises"}
# A fork has its imports done, but is safe only on Linux.
_START = "fork" if sys.platform == "linux" else "spawn"


def _run(name, folder, seed, short):
    part, began = PARTS[name], time.monotonic()
    if part is not memory:
        forked.preload("tests.wire.warmed")
    figures = asyncio.run(part.run(folder / f"{name}.db", seed, **(part.SHORT if short else part.FULL)))
    return [(name, figure) for figure in (*figures, Figure("seconds", round(time.monotonic() - began)))]


def run_all(names, folder, seed, short):
    """Each has its own process, or one part's audit would hold up the others' stand-ins for Discord."""
    run = partial(_run, folder=folder, seed=seed, short=short)
    with ProcessPoolExecutor(len(names), get_context(_START)) as pool:
        together = list(pool.map(run, [name for name in names if name not in RUN_ALONE]))
    alone = [run(name) for name in names if name in RUN_ALONE]
    return [row for rows in (*together, *alone) for row in rows]

"""Run the benchmark and print one table: python -m benchmarks [PART ...]"""

import gc
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import uvloop

from benchmarks import (
    capacity,
    cost,
    engines,
    interfaces,
    limits,
    overload,
    slow_games,
    startup,
    whole_matches,
)
from benchmarks.row import show

PARTS = {
    "cost": cost.cost,
    "profile": cost.profile,
    "requests": whole_matches.requests,
    "limits": limits.limits,
    "solo": capacity.solo_tables,
    "full": capacity.full_tables,
    "overload": overload.overload,
    "startup": startup.startup,
    "slow": slow_games.slow_games,
    "interfaces": interfaces.interfaces,
    "engine": engines.moves,
    "arena": engines.arena,
}


async def _print_rows(part, folder):
    async for row in part(folder):
        show(*row)


def main(*names):
    if not PARTS.keys() >= set(names):
        sys.exit(f"The parts are {', '.join(PARTS)}.")
    # A pause in the stand-in would count as the bot's delay, so it collects garbage only between parts.
    gc.disable()
    print("| Figure | This bot | Beside it |\n|---|---|---|")
    # The system's temporary folder may be in memory, where a sync costs nothing.
    with TemporaryDirectory(prefix=".bench-", dir=".") as folder:
        for name in names or PARTS:
            uvloop.run(_print_rows(PARTS[name], Path(folder).resolve()))
            gc.collect()


if __name__ == "__main__":
    main(*sys.argv[1:])

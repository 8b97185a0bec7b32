"""Run the soak, print one table of figures, and exit with 1 if any is a failure."""

import argparse
import asyncio
import shutil
import sys
import tempfile
import time
from pathlib import Path

from tools.soak import clicks, kills, memory, promises
from tools.soak.figure import Figure

PARTS = {"kills": kills, "clicks": clicks, "memory": memory, "promises": promises}
# It fills every core, and the others answer to Discord's three seconds in real time.
RUN_ALONE = {"promises"}


async def _run(name, folder, seed, short):
    part, began = PARTS[name], time.monotonic()
    figures = await part.run(folder / f"{name}.db", seed, **(part.SHORT if short else part.FULL))
    return [(name, figure) for figure in (*figures, Figure("seconds", round(time.monotonic() - began)))]


async def _run_all(names, folder, seed, short):
    together = await asyncio.gather(*(_run(n, folder, seed, short) for n in names if n not in RUN_ALONE))
    alone = [await _run(name, folder, seed, short) for name in names if name in RUN_ALONE]
    return [row for rows in (*together, *alone) for row in rows]


def main():
    parser = argparse.ArgumentParser(prog="python -m tools.soak", description=__doc__)
    parser.add_argument("--short", action="store_true", help="a few seconds of each part")
    parser.add_argument("--seed", type=int, default=1, help="seeds players, shuffles, faults and kills")
    parser.add_argument("--part", action="append", choices=PARTS, help="default: all")
    arguments = parser.parse_args()
    folder = Path(tempfile.mkdtemp(prefix="crazy8-soak-"))
    names = dict.fromkeys(arguments.part or PARTS)
    rows = asyncio.run(_run_all(names, folder, arguments.seed, arguments.short))
    for name, figure in rows:
        print(
            f"{name:<10}{figure.name:<52}{figure.value:>10,}  {'FAILED' if figure.failure else ''}".rstrip()
        )
    failures = [f"{name}: {figure.name}: {figure.failure}" for name, figure in rows if figure.failure]
    if failures:
        sys.exit("\n".join([*failures, f"Seed {arguments.seed}. The databases and logs are in {folder}."]))
    shutil.rmtree(folder)


if __name__ == "__main__":
    main()

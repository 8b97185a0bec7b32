"""Break each promise on purpose in a copy of the source, and show that the promise's own invariant notices."""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.promises import oracles
from tests.promises.explore import explore
from tests.promises.tour import tour
from tests.promises.trial import BrokenPromiseError

ROOT = Path(__file__).parent.parent
BREAKS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))["break"]
_COPIED = ("bot", "cogs", "engine", "tests", "tools")


def hunt(number, seed, steps):
    """Runs in the broken copy. Only one promise can stop the run, but the others still say what they saw."""
    promise, reached, how = oracles.PROMISES[number - 1], Counter(), None
    try:
        tour(seed, reached, heeded=(promise,))
        explore(seed, steps, reached, heeded=(promise,))
    except BrokenPromiseError as error:
        how = error.how.partition(":")[0]
    others = [
        str(n) for n, other in enumerate(oracles.PROMISES, 1) if n != number and reached[other.__name__]
    ]
    print(json.dumps({"how": how, "others": others}))


def _try(fault, seed, steps):
    """Whether its own invariant caught it, and that in words."""
    with tempfile.TemporaryDirectory(prefix="crazy8-broken-") as folder:
        for name in _COPIED:
            shutil.copytree(ROOT / name, Path(folder, name))
        file = Path(folder, fault["file"])
        source = file.read_text(encoding="utf-8")
        if source.count(fault["old"]) != 1:
            return False, f"NOT APPLIED: {fault['file']} has changed"
        file.write_text(source.replace(fault["old"], fault["new"]), encoding="utf-8")
        code = f"from tools.break_promises import hunt; hunt({fault['promise']}, {seed}, {steps})"
        ran = subprocess.run(
            [sys.executable, "-c", code], cwd=folder, capture_output=True, text=True, check=False
        )
    if ran.returncode:
        return False, f"CRASHED: {ran.stderr}"
    found = json.loads(ran.stdout)
    name = oracles.PROMISES[fault["promise"] - 1].__name__
    also = f" (also caught by {', '.join(found['others'])})" if found["others"] else ""
    return bool(found["how"]), (f"{name}: {found['how']}" if found["how"] else "MISSED") + also


def main():
    parser = argparse.ArgumentParser(prog="python -m tools.break_promises", description=__doc__)
    parser.add_argument("promises", type=int, nargs="*", help="their numbers (default: all ten)")
    parser.add_argument("--only", nargs="+", default=[""], help="words from the names of the faults to try")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--steps", type=int, default=40_000, help="the most for one fault")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    arguments = parser.parse_args()
    faults = [fault for fault in BREAKS if fault["promise"] in arguments.promises or not arguments.promises]
    faults = [fault for fault in faults if any(words in fault["what"] for words in arguments.only)]
    caught = 0
    with ThreadPoolExecutor(arguments.jobs) as pool:
        outcomes = pool.map(lambda fault: _try(fault, arguments.seed, arguments.steps), faults)
        for fault, (own, told) in zip(faults, outcomes, strict=True):
            caught += own
            print(f"{fault['promise']:>2}  {fault['what']:<56}{told}", flush=True)
    print(f"{caught} of {len(faults)} were caught by their own invariant.")
    return int(caught < len(faults))


if __name__ == "__main__":
    sys.exit(main())

"""The state machine of a table's promises, for a long time and from many seeds."""

import asyncio
import multiprocessing
import os
import time
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from tests.promises import oracles
from tests.promises.coverage import LEFT_TO_THE_TOUR, REQUIRED
from tests.promises.explore import RULES_A_RUN, explore
from tests.promises.trial import BrokenPromiseError
from tools.soak.figure import Figure, at_least, none_of

FULL = {"steps": 1_000_000, "runs": 50, "must_reach": REQUIRED - LEFT_TO_THE_TOUR}
SHORT = {"steps": 50, "runs": 1, "must_reach": set(), "rules": 5}
_WORTH_COUNTING = (
    "Rated Over",
    "a rated match of three played out",
    "Rated Recalling",
    "a rated Countdown played out",
    "a saved set played out",
    "a catch by the AI",
    "a restart",
    "forget",
)


def _one_run(seed, steps, rules):
    """What it reached, the seconds of processor time that took, and what ended it early, if anything."""
    reached, began, failure = Counter(), time.process_time(), None
    try:
        explore(seed, steps, reached, rules=rules)
    except BrokenPromiseError as error:
        failure = error.promise.__name__, "".join(traceback.format_exception_only(error))
    except Exception:
        failure = None, traceback.format_exc()
    return reached, time.process_time() - began, failure


async def run(database, seed, *, steps, runs, must_reach, rules=RULES_A_RUN):
    """Each run has its own process, since it replaces the clock, and makes its own databases."""
    loop, context = asyncio.get_running_loop(), multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(min(runs, os.cpu_count() or 1), context) as pool:
        each = -(-steps // runs)
        done = await asyncio.gather(
            *(loop.run_in_executor(pool, _one_run, f"{seed}.{n}", each, rules) for n in range(runs))
        )
    reached = sum((counts for counts, _, _ in done), Counter())
    failures = [failure for _, _, failure in done if failure]

    def of(name):
        return [story for promise, story in failures if promise == name]

    return [
        at_least("steps", reached["steps"], steps),
        Figure("  in rules that hypothesis chose", reached["rules"]),
        Figure(
            "  a second of processor time", round(reached["steps"] / sum(seconds for _, seconds, _ in done))
        ),
        *(Figure(f"reached: {name}", reached[name]) for name in _WORTH_COUNTING),
        none_of("commands, buttons and states never reached", sorted(must_reach - set(reached))),
        *(none_of(f"runs that broke {oracle.__name__}", of(oracle.__name__)) for oracle in oracles.ALL),
        none_of("runs that crashed", of(None)),
    ]

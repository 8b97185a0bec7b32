"""Check the coach's every claim against the real position.

Each hint comes with a review of a move that a person might have made there, and with the reason for one of two
random moves. `tests/engine/claims.py` says what each sentence must mean.
"""

import argparse
import sys
from typing import get_args

from engine.ai.reasons import Reason
from tests.engine.hint_survey import Survey

HINTS = 100_000
EXAMPLES = 3
COLUMNS = ("hints", "corrections", "praises", "other pairs")


def main():
    parser = argparse.ArgumentParser(prog="python -m tools.check_hints", description=__doc__)
    parser.add_argument("hints", type=int, nargs="?", default=HINTS, help="default: %(default)s")
    parser.add_argument("seed", type=int, nargs="?", default=0, help="default: %(default)s")
    asked = parser.parse_args()
    survey = Survey(asked.seed).run(asked.hints)
    counts = survey.counts
    rows = {"": COLUMNS, "All": [counts[column] for column in COLUMNS]}
    rows |= {kind.__name__: [survey.reasons[column, kind] for column in COLUMNS] for kind in get_args(Reason)}
    for name, cells in rows.items():
        print(f"{name:20}", *(f"{cell:>12}" for cell in cells))
    print("\nWith no concrete reason:")
    for kind in ("corrections", "corrections shown", "hints with a cost"):
        vague = counts[kind, "vague"]
        print(f"  {kind}: {vague} of {counts[kind]} ({vague / (counts[kind] or 1):.1%})")
    print(f"\nViolations: {sum(map(len, survey.violations.values()))}", *survey.report(EXAMPLES), sep="\n")
    return 1 if survey.violations else 0


if __name__ == "__main__":
    sys.exit(main())

"""Run the soak, print one table of figures, and exit with 1 if any is a failure."""

import argparse
import shutil
import sys
import tempfile
from pathlib import Path

from tools.soak.parts import PARTS, run_all


def main():
    parser = argparse.ArgumentParser(prog="python -m tools.soak", description=__doc__)
    parser.add_argument("--short", action="store_true", help="a few seconds of each part")
    parser.add_argument("--seed", type=int, default=1, help="seeds players, shuffles, faults and kills")
    parser.add_argument("--part", action="append", choices=PARTS, help="default: all")
    parser.add_argument("parts", nargs="*", metavar="PART", help="the same as --part")
    arguments = parser.parse_args()
    names = dict.fromkeys([*(arguments.part or ()), *arguments.parts] or PARTS)
    if not names.keys() <= PARTS.keys():
        parser.error(f"the parts are {', '.join(PARTS)}")
    folder = Path(tempfile.mkdtemp(prefix="crazy8-soak-"))
    rows = run_all(names, folder, arguments.seed, arguments.short)
    for name, figure in rows:
        print(
            f"{name:<12}{figure.name:<52}{figure.value:>10,}  {'FAILED' if figure.failure else ''}".rstrip()
        )
    failures = [f"{name}: {figure.name}: {figure.failure}" for name, figure in rows if figure.failure]
    if failures:
        sys.exit("\n".join([*failures, f"Seed {arguments.seed}. The databases and logs are in {folder}."]))
    shutil.rmtree(folder)


if __name__ == "__main__":
    main()

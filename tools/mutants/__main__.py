"""Plant a random sample of small faults in a copy of the source, one at a time, and see which the tests notice.

A second run in the same folder goes on from the first, with new mutants and with tests that survivors have not met.
"""

import argparse
import compileall
import gc
import os
import pickle
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tools.mutants import making, reach, score, trial
from tools.mutants.choosing import Chooser

ROOT = Path(__file__).resolve().parents[2]
# These take too long to be tried on a mutant, or compile the source, which cannot be done once it sets flags.
_LEFT_OUT = (
    "--ignore=tests/test_short_soak.py",
    "--deselect=tests/promises/test_promises.py::test_the_promises_hold_whatever_people_do",
    "--ignore=tests/engine/test_simulator.py",
    "--ignore=tests/engine/test_training.py",
)


def _move_to(folder):
    """Start again in the copy, so that nothing of the checkout is imported or changed."""
    if not folder.exists():
        listing = ["git", "ls-files", "--cached", "--others", "--exclude-standard"]
        for name in subprocess.check_output(listing, cwd=ROOT, text=True).splitlines():
            if (ROOT / name).is_file():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy2(ROOT / name, folder / name)
    print(f"Working in {folder}", flush=True)
    os.chdir(folder)
    settings = {"PYTHONPATH": str(folder), "PYTHONHASHSEED": "1", "PYTHONDONTWRITEBYTECODE": "1"}
    command = [sys.executable, "-m", "tools.mutants", *sys.argv[1:], "--folder", str(folder)]
    os.execve(sys.executable, command, os.environ | settings)


def _kept(name, work):
    """What `work` gives. It is done once for a folder, in a fork."""
    path = Path(f"{name}.pickle")
    if not path.exists():
        fork = trial.FORKS.Process(target=lambda: path.write_bytes(pickle.dumps(work())))
        fork.start()
        fork.join()
    return pickle.loads(path.read_bytes())


def _arguments():
    parser = argparse.ArgumentParser(prog="python -m tools.mutants", description=__doc__)
    parser.add_argument("areas", nargs="*", default=making.AREAS, help=", ".join(making.AREAS))
    parser.add_argument("--sample", type=int, default=150, help="mutants for each area")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--seconds", type=float, default=20, help="CPU time for one mutant's tests")
    parser.add_argument("--folder", type=Path, help="for the copy and the results (default: a new one)")
    parser.add_argument("--equivalent", nargs="+", default=(), help="survivors that change no behaviour")
    return parser.parse_args()


def _try_area(area, arguments, chooser):
    size, seed = arguments.sample, arguments.seed
    total, mutants = _kept(f"{area}-{seed}-{size}", lambda: making.sample(area, size, seed))
    # For each mutant: its verdict, the test that gave it, and the tests that it has passed.
    results = _kept(saved := f"{area}-{seed}-results", dict)
    for mutant in mutants:
        verdict, killer, passed = results.get(mutant.name, (trial.SURVIVED, None, set()))
        if verdict == trial.SURVIVED and mutant.name not in arguments.equivalent:
            reaching = chooser.tests_for(mutant)
            runs = trial.within(arguments.seconds, reaching, passed)
            verdict, killer = trial.judge(mutant, runs)
            if verdict == trial.SURVIVED:
                passed |= {run.test for run in runs}
                print(
                    f"{mutant.name} {mutant.path}:{mutant.line} passed {len(passed)} of {len(reaching)} tests"
                )
                print(score.change_of(mutant), flush=True)
            results[mutant.name] = verdict, killer, passed
            Path(f"{saved}.pickle").write_bytes(pickle.dumps(results))
        chooser.learn(mutant, killer)
    return total, {mutant.name: results[mutant.name][0] for mutant in mutants}


def main():
    arguments = _arguments()
    folder = (arguments.folder or Path(tempfile.mkdtemp(prefix="crazy8-mutants-"), "copy")).resolve()
    if (folder / ".git").exists():
        sys.exit("The folder is a checkout. Name one that does not exist yet.")
    if folder != ROOT:
        _move_to(folder)
    files = [path for area in making.AREAS for path in making.files_of(area)]
    chooser = Chooser(_kept("reach", lambda: reach.record(files, _LEFT_OUT)))
    compileall.compile_dir(".", quiet=2)
    trial.warm_up()
    gc.freeze()
    found = {area: _try_area(area, arguments, chooser) for area in arguments.areas}
    for area, (total, verdicts) in found.items():
        print(score.summary(area, total, verdicts, arguments.equivalent))


if __name__ == "__main__":
    main()

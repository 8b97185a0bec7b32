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


def _keep(name, value):
    Path(f"{name}.pickle").write_bytes(pickle.dumps(value))


def _kept(name, work):
    """What `work` gives. It is done once for a folder, in a fork."""
    path = Path(f"{name}.pickle")
    if not path.exists():
        fork = trial.FORKS.Process(target=lambda: _keep(name, work()))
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


class _Trials:
    def __init__(self, arguments, found):
        self._arguments, self._chooser = arguments, Chooser(found)
        self._runs = {run.test: run for run in found.runs}
        self._passes_alone = _kept("controls", dict)

    def _is_fair(self, mutant, test):
        """A test that leans on others, as for a shared fixture, may fail or seem to hang with no mutant at all."""
        if test in self._runs and test not in self._passes_alone:
            unchanged = mutant._replace(source=Path(mutant.path).read_text(encoding="utf-8"))
            self._passes_alone[test] = trial.judge(unchanged, [self._runs[test]])[0] == trial.SURVIVED
            _keep("controls", self._passes_alone)
        return self._passes_alone.get(test, True)

    def _try(self, mutant, passed):
        reaching = [run for run in self._chooser.tests_for(mutant) if self._passes_alone.get(run.test, True)]
        runs = trial.within(self._arguments.seconds, reaching, passed)
        verdict, killer = trial.judge(mutant, runs)
        if verdict == trial.SURVIVED:
            passed = passed | {run.test for run in runs}
            print(f"{mutant.name} {mutant.path}:{mutant.line} passed {len(passed)} of {len(reaching)} tests")
            print(score.change_of(mutant), flush=True)
        return verdict, killer, passed

    def of_area(self, area):
        """How many mutants it has, and the verdict on each of the sample."""
        size, seed = self._arguments.sample, self._arguments.seed
        total, mutants = _kept(f"{area}-{seed}-{size}", lambda: making.sample(area, size, seed))
        results = _kept(saved := f"{area}-{seed}-results", dict)
        for mutant in mutants:
            verdict, killer, passed = results.get(mutant.name, (trial.SURVIVED, None, set()))
            if verdict == trial.SURVIVED and mutant.name not in self._arguments.equivalent:
                verdict, killer, passed = self._try(mutant, passed)
            while not self._is_fair(mutant, killer):
                verdict, killer, passed = self._try(mutant, passed)
            self._chooser.learn(mutant, killer)
            results[mutant.name] = verdict, killer, passed
            _keep(saved, results)
        return total, {mutant.name: results[mutant.name][0] for mutant in mutants}


def main():
    arguments = _arguments()
    folder = (arguments.folder or Path(tempfile.mkdtemp(prefix="crazy8-mutants-"), "copy")).resolve()
    if (folder / ".git").exists():
        sys.exit("The folder is a checkout. Name one that does not exist yet.")
    if folder != ROOT:
        _move_to(folder)
    files = [path for area in making.AREAS for path in making.files_of(area)]
    trials = _Trials(arguments, _kept("reach", lambda: reach.record(files, _LEFT_OUT)))
    compileall.compile_dir(".", quiet=2)
    trial.warm_up()
    gc.freeze()
    found = {area: trials.of_area(area) for area in arguments.areas}
    for area, (total, verdicts) in found.items():
        print(score.summary(area, total, verdicts, arguments.equivalent))


if __name__ == "__main__":
    main()

"""One mutant against its tests, in a fork that has the libraries imported and none of the project."""

import contextlib
import importlib
import multiprocessing
import os
import resource
import signal
from pathlib import Path

import hypothesis
import pytest

from tools.mutants.choosing import OVERHEAD

KILLED, HUNG, SURVIVED, UNUSABLE = "killed", "hung", "survived", "does not import"
FORKS = multiprocessing.get_context("fork")
_LIBRARIES = (
    "aiohttp.web aiosqlite babel.support discord.ext.commands numpy openskill.models PIL.Image simcord"
)
_PYTEST = ("--assert=plain", "-p", "no:cacheprovider", "-p", "no:xdist", "-q")
_MEMORY = 8 << 30


def warm_up():
    for library in _LIBRARIES.split():
        importlib.import_module(library)


class _Judge:
    """A pytest plugin that runs the given tests in their order, and reports the first to fail."""

    def __init__(self, runs, report):
        self._seconds, self._report = {run.test: run.seconds for run in runs}, report

    def pytest_sessionstart(self):
        hypothesis.settings.register_profile(
            "unshrunk", hypothesis.settings(), phases=[hypothesis.Phase.explicit, hypothesis.Phase.generate]
        )
        hypothesis.settings.load_profile("unshrunk")

    def pytest_collectreport(self, report):
        if report.failed:
            self._report(KILLED, report.nodeid)

    def pytest_collection_modifyitems(self, items):
        by_name = {item.nodeid: item for item in items}
        items[:] = [by_name[test] for test in self._seconds if test in by_name]

    def pytest_runtest_logstart(self, nodeid):
        _allow(self._seconds[nodeid], lambda: self._report(HUNG, nodeid))

    def pytest_runtest_makereport(self, item, call):
        if call.excinfo and not call.excinfo.errisinstance(pytest.skip.Exception):
            self._report(KILLED, item.nodeid)


def _allow(usual_seconds, on_hanging):
    """A loop without end is told by its CPU time, and a wait without end by the clock."""
    for timer, number, limit in (
        (signal.ITIMER_PROF, signal.SIGPROF, 3 + 5 * usual_seconds),
        (signal.ITIMER_REAL, signal.SIGALRM, 20 + 20 * usual_seconds),
    ):
        signal.signal(number, lambda *_: on_hanging())
        signal.setitimer(timer, limit)


def _run(mutant, runs, verdicts):
    def report(verdict, test=None):
        verdicts.send((verdict, test))
        # The group is this fork and whatever its tests have started.
        os.killpg(os.getpid(), signal.SIGKILL)

    os.setpgid(0, 0)
    resource.setrlimit(resource.RLIMIT_AS, (_MEMORY, _MEMORY))
    for stream in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    _allow(1, lambda: report(UNUSABLE))
    try:
        importlib.import_module(mutant.module)
    except Exception:
        report(UNUSABLE)
    # Most mutants fall to the first test, so the files of the others are not collected until they are needed.
    for batch in filter(None, (runs[:1], runs[1:8], runs[8:])):
        _allow(5, lambda: report(HUNG))
        files = dict.fromkeys(run.test.partition("::")[0] for run in batch)
        if pytest.main([*_PYTEST, "--basetemp=.scratch", *files], plugins=[_Judge(batch, report)]):
            # No test has failed, so pytest could not even import its configuration.
            report(UNUSABLE)
    report(SURVIVED)


def within(seconds, runs, passed):
    """Those of the tests that fit the time, with those that the mutant has already passed left out."""
    seconds -= sum(run.seconds + OVERHEAD for run in runs if run.test in passed)
    chosen = []
    for run in runs:
        if run.seconds < seconds and run.test not in passed:
            chosen.append(run)
            seconds -= run.seconds + OVERHEAD
    return chosen


@contextlib.contextmanager
def _planted(mutant):
    path = Path(mutant.path)
    source, stat = path.read_bytes(), path.stat()
    path.write_text(mutant.source, encoding="utf-8")
    try:
        yield
    finally:
        path.write_bytes(source)
        # With its old date, its compiled file is good again.
        os.utime(path, ns=(stat.st_atime_ns, stat.st_mtime_ns))


def judge(mutant, runs):
    """The verdict, and the test that gave it."""
    received, verdicts = FORKS.Pipe(duplex=False)
    with _planted(mutant):
        fork = FORKS.Process(target=_run, args=(mutant, runs, verdicts))
        fork.start()
        fork.join()
    return received.recv() if received.poll() else (KILLED, None)

"""A bot process that starts from a fork with its imports done, so that hundreds of restarts take minutes."""

import asyncio
import multiprocessing
import os
import sys

from tests.wire import launch
from tests.wire.process import ROOT, BotProcess

_FORKS = multiprocessing.get_context("forkserver")


def preload(*modules):
    """What every fork has imported. It counts only before the first."""
    _FORKS.set_forkserver_preload([__name__, "bot.cli.serve", "uvloop", *modules])


preload()


def fork(args, env, log, folder=ROOT):
    """Start `crazy8` with these arguments, printing to the end of the log."""
    log.touch()
    process = _FORKS.Process(target=_run, args=(args, dict(env), log, folder))
    process.start()
    return _Child(process)


def _run(args, env, log, folder):
    os.environ.clear()
    os.environ.update(env)
    os.chdir(folder)
    sys.argv[1:] = args
    with log.open("ab") as file:
        for stream in (sys.stdout, sys.stderr):
            os.dup2(file.fileno(), stream.fileno())
    launch.main()


class _Child:
    """The part of asyncio's Process that BotProcess uses."""

    def __init__(self, process):
        self._process = process
        self.pid = process.pid

    @property
    def returncode(self):
        return self._process.exitcode

    def send_signal(self, number):
        if self.returncode is None:
            os.kill(self.pid, number)

    def kill(self):
        self._process.kill()

    async def wait(self):
        while self.returncode is None:
            await asyncio.sleep(0.005)
        return self.returncode


class ForkedBot(BotProcess):
    async def _spawn(self, env):
        return fork(self._args, env, self._log)

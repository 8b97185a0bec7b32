"""A bot process that starts from a fork with its imports done, so that hundreds of restarts take minutes."""

import asyncio
import multiprocessing
import os
import sys

from tests.wire import launch
from tests.wire.process import BotProcess

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload([__name__, "bot.cli.serve", "uvloop"])


def _run(args, env, log):
    os.environ.update(env)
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

    async def wait(self):
        while self.returncode is None:
            await asyncio.sleep(0.005)
        return self.returncode


class ForkedBot(BotProcess):
    async def _spawn(self, env):
        self._log.touch()
        process = _FORKS.Process(target=_run, args=(self._args, env, self._log), daemon=True)
        process.start()
        return _Child(process)

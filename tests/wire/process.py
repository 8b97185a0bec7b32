"""A bot in a child process, which can be stopped or crashed and started again."""

import asyncio
import contextlib
import os
import signal
import sys
from pathlib import Path

from tests.wire.loopback import ADDRESS_VARIABLE

ROOT = Path(__file__).parents[2]
SEED_VARIABLE, SLACK_VARIABLE = "STAND_IN_SEED", "STAND_IN_SLACK"


def environment(wire):
    """For the next process. Each has a seed of its own, or every restart would deal the same cards again."""
    return {
        ADDRESS_VARIABLE: wire.address,
        SEED_VARIABLE: "" if wire.seed is None else f"{wire.seed}/{next(wire.launches)}",
        SLACK_VARIABLE: str(wire.slack),
    }


class BotProcess:
    """`main` names another entry point, as ``module:function``. `env` adds to or overrides the settings."""

    def __init__(self, wire, database, *, args=("run",), env=None, main=None):
        self._wire = wire
        self._args = args
        self._log = Path(f"{database}.log")
        self._settings = {
            "DISCORD_TOKEN": wire.token,
            "CRAZY8_DATABASE": str(database),
            **({"CRAZY8_STAND_IN_MAIN": main} if main else {}),
            **(env or {}),
        }
        self._child = None

    async def __aenter__(self):
        try:
            await self.start()
        except BaseException:
            await self.kill()
            raise
        return self

    async def __aexit__(self, *error):
        await self.kill()

    @property
    def pid(self):
        return self._child.pid

    @property
    def output(self):
        """What every run on this database has printed."""
        return self._log.read_text(encoding="utf-8", errors="replace")

    async def start(self, *, wait=True):
        if self._child is not None and self._child.returncode is None:
            raise RuntimeError("the bot is already running")
        self._identifies_before = self._wire.gateway.identifies
        self._child = await self._spawn(os.environ | environment(self._wire) | self._settings)
        if wait:
            await self.ready()

    async def _spawn(self, env):
        # A file, because a pipe that nobody reads would fill up and stall the bot.
        with self._log.open("ab") as log:
            return await asyncio.create_subprocess_exec(
                *(sys.executable, "-m", "tests.wire.launch", *self._args),
                cwd=ROOT,
                env=env,
                stdin=asyncio.subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

    async def ready(self, timeout=30):
        """Wait until this run has identified on every shard, from when it receives interactions."""
        gateway = self._wire.gateway
        wanted = self._identifies_before + gateway.shards
        await self._wire.until(
            lambda: gateway.identifies >= wanted or self._child.returncode is not None, timeout
        )
        if self._child.returncode is not None:
            raise RuntimeError(f"the bot exited with {self._child.returncode}:\n{self.output[-3000:]}")

    async def exited(self, timeout=30):
        """The exit status."""
        return await asyncio.wait_for(self._child.wait(), timeout + self._wire.slack)

    async def terminate(self):
        return await self._stop(signal.SIGTERM)

    async def kill(self):
        return await self._stop(signal.SIGKILL)

    async def _stop(self, how):
        if self._child is None:
            return None
        with contextlib.suppress(ProcessLookupError):
            self._child.send_signal(how)
        return await self.exited()

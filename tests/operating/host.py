"""A folder on somebody's server, in which the real command is typed."""

import asyncio
import os
import sqlite3
import sys
from contextlib import asynccontextmanager, closing
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import NamedTuple

from bot.runtime.health import read_pulse
from bot.store.database import Database
from tests.wire import forked
from tests.wire.process import ROOT, environment

# Only so that a stuck process ends its test.
PATIENCE = 120
DAY = 24 * 60 * 60

forked.preload("pytest", __name__, "tests.wire.warmed")


class Outcome(NamedTuple):
    status: int
    said: str


def hurried():
    """`crazy8`, with the waits between its chores cut short."""
    from bot import cli
    from bot.cli import login_guard
    from bot.runtime import health
    from bot.service import safekeeping

    safekeeping.LOOK_EVERY = health.BEAT_EVERY = login_guard.ASK_EVERY = 0.05
    cli.main()


async def _patiently(process, ending):
    try:
        return await asyncio.wait_for(ending, PATIENCE)
    finally:
        if process.returncode is None:
            process.kill()


class Host:
    def __init__(self, wire, folder):
        self.wire, self.folder = wire, folder
        self.database = folder / "crazy8.db"
        self.backup_folder = folder / "crazy8.db.backups"

    def _environment(self, settings):
        return {
            **os.environ,
            **environment(self.wire),
            "PYTHONPATH": str(ROOT),
            "HOME": str(self.folder / "home"),
            "DISCORD_TOKEN": self.wire.token,
            "CRAZY8_DATABASE": str(self.database),
            **settings,
        }

    async def spawn(self, *words, stdout=asyncio.subprocess.PIPE, **settings):
        """In a new interpreter, with its own imports and its own way out."""
        return await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "tests.wire.launch", *map(str, words)),
            cwd=self.folder,
            env=self._environment(settings),
            stdin=asyncio.subprocess.DEVNULL,
            stdout=stdout,
            stderr=asyncio.subprocess.STDOUT
            if stdout == asyncio.subprocess.PIPE
            else asyncio.subprocess.PIPE,
            start_new_session=True,
        )

    async def outcome(self, process):
        printed = await _patiently(process, process.communicate())
        return self._checked(process, b"".join(filter(None, printed)).decode())

    def _checked(self, process, said):
        assert "Traceback" not in said, said
        assert "Exception ignored" not in said, said
        assert self.wire.token not in said
        return Outcome(process.returncode, said)

    async def crazy8(self, *words, **settings):
        """In a fork, which takes a tenth of the time of `spawn`."""
        with NamedTemporaryFile() as log:
            process = forked.fork(
                [*map(str, words)], self._environment(settings), Path(log.name), self.folder
            )
            await _patiently(process, process.wait())
            return self._checked(process, log.read().decode())

    async def succeeds(self, *words, **settings):
        status, said = await self.crazy8(*words, **settings)
        assert status == 0, said
        return said

    async def fails(self, *words, **settings):
        status, said = await self.crazy8(*words, **settings)
        assert status in (1, 2), said
        return said

    def process(self, **settings):
        return forked.ForkedBot(self.wire, self.database, env=settings, main=f"{__name__}:hurried")

    @asynccontextmanager
    async def running(self, **settings):
        async with self.process(**settings) as process:
            await self.until(self.is_connected)
            yield process
            assert await process.terminate() == 0
            assert "Traceback" not in process.output

    def is_connected(self):
        return bool((pulse := read_pulse(self.database)) and pulse.connected)

    async def until(self, condition):
        return await self.wire.until(condition)

    async def create_database(self):
        await (database := Database(self.database)).open()
        await database.close()

    def backups(self, reason="*"):
        return sorted(self.backup_folder.glob(f"crazy8.db.*.{reason}.db"))

    def sql(self, statement, *values, path=None):
        with closing(sqlite3.connect(path or self.database)) as connection, connection:
            return connection.execute(statement, values).fetchall()

    def holds(self, user_id, name):
        """Whether any byte of the database or its journal names a person."""
        files = (self.database, Path(f"{self.database}-wal"))
        stored = b"".join(file.read_bytes() for file in files if file.exists())
        return any(trace in stored for trace in (str(user_id).encode(), user_id.to_bytes(8), name.encode()))

    def zero_an_index(self, path=None):
        """One that no start reads."""
        [(page,)] = self.sql("SELECT rootpage FROM sqlite_master WHERE name = 'tables_by_server'", path=path)
        with (path or self.database).open("r+b") as file:
            file.seek(4096 * (page - 1))
            file.write(bytes(4096))

    async def deal(self, person):
        """A table of their own, and their hand at it."""
        lobby = await person.command(self.wire.channel(), "crazy8 start").reply()
        return await person.click(lobby, "Deal").private_reply()

    async def forget(self, person):
        question = await person.command(self.wire.channel(), "crazy8 forget").private_reply()
        await person.click(question, "Yes, forget me")
        await self.until(lambda: "Erase everything" not in question.text)
        assert "Done" in question.text

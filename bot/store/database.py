"""The SQLite file: opening it safely, migrating it, and running statements on it."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import aiosqlite

from bot.model.refusal import Refusal, RefusedError
from bot.runtime.paths import put_in_place, real
from bot.store.backups import Backups, copy_from, draft_in
from bot.store.batch import Batcher
from bot.store.connections import SECONDS_TO_WAIT_FOR_A_LOCK, connect, exclusive_use
from bot.store.failures import explained, result_code, shows_damage
from bot.store.forgotten import ForgottenList
from bot.store.keyring import Keyring, read_keyring
from bot.store.migrations import SCHEMA_VERSION, migrate
from bot.store.soundness import APPLICATION_ID, check_whole, glance, is_new
from bot.store.transaction import Transaction, merged

log = logging.getLogger(__name__)

Result = TypeVar("Result")
# Of long work. Each is a few milliseconds, for which a move may have to wait. Rows count those that cascade.
ROWS_PER_COMMIT, STATEMENTS_PER_COMMIT = 1500, 250
_REFUSALS = {
    sqlite3.SQLITE_BUSY: Refusal.DATABASE_BUSY,
    sqlite3.SQLITE_LOCKED: Refusal.DATABASE_BUSY,
    sqlite3.SQLITE_FULL: Refusal.DISK_FULL,
    sqlite3.SQLITE_IOERR: Refusal.DISK_FULL,
    sqlite3.SQLITE_READONLY: Refusal.DISK_FULL,
}


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        # Set when a statement runs into a damaged page.
        self.met_damage = False
        # Held by this process's own checks and backups, during which the journal cannot be emptied.
        self.reading_it_all = asyncio.Lock()
        self._open: AsyncExitStack | None = None
        self._closed = False
        self._batcher: Batcher[Transaction] = Batcher(self._commit_together, sqlite3.IntegrityError)

    async def open(self, backups: Backups | None = None) -> None:
        """With `backups`, one is made before a migration, and a file that has vanished is not made anew."""
        if self._open is not None:
            return
        self.forgotten = backups.forgotten if backups else ForgottenList(self.path)
        async with AsyncExitStack() as stack:
            with explained(self.path):
                version = await asyncio.to_thread(self._claim, stack, backups)
                # aiosqlite makes a trip to its thread for each statement, and a commit should make only one.
                self._writer = connect(self.path)
                # Its own, so that commits keep their order and never wait behind a chart.
                self._writing = stack.enter_context(ThreadPoolExecutor(1, "writer"))
                stack.push_async_callback(self._on_writer, sqlite3.Connection.close)
                self.keyring = await self._on_writer(lambda writer: _prepare(writer, version))
                # Each connection has its own thread, so a slow query never holds up a move.
                self._reader = await stack.enter_async_context(_reader(self.path))
                self._slow_reader = await stack.enter_async_context(_reader(self.path))
            self._open = stack.pop_all()

    def _claim(self, stack: AsyncExitStack, backups: Backups | None) -> int:
        """Lock the file, make sure that it is fit to use, and tell its schema."""
        stack.enter_context(exclusive_use(self.path))
        if is_new(self.path, backups):
            _create(real(self.path))
            return SCHEMA_VERSION
        version = glance(self.path)
        if version < SCHEMA_VERSION:
            check_whole(self.path)
            if backups is not None:
                backups.before_upgrade(version)
        return version

    async def close(self) -> None:
        if self._open is not None:
            self._closed = True
            await self._open.aclose()

    async def read(self, sql: str, *values: object) -> list[Any]:
        with self._refusing():
            return list(await self._reader.execute_fetchall(sql, values))

    async def read_column(self, sql: str, *values: object) -> list[Any]:
        return [value for (value,) in await self.read(sql, *values)]

    async def read_slowly(self, sql: str, *values: object) -> list[Any]:
        """A read whose cost grows with the size of a server."""
        with self._refusing():
            return list(await self._slow_reader.execute_fetchall(sql, values))

    async def commit(self, transaction: Transaction) -> None:
        """Returns once all of it is on disk, or raises with none of it there."""
        try:
            await self._batcher.add(transaction)
        except sqlite3.IntegrityError as error:
            # Unique indexes keep a channel to one live table and one tournament.
            if ".channel_id" not in str(error):
                raise
            raise RefusedError(Refusal.CHANNEL_BUSY) from None

    async def write(self, sql: str, *values: object) -> list[Any]:
        """One statement, in a commit of its own."""
        with self._refusing():
            return await self._on_writer(lambda writer: writer.execute(sql, values).fetchall())

    async def write_until_done(self, sql: str, *values: object) -> None:
        """Repeat a statement that changes a few rows until it changes none. Small commits let moves in between."""

        def write_some(writer: sqlite3.Connection) -> bool:
            with writer:
                writer.execute("BEGIN IMMEDIATE")
                enough = writer.total_changes + ROWS_PER_COMMIT
                while writer.total_changes < enough:
                    if not writer.execute(sql, values).rowcount:
                        return False
            return True

        with self._refusing():
            while await self._on_writer(write_some):
                pass

    async def write_each(self, sql: str, rows: Sequence[Sequence[object]]) -> None:
        """Run a statement once for each row of values, in small commits."""

        def write_some(some: Sequence[Sequence[object]], writer: sqlite3.Connection) -> None:
            with writer:
                writer.execute("BEGIN IMMEDIATE")
                writer.executemany(sql, some)

        with self._refusing():
            for start in range(0, len(rows), STATEMENTS_PER_COMMIT):
                await self._on_writer(partial(write_some, rows[start : start + STATEMENTS_PER_COMMIT]))

    async def empty_journal(self) -> bool:
        """The journal keeps old versions of pages. False if another program's long read still needs them."""
        async with self.reading_it_all:
            [(blocked, _, _)] = await self.write("PRAGMA wal_checkpoint(TRUNCATE)")
        return not blocked

    async def rescue(self, copy: Path) -> None:
        """Copy a file that has lost its name, and refuse every later write, which the copy would lack."""

        def run(writer: sqlite3.Connection) -> None:
            copy_from(writer, self.path, copy)
            # SQLite leaves such a file's journal behind, and would apply it to whatever has the name next.
            with suppress(sqlite3.DatabaseError):
                writer.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
            writer.execute("PRAGMA query_only = ON")

        await self._on_writer(run)

    async def _commit_together(self, transactions: list[Transaction]) -> None:
        statements = merged(transactions)

        def run(writer: sqlite3.Connection) -> None:
            with writer:
                if len(statements) > 1:
                    writer.execute("BEGIN IMMEDIATE")
                for sql, values in statements:
                    writer.execute(sql, values)

        with self._refusing():
            await self._on_writer(run)

    async def _on_writer(self, work: Callable[[sqlite3.Connection], Result]) -> Result:
        return await asyncio.get_running_loop().run_in_executor(self._writing, work, self._writer)

    @contextmanager
    def _refusing(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.DatabaseError, ValueError, RuntimeError) as error:
            if self._closed:
                # A click can arrive in the last moment of a shutdown, when the connections and threads have gone.
                raise RefusedError(Refusal.DATABASE_BUSY) from error
            self.met_damage |= shows_damage(error)
            refusal = _REFUSALS.get(result_code(error))
            if refusal is None:
                raise
            log.error("The database refused a statement: %s", error)
            raise RefusedError(refusal) from error


def _create(path: Path) -> None:
    """It appears whole or not at all, so an empty file always means that something was lost."""
    with draft_in(path.parent, path) as draft:
        with closing(connect(draft)) as connection:
            connection.executescript("PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF;")
            migrate(connection, 0, _mark)
        put_in_place(draft, path)


def _prepare(writer: sqlite3.Connection, version: int) -> Keyring:
    writer.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON;")
    migrate(writer, version, _mark)
    # Writing the marks again finds a read-only file now, and not at somebody's first move.
    writer.executescript(f"{_mark(SCHEMA_VERSION)} PRAGMA foreign_keys = ON; PRAGMA temp_store = MEMORY;")
    return read_keyring(writer)


def _mark(version: int) -> str:
    return f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {version};"


def _reader(path: Path) -> aiosqlite.Connection:
    return aiosqlite.connect(real(path), isolation_level=None, timeout=SECONDS_TO_WAIT_FOR_A_LOCK)

"""The SQLite file: opening it safely, migrating it, and running statements on it."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from pathlib import Path
from typing import Any, TypeVar

import aiosqlite
from filelock import FileLock, Timeout

from bot.model.refusal import Refusal, RefusedError
from bot.runtime.setup_error import SetupError
from bot.store.batch import Batcher
from bot.store.keyring import Keyring, read_keyring
from bot.store.migrations import SCHEMA_VERSION, migrate
from bot.store.transaction import Transaction, merged

log = logging.getLogger(__name__)

Result = TypeVar("Result")
# Marks the file as ours, so that a mistyped path cannot add tables to another program's database.
APPLICATION_ID = int.from_bytes(b"CRZ8")
SECONDS_TO_WAIT_FOR_A_LOCK = 1.5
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
        self._open: AsyncExitStack | None = None
        self._batcher: Batcher[Transaction] = Batcher(self._commit_together, sqlite3.IntegrityError)
        self._writing = asyncio.Lock()

    async def open(self) -> None:
        if self._open is not None:
            return
        async with AsyncExitStack() as stack:
            with explained(self.path):
                self.path.parent.mkdir(parents=True, exist_ok=True)
                stack.enter_context(FileLock(f"{self.path.resolve()}.lock", timeout=0, thread_local=False))
                # The file holds every hand, so only its owner may read it.
                if not self.path.exists():
                    self.path.touch(mode=0o600)
                # aiosqlite makes a trip to its thread for each statement, and a commit should make only one.
                self._writer = sqlite3.connect(
                    self.path,
                    isolation_level=None,
                    timeout=SECONDS_TO_WAIT_FOR_A_LOCK,
                    check_same_thread=False,
                )
                stack.push_async_callback(self._on_writer, sqlite3.Connection.close)
                # Each connection has its own thread, so a slow query never holds up a move.
                self._reader = await stack.enter_async_context(_connect(self.path))
                self._slow_reader = await stack.enter_async_context(_connect(self.path))
                version = await schema_version(self._reader, self.path)
                self.keyring = await self._on_writer(lambda writer: _prepare(writer, version))
            self._open = stack.pop_all()

    async def close(self) -> None:
        if self._open is not None:
            await self._open.aclose()

    async def read(self, sql: str, *values: object) -> list[Any]:
        with _refusing():
            return list(await self._reader.execute_fetchall(sql, values))

    async def read_slowly(self, sql: str, *values: object) -> list[Any]:
        """A read whose cost grows with the size of a server."""
        with _refusing():
            return list(await self._slow_reader.execute_fetchall(sql, values))

    async def commit(self, transaction: Transaction) -> None:
        """Returns once all of it is on disk, or raises with none of it there."""
        await self._batcher.add(transaction)

    async def write(self, sql: str, *values: object) -> list[Any]:
        """One statement, in a commit of its own."""
        with _refusing():
            return await self._on_writer(lambda writer: writer.execute(sql, values).fetchall())

    async def write_until_done(self, sql: str, *values: object) -> None:
        """Repeat a statement until it returns no rows. Small commits let moves in between."""
        while await self.write(sql, *values):
            pass

    async def empty_journal(self) -> bool:
        """The journal keeps old versions of pages. False if a long read, such as a backup, still needs them."""
        [(blocked, _, _)] = await self.write("PRAGMA wal_checkpoint(TRUNCATE)")
        return not blocked

    async def _commit_together(self, transactions: list[Transaction]) -> None:
        statements = merged(transactions)

        def run(writer: sqlite3.Connection) -> None:
            with writer:
                writer.execute("BEGIN IMMEDIATE")
                for sql, values in statements:
                    writer.execute(sql, values)

        with _refusing():
            await self._on_writer(run)

    async def _on_writer(self, work: Callable[[sqlite3.Connection], Result]) -> Result:
        async with self._writing:
            return await asyncio.to_thread(work, self._writer)


def _prepare(writer: sqlite3.Connection, version: int) -> Keyring:
    writer.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON;")
    migrate(writer, version, _mark)
    # Writing the marks again finds a read-only file now, and not at somebody's first move.
    writer.executescript(f"{_mark(SCHEMA_VERSION)} PRAGMA foreign_keys = ON; PRAGMA temp_store = MEMORY;")
    return read_keyring(writer)


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except sqlite3.OperationalError as error:
        refusal = _REFUSALS.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
        if refusal is None:
            raise
        log.error("The database refused a statement: %s", error)
        raise RefusedError(refusal) from error


def _mark(version: int) -> str:
    return f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {version};"


def _connect(path: Path) -> aiosqlite.Connection:
    return aiosqlite.connect(path, isolation_level=None, timeout=SECONDS_TO_WAIT_FOR_A_LOCK)


async def schema_version(connection: aiosqlite.Connection, path: Path) -> int:
    [(owner, version, used)] = await connection.execute_fetchall(
        "SELECT *, EXISTS (SELECT 1 FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
    )
    if used and owner != APPLICATION_ID:
        raise SetupError(f"{path} is another program's database. Set CRAZY8_DATABASE to a different file.")
    if version > SCHEMA_VERSION:
        raise SetupError(
            f"{path} was written by a newer version of crazy8 (schema {version}; this one knows "
            f"{SCHEMA_VERSION}). Upgrade crazy8, or restore a backup made by this version."
        )
    return int(version)


@asynccontextmanager
async def beside_the_bot(path: Path) -> AsyncIterator[aiosqlite.Connection]:
    """A connection to an existing database that a running bot may be using."""
    if not path.is_file():
        raise SetupError(f"There is no database at {path}. Check CRAZY8_DATABASE.")
    with explained(path):
        async with _connect(path) as connection:
            await schema_version(connection, path)
            yield connection


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except Timeout:
        raise SetupError(
            f"Another crazy8 process is using {path}. Stop it first, or set CRAZY8_DATABASE to another file."
        ) from None
    except (OSError, sqlite3.DatabaseError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise SetupError(
            f"Cannot use the database {path}: {cause}. "
            "Set CRAZY8_DATABASE to a file, new or made by crazy8, in a folder that this user can write to."
        ) from None

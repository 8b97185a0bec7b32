"""The SQLite file: opening it safely, migrating it, and running statements on it."""

import logging
import sqlite3
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from importlib.resources import files
from pathlib import Path
from typing import Any

import aiosqlite
from filelock import FileLock, Timeout

from bot.model.refusal import Refusal, RefusedError
from bot.runtime.setup_error import SetupError

log = logging.getLogger(__name__)

_SQL = files("bot.store")
MIGRATIONS = sorted((_SQL / "migrations").iterdir(), key=lambda file: file.name)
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
    """Every write is one statement, so no transaction stays open while other tasks run."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._open: AsyncExitStack | None = None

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
                self._writer = await stack.enter_async_context(_connect(self.path))
                await self._prepare()
                # Each connection has its own thread, so a slow query never holds up a move.
                self._reader = await stack.enter_async_context(_connect(self.path))
                self._surveyor = await stack.enter_async_context(_connect(self.path))
            self._open = stack.pop_all()

    async def _prepare(self) -> None:
        version = await schema_version(self._writer, self.path)
        await self._writer.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
            "PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY;"
        )
        for number, migration in enumerate(MIGRATIONS[version:], start=version + 1):
            script = migration.read_text(encoding="utf-8")
            await self._writer.executescript(f"BEGIN; {script}; {_mark(number)} COMMIT;")
        # Writing the marks again finds a read-only file now, and not at somebody's first move.
        await self._writer.executescript(_mark(len(MIGRATIONS)))
        await self._writer.executescript((_SQL / "save.sql").read_text(encoding="utf-8"))

    async def close(self) -> None:
        if self._open is not None:
            await self._open.aclose()

    async def read(self, sql: str, *values: object) -> list[Any]:
        return await _run(self._reader, sql, values)

    async def survey(self, sql: str, *values: object) -> list[Any]:
        """A read whose cost grows with the size of a server."""
        return await _run(self._surveyor, sql, values)

    async def write_until_done(self, sql: str, *values: object) -> None:
        """Repeat a statement until it returns no rows. Small commits let moves in between."""
        while await self.write(sql, *values):
            pass

    async def write(self, sql: str, *values: object) -> list[Any]:
        """Returns once the statement is on disk."""
        return await _run(self._writer, sql, values)


async def _run(connection: aiosqlite.Connection, sql: str, values: Sequence[object]) -> list[Any]:
    try:
        return list(await connection.execute_fetchall(sql, values))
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
    if version > len(MIGRATIONS):
        raise SetupError(
            f"{path} was written by a newer version of crazy8 (schema {version}; this one knows "
            f"{len(MIGRATIONS)}). Upgrade crazy8, or restore a backup made by this version."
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

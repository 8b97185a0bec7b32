"""Copies of the database, and the folder of automatic ones.

A backup's age is in its name, by Discord's time: the host's clock and the files' dates may be wrong by years.
One made before Discord has been heard is "undated", and gets its date at the next login.
"""

import logging
import math
import re
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event

from msgspec import Struct

from bot.model.pace import DAY
from bot.runtime.paths import beside, put_in_place, real, size_of
from bot.runtime.settings import Settings
from bot.runtime.setup_error import SetupError
from bot.store.connections import connect
from bot.store.forgotten import ForgottenList

log = logging.getLogger(__name__)

DAILY = "daily"
# What a restore replaced, which may be damaged.
REPLACED = "replaced"
# What the bot still held open when its file was deleted.
RESCUED = "rescued"
STAMP = "%Y%m%dT%H%M%SZ"
_UNDATED = "undated"


class Backup(Struct, frozen=True):
    path: Path
    reason: str
    made_at: float | None


class Backups:
    def __init__(self, settings: Settings) -> None:
        self.database = settings.database
        self.folder = settings.backup_folder or beside(settings.database, ".backups")
        self.days = settings.backup_days
        self.forgotten = ForgottenList(self.database, self.folder)
        self._name = real(self.database).name
        # Only files with such a name are ever deleted, so the folder may hold others.
        self._pattern = re.compile(
            rf"{re.escape(self._name)}\.({_UNDATED}|\d{{8}}T\d{{6}}Z)"
            rf"\.({DAILY}|{RESCUED}|schema-\d+|{REPLACED}-\d+)\.db"
        )

    def listed(self) -> list[Backup]:
        """Newest first."""
        found = []
        with suppress(FileNotFoundError, NotADirectoryError):
            for path in self.folder.iterdir():
                if match := self._pattern.fullmatch(path.name):
                    with suppress(ValueError):
                        found.append(Backup(path, match[2], _moment(match[1])))
        return sorted(found, key=_recency, reverse=True)

    def restorable(self) -> list[Backup]:
        return [backup for backup in self.listed() if not backup.reason.startswith(REPLACED)]

    def is_due(self, now: float) -> bool:
        return self.days > 0 and not any(
            backup.reason == DAILY and abs(now - (backup.made_at or 0)) < DAY for backup in self.listed()
        )

    def daily(self, now: float, give_up: Event) -> Path:
        path = self._path(now, DAILY)
        write_copy(self.database, path, give_up)
        return path

    def place_for_rescue(self, now: float | None) -> Path:
        return self._path(now, RESCUED)

    def before_upgrade(self, version: int) -> None:
        if self.days:
            path = self._path(None, f"schema-{version}")
            try:
                write_copy(self.database, path)
            except SetupError as error:
                raise SetupError(
                    f"{error} The database has not been upgraded. Make room, or change CRAZY8_BACKUP_FOLDER."
                ) from None
            log.info(
                "Before upgrading the database, copied it to %s. Its name gets a date at the login.", path
            )

    def keep_replaced(self) -> Path:
        """Copy the database byte for byte, sound or not. The bot must not be running."""
        taken = {backup.reason for backup in self.listed()}
        path = self._path(None, next(name for n in count(1) if (name := f"{REPLACED}-{n}") not in taken))
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        copy_bytes(self.database, path)
        return path

    def tidy(self, now: float) -> None:
        """Date the undated, and delete those whose time is up and the drafts that a crash left."""
        for backup in self.listed():
            expired = now - (backup.made_at or now) >= self.days * DAY
            # The file itself goes last, so that its journal is never left behind unlisted.
            for suffix in ("-wal", "-shm", ""):
                with suppress(FileNotFoundError):
                    file = Path(f"{backup.path}{suffix}")
                    if expired:
                        file.unlink()
                    elif backup.made_at is None:
                        file.replace(f"{self._path(now, backup.reason)}{suffix}")
        for folder in (self.folder, real(self.database).parent):
            with suppress(FileNotFoundError):
                for path in folder.iterdir():
                    if path.name.startswith(_draft_prefix(self.database)):
                        shutil.rmtree(path, ignore_errors=True)

    def _path(self, made_at: float | None, reason: str) -> Path:
        stamp = _UNDATED if made_at is None else f"{datetime.fromtimestamp(made_at, UTC):{STAMP}}"
        return self.folder / f"{self._name}.{stamp}.{reason}.db"


def _recency(backup: Backup) -> tuple[float, bool, str]:
    """One from before an upgrade gets its date afterwards, in the same second as the next daily one."""
    return backup.made_at or math.inf, not backup.reason.startswith("schema"), backup.reason


def _moment(stamp: str) -> float | None:
    return None if stamp == _UNDATED else datetime.strptime(stamp, STAMP).replace(tzinfo=UTC).timestamp()


def _draft_prefix(database: Path) -> str:
    return f".{real(database).name}.draft-"


@contextmanager
def draft_in(folder: Path, database: Path | None) -> Iterator[Path]:
    """A file to build on the same disk. If a crash leaves it, the bot on `database` clears it away."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    prefix = _draft_prefix(database) if database else ".crazy8-draft-"
    with TemporaryDirectory(prefix=prefix, dir=folder) as scratch:
        draft = Path(scratch, "draft.db")
        # The file holds every hand, so only its owner may read it.
        draft.touch(mode=0o600)
        yield draft


def write_copy(database: Path, copy: Path, give_up: Event | None = None, *, automatic: bool = True) -> None:
    """Write one consistent moment of the database to a file, which appears only once it is whole."""
    with _explaining(copy), closing(connect(database, give_up)) as connection:
        copy_from(connection, database if automatic else None, copy)


def copy_from(connection: sqlite3.Connection, database: Path | None, copy: Path) -> None:
    with _explaining(copy), draft_in(copy.parent, database) as draft:
        # So that the copy holds each name once, and forgetting can wipe it after a restore.
        connection.execute("PRAGMA secure_delete = ON")
        connection.execute("VACUUM INTO ?", (real(draft).as_uri(),))
        put_in_place(draft, copy)


@contextmanager
def _explaining(copy: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.DatabaseError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise SetupError(f"Cannot write the backup {copy}: {cause}.") from None


def copy_bytes(source: Path, target: Path) -> None:
    """A database that this process does not have open, with the journal that holds its latest moves."""
    target.touch(mode=0o600)
    for suffix in ("", "-wal"):
        if size_of(beside(source, suffix)):
            beside(target, suffix).touch(mode=0o600)
            shutil.copyfile(beside(source, suffix), beside(target, suffix))

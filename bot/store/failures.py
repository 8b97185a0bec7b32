"""What a failure of the database means for the operator."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import Timeout

from bot.runtime.paths import beside
from bot.runtime.setup_error import SetupError

HOW_TO_RESTORE = "To put back the newest good backup, stop the bot and run: crazy8 restore"


class DamageError(SetupError):
    def __init__(self, path: Path, finding: str, otherwise: str = "") -> None:
        super().__init__(f"Cannot use the database {path}: {finding}. {otherwise}{HOW_TO_RESTORE}")
        self.finding = finding


def result_code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def shows_damage(error: Exception) -> bool:
    return result_code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except Timeout:
        raise SetupError(
            f"Another crazy8 process is using {path}. Stop it first, or set CRAZY8_DATABASE to another file."
        ) from None
    except UnicodeDecodeError:
        # SQLite's message quotes the damaged schema.
        raise DamageError(path, "it is damaged") from None
    except (OSError, sqlite3.DatabaseError) as error:
        if result_code(error) == sqlite3.SQLITE_NOTADB:
            check = "Check that CRAZY8_DATABASE names the right file. "
            raise DamageError(path, "it is damaged, or not a database", check) from None
        if shows_damage(error):
            raise DamageError(path, "it is damaged or cut short") from None
        if (
            isinstance(error, PermissionError)
            and os.path.lexists(lock := beside(path, ".lock"))
            and str(error.filename) == str(lock)
        ):
            raise SetupError(
                f"Cannot use the database {path}: this user may not write to {lock}. "
                "Give that file to the bot's user, or delete it if no bot is running."
            ) from None
        cause = error.strerror if isinstance(error, OSError) else error
        raise SetupError(f"Cannot use the database {path}: {cause}. {_cure(error)}") from None


def _cure(error: Exception) -> str:
    if result_code(error) in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        return "Close the other program that has it open."
    if result_code(error) in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
        return "Check the disk and its free space."
    return "Set CRAZY8_DATABASE to a file, new or made by crazy8, in a folder that this user can write to."

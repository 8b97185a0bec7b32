"""Connecting to a database file, and keeping it to one process."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from threading import Event

from filelock import FileLock

from bot.runtime.paths import beside, real
from bot.runtime.setup_error import SetupError

SECONDS_TO_WAIT_FOR_A_LOCK = 1.5
# The first with RETURNING.
OLDEST_SQLITE = (3, 35)
_STEPS_BETWEEN_LOOKS = 1_000_000
# `health` and `status` hold a free lock for an instant, which must not fail a start.
_SECONDS_FOR_A_LOOK = 0.25


def check_sqlite() -> str:
    """Its version, if it can run the store's SQL."""
    cure = "Use a newer Python build or system, or the container image."
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        oldest = ".".join(map(str, OLDEST_SQLITE))
        raise SetupError(f"This Python has SQLite {sqlite3.sqlite_version}, and {oldest} is needed. {cure}")
    with closing(sqlite3.connect(":memory:")) as connection:
        try:
            connection.execute("SELECT json('1')")
        except sqlite3.OperationalError:
            raise SetupError(f"This Python's SQLite was built without JSON. {cure}") from None
    return sqlite3.sqlite_version


def connect(path: Path, give_up: Event | None = None) -> sqlite3.Connection:
    """It never creates the file. Once `give_up` is set, a long statement fails."""
    connection = sqlite3.connect(
        f"{real(path).as_uri()}?mode=rw",
        uri=True,
        isolation_level=None,
        timeout=SECONDS_TO_WAIT_FOR_A_LOCK,
        check_same_thread=False,
    )
    if give_up is not None:
        connection.set_progress_handler(give_up.is_set, _STEPS_BETWEEN_LOOKS)
    return connection


@contextmanager
def exclusive_use(path: Path) -> Iterator[None]:
    """Keeps out a second bot, and a restore."""
    refuse_other_than_a_file(path)
    real(path).parent.mkdir(parents=True, exist_ok=True)
    with FileLock(beside(path, ".lock"), timeout=_SECONDS_FOR_A_LOOK, thread_local=False):
        yield


def refuse_other_than_a_file(path: Path) -> None:
    if path.exists() and not path.is_file():
        raise SetupError(
            f"Cannot use the database {path}: it is {'a folder' if path.is_dir() else 'not a file'}. "
            "Set CRAZY8_DATABASE to a file, or to a folder with a slash at the end."
        )

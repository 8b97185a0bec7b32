"""The steps from an empty file, or one that a release wrote, to today's schema."""

import sqlite3
from collections.abc import Callable
from importlib.resources import files

_SCRIPTS = sorted(
    (file for file in files(__name__).iterdir() if file.name.endswith(".sql")), key=lambda file: file.name
)
SCHEMA_VERSION = len(_SCRIPTS)
_NEEDS_VACUUM = "needs vacuum"


def migrate(connection: sqlite3.Connection, version: int, mark: Callable[[int], str]) -> None:
    """`mark` gives the statements that label the file with a version. Foreign keys must be off."""
    for number, script in enumerate(_SCRIPTS[version:], start=version + 1):
        with connection:
            connection.executescript(f"BEGIN IMMEDIATE; {script.read_text(encoding='utf-8')}; {mark(number)}")
            if number == 3:
                # It uses the stores, which import the database, which imports this.
                from bot.store.migrations.from_schema_2.rows import convert

                convert(connection)
            if number == 3 and version:
                connection.execute("INSERT INTO metadata VALUES (?, '')", (_NEEDS_VACUUM,))
    _vacuum_if_needed(connection)


def _vacuum_if_needed(connection: sqlite3.Connection) -> None:
    """Leave no copy of the old rows, which name people. The note outlasts a crash, so the next start does it."""
    if not connection.execute("SELECT 1 FROM metadata WHERE name = ?", (_NEEDS_VACUUM,)).fetchall():
        return
    connection.execute("VACUUM")
    [(blocked, _, _)] = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    if not blocked:
        connection.execute("DELETE FROM metadata WHERE name = ?", (_NEEDS_VACUUM,))

"""The database, read with no help from the bot's store."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple


class Stored(NamedTuple):
    id: int
    status: str
    body: dict
    position: str | None
    lines: list[str]


def _connect(database):
    return closing(sqlite3.connect(database, isolation_level=None))


def tables(database):
    with _connect(database) as connection:
        connection.execute("BEGIN")
        found = {
            table_id: Stored(table_id, status, json.loads(body), position, [])
            for table_id, status, body, position in connection.execute(
                "SELECT id, status, body, position FROM tables"
            )
        }
        for table_id, line in connection.execute(
            "SELECT table_id, line FROM record_lines ORDER BY 1, number"
        ):
            found[table_id].lines.append(line)
    return list(found.values())


def count_finished(database):
    with _connect(database) as connection:
        return connection.execute("SELECT count(*) FROM tables WHERE status = 'finished'").fetchone()[0]


def damage(database):
    """What SQLite finds wrong. It checks a copy, so that recovery from a crash is still the bot's to do."""
    with TemporaryDirectory() as folder:
        for path in (database, Path(f"{database}-wal")):
            if path.exists():
                shutil.copy(path, folder)
        try:
            with _connect(Path(folder, database.name)) as connection:
                found = [text for (text,) in connection.execute("PRAGMA integrity_check") if text != "ok"]
                return found + connection.execute("PRAGMA foreign_key_check").fetchall()
        except sqlite3.DatabaseError as error:
            return [str(error)]

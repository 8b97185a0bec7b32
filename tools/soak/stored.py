"""The database, read with no help from the bot's store."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple


class Someone(NamedTuple):
    id: int
    name: str


class Stored(NamedTuple):
    id: int
    status: str
    body: dict
    position: str | None
    # By seat. None is the AI's.
    people: list[Someone | None]
    lines: list[str]
    # Each deal's number, its first line and what it scored.
    deals: list[tuple[int, int, list[int] | None]]

    @property
    def slow(self):
        return self.body["options"].get("pace") == "slow"


def _connect(database):
    return closing(sqlite3.connect(database, isolation_level=None))


def _unpacked(packed):
    return Someone(int.from_bytes(packed[:8]), packed[8:].rstrip(b"\0").decode())


def tables(database):
    with _connect(database) as connection:
        connection.execute("BEGIN")
        known = {
            (key, scope): _unpacked(packed)
            for key, scope, packed in connection.execute("SELECT person, scope, packed FROM identities")
        }
        found = {}
        for table_id, scope, status, text, position in connection.execute(
            "SELECT id, scope, status, body, position FROM tables"
        ):
            body = json.loads(text)
            people = [seat and known[seat["person"], scope] for seat in body["seats"]]
            found[table_id] = Stored(table_id, status, body, position, people, [], [])
        for table_id, line in connection.execute(
            "SELECT table_id, line FROM record_lines ORDER BY 1, number"
        ):
            found[table_id].lines.append(line)
        for table_id, number, first_line, gains in connection.execute(
            "SELECT table_id, number, first_line, gains FROM deals ORDER BY 1, number"
        ):
            found[table_id].deals.append((number, first_line, gains and json.loads(gains)))
    return list(found.values())


def count_finished(database):
    with _connect(database) as connection:
        return connection.execute("SELECT count(*) FROM tables WHERE status = 'finished'").fetchone()[0]


def tournaments_with_work(database):
    with _connect(database) as connection:
        return connection.execute("SELECT count(*) FROM tournaments WHERE has_work").fetchone()[0]


def titles(database):
    """The name of each title's holder."""
    with _connect(database) as connection:
        rows = connection.execute("SELECT packed FROM titles JOIN identities USING (person, scope)")
        return [_unpacked(packed).name for (packed,) in rows]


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

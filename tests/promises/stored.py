"""The database file, as another program on the host would read it."""

import sqlite3
from contextlib import closing, contextmanager
from typing import NamedTuple

import msgspec

from bot.model.rule_sets import SavedSet
from tests.promises.agreed import Saved
from tests.promises.cast import PEOPLE
from tests.promises.rule_words import words_of


class Result(NamedTuple):
    place: int
    rating: float | None
    rating_change: float | None
    uncertainty_change: float | None

    @property
    def gain(self):
        """In the whole numbers that people see."""
        return round(self.rating) - round(self.rating - self.rating_change)


class Stored:
    def __init__(self, path, keyring):
        self._path = path
        self._connection = sqlite3.connect(path, isolation_level=None)
        self.close = self._connection.close
        self._keys = {person: keyring.person(person.id).key for person in PEOPLE}
        self._people = {key: person for person, key in self._keys.items()}

    def _rows(self, sql, *values):
        return self._connection.execute(sql, values).fetchall()

    def table_ids(self):
        return {table_id for (table_id,) in self._rows("SELECT id FROM tables")}

    def results(self, table_id):
        sql = (
            "SELECT person, place, rating, rating_change, uncertainty_change FROM results WHERE table_id = ?"
        )
        return {self._people[key]: Result(*rest) for key, *rest in self._rows(sql, table_id)}

    def deal_records(self):
        """Deals, deals won and points, by person and server."""
        rows = self._rows("SELECT person, scope, deals, deals_won, points FROM careers WHERE deals")
        return {(self._people[key], scope or None): tuple(counts) for key, scope, *counts in rows}

    def rule_sets(self, guild_id):
        return {
            saved.key: Saved(saved.name, words_of(saved.rules))
            for (text,) in self._rows("SELECT rule_sets FROM server_defaults WHERE guild_id = ?", guild_id)
            for saved in msgspec.json.decode(text, type=list[SavedSet])
        }

    def barred(self, guild_id):
        return {
            self._people[key] for (key,) in self._rows("SELECT person FROM bars WHERE scope = ?", guild_id)
        }

    def channels(self, guild_id):
        rows = self._rows(
            "SELECT value FROM server_defaults, json_each(channels) WHERE guild_id = ?", guild_id
        )
        return {channel_id for (channel_id,) in rows}

    def records_in(self, guild_id):
        """The SQL tables that hold a record of someone's play there."""
        names = "careers", "results", "seasons", "titles"
        return [name for name in names if self._rows(f"SELECT 1 FROM {name} WHERE scope = ?", guild_id)]

    def tables_naming(self, person):
        """The SQL tables that have a row about the person, whatever tables a later schema adds."""
        sql = (
            "SELECT m.name, c.name FROM sqlite_master m, pragma_table_info(m.name) c"
            " WHERE c.name IN ('person', 'moderator')"
        )
        return [
            name
            for name, column in self._rows(sql)
            # A bar still holds, by keyed hash.
            if name != "bars" and self._rows(f"SELECT 1 FROM {name} WHERE {column} = ?", self._keys[person])
        ]

    def files_naming(self, *people):
        traces = [t for p in people for t in (p.name.encode(), str(p.id).encode(), p.id.to_bytes(8, "big"))]
        files = {file.name: file.read_bytes() for file in self._path.parent.iterdir()}
        return sorted(name for name, data in files.items() if any(trace in data for trace in traces))

    @contextmanager
    def _in_transaction(self, *statements):
        with closing(sqlite3.connect(self._path, isolation_level=None)) as other:
            for sql in statements:
                other.execute(sql).fetchall()
            yield

    def locked(self):
        return self._in_transaction("BEGIN IMMEDIATE")

    def being_read(self):
        return self._in_transaction("BEGIN", "SELECT count(*) FROM tables")

"""The only place where user ids and names are stored.

SQLite can leave copies of a row behind when it moves one between pages, even with secure_delete. So these rows
never move: they have one size, are only appended, and are overwritten in place instead of being deleted.
"""

from collections.abc import Iterator
from struct import Struct
from typing import TypeVar

from msgspec import json

from bot.model.person import Person
from bot.store.database import Database
from bot.store.transaction import Transaction

LONGEST_NAME = 32
_PACKED = Struct(f">Q{4 * LONGEST_NAME}s")
_WIPE = "UPDATE identities SET person = NULL, scope = NULL, packed = zeroblob(length(packed))"
_UNUSED = """person IS NOT NULL
    AND NOT EXISTS (SELECT 1 FROM careers WHERE careers.person = identities.person AND careers.scope = identities.scope)
    AND NOT EXISTS (SELECT 1 FROM players CROSS JOIN tables ON id = table_id
                    WHERE players.person = identities.person AND tables.scope = identities.scope)
    AND NOT EXISTS (SELECT 1 FROM entrants CROSS JOIN tournaments ON id = tournament_id
                    WHERE entrants.person = identities.person AND tournaments.scope = identities.scope)
    AND NOT EXISTS (SELECT 1 FROM acts WHERE identities.person IN (moderator, acts.person)
                    AND acts.scope = identities.scope)"""
_PEOPLE = json.Decoder(list[tuple[int, str]])
# An aggregate of the identities that a stored value names, for `decode`.
AS_JSON = "json_group_array(json_array(person, hex(packed)))"
Stored = TypeVar("Stored")


def pack(person: Person) -> bytes:
    return _PACKED.pack(person.id, person.name[:LONGEST_NAME].encode(errors="replace"))


def unpack(key: int, packed: bytes | None) -> Person:
    if packed is None:
        return Person(key)
    user_id, name = _PACKED.unpack(packed)
    return Person(key, user_id, name.rstrip(b"\0").decode(errors="replace"))


def decode(body: bytes, kind: type[Stored], people: str) -> Stored:
    """JSON in which each person is their key."""
    packed = {key: bytes.fromhex(text) for key, text in _PEOPLE.decode(people)}
    return json.decode(body, type=kind, dec_hook=lambda _, key: unpack(key, packed.get(key)))


def remember(transaction: Transaction, person: Person, scope: int) -> None:
    transaction.add(
        "INSERT INTO identities (person, scope, packed) VALUES (?, ?, ?)"
        " ON CONFLICT (person, scope) DO UPDATE SET packed = excluded.packed WHERE packed != excluded.packed",
        person.key,
        scope,
        pack(person),
    )


def forget(transaction: Transaction, person: Person) -> None:
    transaction.add(f"{_WIPE} WHERE person = ?", person.key)


async def prune(database: Database) -> None:
    """Wipe those that no table, tournament, career or act needs any more."""
    unused = await database.read_slowly(f"SELECT slot FROM identities WHERE {_UNUSED}")
    await database.write_each(f"{_WIPE} WHERE slot = ? AND {_UNUSED}", unused)


async def everyone(database: Database) -> Iterator[Person]:
    rows = await database.read_slowly("SELECT person, packed FROM identities WHERE person IS NOT NULL")
    return (unpack(*row) for row in rows)

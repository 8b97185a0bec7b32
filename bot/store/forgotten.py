"""Who has asked to be forgotten. It is kept outside the database, so that a restore cannot undo it."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from secrets import token_hex

from msgspec import Struct

from bot.model.person import Person
from bot.runtime.paths import beside, sync
from bot.store.keyring import Keyring

# A line that a crash has torn matches neither.
_SECRET = re.compile(r"^secret ([0-9a-f]{64})$", re.MULTILINE)
_ENTRY = re.compile(r"^([0-9]{1,18}) ([0-9a-f]{15}) ([0-9a-f]{15})$", re.MULTILINE)


class Entry(Struct, frozen=True):
    # Discord's time in milliseconds.
    at: int
    # The person's key in the database that forgot them.
    key: int
    # Their key under the list's own secret. A backup from schema 2 may have no secret, and be given a new one.
    own_key: int
    secret: str


class ForgottenList:
    def __init__(self, database: Path, backup_folder: Path | None = None) -> None:
        self.path = beside(database, ".forgotten")
        # For when the backups are all that is left. Trouble with their disk must hold up nothing.
        self._spares = [backup_folder / self.path.name] if backup_folder else []

    @property
    def exists(self) -> bool:
        return any(self._texts())

    def garbled(self) -> list[Path]:
        """The copies that hold something, but no entry."""
        found = []
        for path in (self.path, *self._spares):
            with suppress(OSError):
                text = path.read_text(encoding="ascii", errors="replace")
                if text and not _ENTRY.search(text):
                    found.append(path)
        return found

    def add(self, person: Person, at: int) -> None:
        _append(self.path, person, at)
        for spare in self._spares:
            with suppress(OSError):
                _append(spare, person, at)

    def _texts(self) -> Iterator[str]:
        with suppress(FileNotFoundError):
            yield self.path.read_text(encoding="ascii", errors="replace")
        for spare in self._spares:
            with suppress(OSError):
                yield spare.read_text(encoding="ascii", errors="replace")

    def since(self, at: int) -> list[Entry]:
        entries = []
        for text in self._texts():
            secret = found[1] if (found := _SECRET.search(text)) else ""
            entries += [
                Entry(int(when), int(key, 16), int(own_key, 16), secret)
                for when, key, own_key in _ENTRY.findall(text)
                if int(when) > at
            ]
        return entries


def people_in(entries: list[Entry], named: Iterable[Person]) -> list[Person]:
    """Whom the entries mean, in a database that holds these identities."""
    keys = {entry.key for entry in entries}
    listed = {entry.own_key for entry in entries}
    keyrings = [Keyring(secret) for secret in {entry.secret for entry in entries}]
    keys |= {
        person.key for person in named if any(keyring.person(person.id).key in listed for keyring in keyrings)
    }
    return [Person(key) for key in sorted(keys)]


def _append(path: Path, person: Person, at: int) -> None:
    path.touch(mode=0o600)
    with path.open("a+", encoding="ascii", errors="replace") as file:
        file.seek(0)
        secret = next((found[1] for line in file if (found := _SECRET.match(line))), None)
        file.seek(0, os.SEEK_END)
        # Each line begins with its line break, so that it never joins a torn one.
        if secret is None:
            file.write(f"\nsecret {(secret := token_hex(32))}")
        file.write(f"\n{at} {person.key:015x} {Keyring(secret).person(person.id).key:015x}")
        file.flush()
        os.fsync(file.fileno())
    sync(path.parent)

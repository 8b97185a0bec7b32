"""What moderators do to a server's people and records."""

from enum import StrEnum

from msgspec import Struct

from bot.model.person import Person


class Deed(StrEnum):
    BAR = "bar"
    LIFT_BAR = "lift bar"
    VOID = "void"
    ERASE = "erase"
    ALLOW_CHANNEL = "allow channel"
    DROP_CHANNEL = "drop channel"
    ALLOW_EVERYWHERE = "allow everywhere"


class Act(Struct, frozen=True, kw_only=True):
    # That of the request which confirmed it.
    id: int
    scope: int
    at: float
    deed: Deed
    # Each is None once forgotten.
    by: Person | None
    about: Person | None = None
    channel_id: int | None = None


class RatedMatch(Struct, frozen=True):
    table_id: int
    finished_at: float
    # Everyone in it who is not forgotten, with how far their rating moved.
    changes: tuple[tuple[Person, int], ...]


class Dossier(Struct, frozen=True):
    person: Person
    barred: bool
    matches: tuple[RatedMatch, ...]

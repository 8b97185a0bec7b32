"""What happened in a deal. Every event is public, and appears only once its turn has ended."""

from msgspec import Struct

from engine.cards import Card, Suit


class Turned(Struct, frozen=True, gc=False):
    """The starter, and any eights that were turned up before it and went back into the stock."""

    card: Card
    eights: tuple[Card, ...] = ()


class Played(Struct, frozen=True, gc=False):
    seat: int
    card: Card
    call: Suit | None = None


class Drew(Struct, frozen=True, gc=False):
    seat: int
    count: int


class Passed(Struct, frozen=True, gc=False):
    """A turn ended without a card. A chosen pass and a forced one look the same."""

    seat: int


class Penalised(Struct, frozen=True, gc=False):
    """A seat drew for one or more twos and lost its turn."""

    seat: int
    count: int


class Skipped(Struct, frozen=True, gc=False):
    seat: int


class Reversed(Struct, frozen=True, gc=False):
    pass


class Restocked(Struct, frozen=True, gc=False):
    pass


Event = Turned | Played | Drew | Passed | Penalised | Skipped | Reversed | Restocked
Events = tuple[Event, ...]

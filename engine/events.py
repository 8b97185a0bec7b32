"""What happened in a deal. Every event is public. Those of a turn appear only once it has ended."""

from msgspec import Struct

from engine.cards import Card, Suit


class Turned(Struct, frozen=True, gc=False):
    """The starter, and any cards that were turned up before it and went back into the stock."""

    card: Card
    set_aside: tuple[Card, ...] = ()


class Played(Struct, frozen=True, gc=False):
    seat: int
    card: Card
    call: Suit | None = None
    # Whether it follows another card of the same turn.
    added: bool = False


class Took(Struct, frozen=True, gc=False):
    """Cards went from the stock to a hand, for one of the reasons below."""

    seat: int
    count: int


class Drew(Took, frozen=True, gc=False):
    pass


class Penalised(Took, frozen=True, gc=False):
    """It paid a draw that it owed, and lost its turn."""


class Caught(Took, frozen=True, gc=False):
    """It had not called its last card."""

    by: int


class FellShort(Took, frozen=True, gc=False):
    """Its last card was one that plays again, which does not go out."""


class CountedDown(Took, frozen=True, gc=False):
    """It went out in Countdown, and goes on with a lower number."""

    number: int


class Passed(Struct, frozen=True, gc=False):
    """A turn ended without a card. A chosen pass and a forced one look the same."""

    seat: int


class Skipped(Struct, frozen=True, gc=False):
    seat: int


class Cancelled(Struct, frozen=True, gc=False):
    seat: int
    count: int


class CalledLast(Struct, frozen=True, gc=False):
    seat: int


class Reversed(Struct, frozen=True, gc=False):
    pass


class Restocked(Struct, frozen=True, gc=False):
    pass


Event = Turned | Played | Took | Passed | Skipped | Cancelled | CalledLast | Reversed | Restocked
Events = tuple[Event, ...]

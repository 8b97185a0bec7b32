"""What a card can do, and what the cards of one turn come to."""

from collections.abc import Iterable
from enum import StrEnum

from msgspec import Struct


class Effect(StrEnum):
    """A rule set's code holds an effect's place in this list, so a new one goes at the end."""

    NOTHING = "nothing"
    WILD = "wild"
    SKIP = "skip"
    REVERSE = "reverse"
    AGAIN = "again"
    CANCEL = "cancel"
    DRAW_1 = "draw1"
    DRAW_2 = "draw2"
    DRAW_3 = "draw3"
    DRAW_4 = "draw4"
    DRAW_5 = "draw5"

    @property
    def draws(self) -> int:
        return int(self[-1]) if self.startswith("draw") else 0


class Consequence(Struct, frozen=True):
    owed: int
    # How many cards were owed when they were cancelled.
    cancelled: int
    reverses: bool
    skips: int
    again: bool


def consequence(effects: Iterable[Effect], owed: int, seats: int) -> Consequence:
    """Of a turn's cards in the order played, by a seat that owed so many."""
    cancelled, reverses, skips, again = 0, False, 0, False
    for effect in effects:
        match effect:
            case Effect.CANCEL:
                cancelled, owed = cancelled + owed, 0
            case Effect.REVERSE if seats > 2:
                reverses = not reverses
            case Effect.SKIP | Effect.REVERSE:
                skips += 1
            case Effect.AGAIN:
                again = True
            case _:
                owed += effect.draws
    if owed:
        skips, again = 0, False
    return Consequence(owed, cancelled, reverses, 0 if again else min(skips, seats - 1), again)

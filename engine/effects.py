"""What a card can do, and what the cards of one turn come to."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Self

from msgspec import Struct


class Power(Struct, frozen=True):
    """What one card adds to a turn. An effect made of these needs no more code in the rules, the AI or its training."""

    draws: int = 0
    skips: int = 0
    reverses: bool = False
    again: bool = False
    cancels: bool = False


class Effect(StrEnum):
    """A rule set's code holds an effect's place in this list, so a new one goes at the end."""

    NOTHING = "nothing"
    WILD = "wild"
    SKIP = "skip", Power(skips=1)
    REVERSE = "reverse", Power(reverses=True)
    AGAIN = "again", Power(again=True)
    CANCEL = "cancel", Power(cancels=True)
    DRAW_1 = "draw1", Power(draws=1)
    DRAW_2 = "draw2", Power(draws=2)
    DRAW_3 = "draw3", Power(draws=3)
    DRAW_4 = "draw4", Power(draws=4)
    DRAW_5 = "draw5", Power(draws=5)

    power: Power
    draws: int
    only_draws: bool

    def __new__(cls, stored_as: str, power: Power | None = None) -> Self:
        effect = str.__new__(cls, stored_as)
        effect._value_, effect.power = stored_as, power or Power()
        effect.draws = effect.power.draws
        effect.only_draws = power == Power(draws=effect.draws)
        return effect


class Consequence(Struct, frozen=True):
    owed: int
    # How many cards were owed when they were cancelled.
    cancelled: int
    reverses: bool
    skips: int
    again: bool


def consequence(effects: Iterable[Effect], owed: int, seats: int) -> Consequence:
    """Of a turn's cards in the order played, by a seat that owed so many. With two seats a reverse skips."""
    cancelled, reverses, skips, again = 0, False, 0, False
    for effect in effects:
        power = effect.power
        if power.cancels:
            cancelled, owed = cancelled + owed, 0
        if power.reverses and seats > 2:
            reverses = not reverses
        elif power.reverses:
            skips += 1
        owed, skips, again = owed + power.draws, skips + power.skips, again or power.again
    if owed:
        skips, again = 0, False
    return Consequence(owed, cancelled, reverses, 0 if again else min(skips, seats - 1), again)

"""How reliably each player calls its last card, and catches a seat that has not."""

from collections.abc import Iterator, Mapping
from random import Random

from msgspec import Struct


class Alertness(Struct, frozen=True):
    """The chance of each, every time that it comes up."""

    calls: float
    catches: float

    def remembers_to_call(self, chance: Random) -> bool:
        return chance.random() < self.calls


SLEEPY, AWAKE, SHARP = Alertness(0.7, 0.3), Alertness(0.9, 0.6), Alertness(1, 1)


def alertness_of(player: str) -> Alertness:
    return SLEEPY if player in ("easy", "random") else SHARP if player == "expert" else AWAKE


def who_notices(watchers: Mapping[int, Alertness], chance: Random) -> Iterator[int]:
    """Which of these seats notice a last card that was not called."""
    return (seat for seat, alertness in watchers.items() if chance.random() < alertness.catches)

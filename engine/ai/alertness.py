"""How reliably each player calls its last card, and catches a seat that has not."""

from msgspec import Struct


class Alertness(Struct, frozen=True):
    """Two chances."""

    calls: float
    catches: float


SLEEPY, AWAKE, SHARP = Alertness(0.7, 0.3), Alertness(0.9, 0.6), Alertness(1, 1)


def alertness_of(player: str) -> Alertness:
    return SLEEPY if player in ("easy", "random") else SHARP if player == "expert" else AWAKE

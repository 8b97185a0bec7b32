"""Who wins a finished deal, and how many points."""

from msgspec import Struct

from engine.cards import Cards, points
from engine.rules import Blocked


class Outcome(Struct, frozen=True):
    """A finished deal. The hands are public from here on."""

    hands: tuple[Cards, ...]
    winners: tuple[int, ...]
    gains: tuple[int, ...]
    blocked: bool


def gone_out(hands: tuple[Cards, ...]) -> Outcome:
    """The empty hand scores everything the others hold."""
    return _lowest_wins(hands, blocked=False)


def blocked(hands: tuple[Cards, ...], rule: Blocked) -> Outcome:
    if rule is Blocked.NO_WINNER or len(set(map(points, hands))) == 1:
        return Outcome(hands, winners=(), gains=(0,) * len(hands), blocked=True)
    return _lowest_wins(hands, blocked=True)


def _lowest_wins(hands: tuple[Cards, ...], *, blocked: bool) -> Outcome:
    values = [points(hand) for hand in hands]
    lowest = min(values)
    winners = tuple(seat for seat, value in enumerate(values) if value == lowest)
    share = (sum(values) - lowest * len(values)) // len(winners)
    return Outcome(hands, winners, tuple(share if value == lowest else 0 for value in values), blocked)

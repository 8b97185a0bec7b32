"""Who wins a finished deal, and what it adds to each score."""

from collections.abc import Sequence

from msgspec import Struct

from engine.cards import Cards
from engine.rules import Blocked, Rules, Scoring


class Outcome(Struct, frozen=True):
    """A finished deal. The hands are public from here on."""

    hands: tuple[Cards, ...]
    winners: tuple[int, ...]
    # Countdown has no points, so there a seat's score is how often it has gone out.
    gains: tuple[int, ...]
    blocked: bool


def keeps_own_points(rules: Rules) -> bool:
    return rules.scoring is Scoring.OWN_POINTS and not rules.countdown


def merit(rules: Rules, score: int) -> int:
    """Higher is better."""
    return -score if keeps_own_points(rules) else score


def won_deal(rules: Rules, gains: Sequence[int], seat: int) -> bool:
    return min(gains) == gains[seat] < max(gains) if keeps_own_points(rules) else gains[seat] > 0


def countdown_gains(seat: int, seats: int) -> tuple[int, ...]:
    """In Countdown each going-out scores one."""
    return tuple(int(each == seat) for each in range(seats))


def gone_out(rules: Rules, hands: tuple[Cards, ...]) -> Outcome:
    if rules.countdown:
        seat = hands.index(())
        return Outcome(hands, (seat,), countdown_gains(seat, len(hands)), blocked=False)
    return _lowest_wins(rules, hands, blocked=False)


def blocked(rules: Rules, hands: tuple[Cards, ...], numbers: tuple[int, ...] = ()) -> Outcome:
    nothing = (0,) * len(hands)
    if rules.countdown:
        return Outcome(
            hands, _lowest(list(zip(numbers, map(len, hands), strict=True))), nothing, blocked=True
        )
    if rules.blocked is Blocked.NO_WINNER:
        return Outcome(hands, (), nothing, blocked=True)
    return _lowest_wins(rules, hands, blocked=True)


def _lowest(values: Sequence[int] | Sequence[tuple[int, int]]) -> tuple[int, ...]:
    """Nobody is lowest if all are level."""
    lowest = min(values)
    seats = tuple(seat for seat, value in enumerate(values) if value == lowest)
    return seats if len(seats) < len(values) else ()


def _lowest_wins(rules: Rules, hands: tuple[Cards, ...], *, blocked: bool) -> Outcome:
    values = tuple(map(rules.roles.worth, hands))
    winners = _lowest(values)
    if keeps_own_points(rules):
        return Outcome(hands, winners, values, blocked)
    share = (sum(values) - min(values) * len(values)) // (len(winners) or 1)
    return Outcome(hands, winners, tuple(share * (seat in winners) for seat in range(len(hands))), blocked)

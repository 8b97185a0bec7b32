"""What each way of ending a deal is worth to a seat, given what the table is playing for.

Worth is scaled so that, at any score, an ordinary win is worth 1 more than an ordinary loss.
"""

from collections.abc import Sequence
from math import exp, sqrt
from typing import NamedTuple

# What a table plays for. In Countdown a score is minus the seat's number, and each going-out ends a stage.
GO_OUT, COLLECT, KEEP_LOW, COUNT_DOWN = range(4)
# Far behind, only a huge win matters. The cap stops the expert from dragging a deal out in search of one.
MOST_WORTH = 2.5
# What the deal counts for by itself, beside the match, so that play stays sensible when the match is settled.
_PRIDE = 0.005


class Race(NamedTuple):
    aim: int
    target: int
    # The points in an ordinary losing hand.
    hand: int
    seat: int


def yardstick(race: Race, scores: Sequence[int]) -> tuple[float, float]:
    """The seat's mean prospect after an ordinary deal, and how much better a win leaves it than a loss."""
    seats = len(scores)
    prospects = [_prospect(race, scores, _gains(race, seats, winner, 4, 4)) for winner in range(seats)]
    total, own = sum(prospects), prospects[race.seat]
    return total / seats, max(own - (total - own) / (seats - 1), _PRIDE / 2)


def worth(race: Race, scores: Sequence[int], scale: tuple[float, float], gains: Sequence[int]) -> float:
    return max(-MOST_WORTH, min(MOST_WORTH, (_prospect(race, scores, gains) - scale[0]) / scale[1]))


def stake_inputs(race: Race, scores: Sequence[int], scale: tuple[float, float], winner: int) -> bytes:
    """What a win by this seat is worth, with small and large hands left. It stands in for the scores."""
    seats = len(scores)
    return bytes(
        (
            _as_input(worth(race, scores, scale, _gains(race, seats, winner, 1, 1))),
            _as_input(worth(race, scores, scale, _gains(race, seats, winner, 1, 4))),
            _as_input(worth(race, scores, scale, _gains(race, seats, winner, 4, 2))),
            _as_input(worth(race, scores, scale, _gains(race, seats, winner, 5, 7))),
            _as_input(worth(race, scores, scale, _gains(race, seats, winner, 12, 4))),
            _as_input(worth(race, scores, scale, _gains(race, seats, winner, 4, 12))),
        )
    )


def _as_input(value: float) -> int:
    return int((value + MOST_WORTH) * 25 + 0.4999)


def _gains(race: Race, seats: int, winner: int, own_quarters: int, other_quarters: int) -> list[int]:
    """If the seat, and each other loser, is left with so many quarters of an ordinary hand."""
    left = [
        0 if seat == winner else race.hand * (own_quarters if seat == race.seat else other_quarters) // 4
        for seat in range(seats)
    ]
    if race.aim == KEEP_LOW:
        return left
    gain = sum(left) if race.aim == COLLECT else 1
    return [gain if seat == winner else 0 for seat in range(seats)]


def _prospect(race: Race, scores: Sequence[int], gains: Sequence[int]) -> float:
    """Roughly the chance of winning the match. It steers the expert and is never shown."""
    seats, own, total = len(scores), gains[race.seat], 0
    for seat in range(seats):
        total += gains[seat]
    if race.aim == GO_OUT:
        return own / max(total, 1)
    after = [scores[seat] + gains[seat] for seat in range(seats)]
    lead = own - (total - own) / (seats - 1)
    if race.aim == COLLECT:
        return _collecting(race, after) + _PRIDE * lead / (race.hand * (seats - 1))
    if race.aim == KEEP_LOW:
        return _keeping_low(race, after) - _PRIDE * lead / race.hand
    return _counting_down(race, after) + 10 * _PRIDE * lead


def _collecting(race: Race, scores: list[int]) -> float:
    seats, best = len(scores), max(scores)
    if best >= race.target and scores.count(best) == 1:
        return 1.0 if scores[race.seat] == best else 0.0
    # The time to win n more deals spreads like the root of n, so differences of roots decide a race.
    win = race.hand * (seats - 1)
    distances = [sqrt(max(race.target - score, 0) / win + 0.75) for score in scores]
    # The expert expects to outscore the others, and by more at a small table.
    distances[race.seat] *= 1 - 0.4 / seats
    return _share([2 * distance for distance in distances], race.seat)


def _keeping_low(race: Race, scores: list[int]) -> float:
    lowest, highest = min(scores), max(scores)
    if highest >= race.target and scores.count(lowest) == 1:
        return 1.0 if scores[race.seat] == lowest else 0.0
    deals_left = max(race.target - highest, 0) / race.hand + 0.8
    handicaps = [1.1 * (score - lowest) / (race.hand * sqrt(deals_left)) for score in scores]
    handicaps[race.seat] -= 0.2 * sqrt(deals_left)
    return _share(handicaps, race.seat)


def _counting_down(race: Race, scores: list[int]) -> float:
    if max(scores) == 0:
        return 1.0 if scores[race.seat] == 0 else 0.0
    return _share([0.8 * sqrt(score * (score - 7) / 2) for score in scores], race.seat)


def _share(handicaps: list[float], seat: int) -> float:
    strengths = [exp(-handicap) for handicap in handicaps]
    return strengths[seat] / sum(strengths)

"""What each way of ending a deal is worth to a seat, given what the table is playing for.

Worth is scaled so that, at any score, an ordinary win is worth 1 more than an ordinary loss.
"""

from functools import lru_cache
from math import exp, sqrt

from engine.rules import PRACTICE_DEAL
from engine.view import PublicView

# Far behind, only a huge win matters. The cap stops the expert from dragging a deal out in search of one.
MOST_WORTH = 2.5


class Stakes:
    """Scores and gains are listed from the seat itself onwards."""

    def __init__(self, scores: tuple[int, ...], target: int | None) -> None:
        self._scores = scores
        self._target = target
        seats = len(scores)
        self.ordinary_gain = _ordinary_gain(seats)
        wins = [self._match_chance(self.sole_gain(seat, self.ordinary_gain)) for seat in range(seats)]
        self._par = sum(wins) / seats
        self._scale = wins[0] - sum(wins[1:]) / (seats - 1)

    def sole_gain(self, winner: int, gain: int) -> list[int]:
        return [gain * (seat == winner) for seat in range(len(self._scores))]

    def worth(self, gains: list[int]) -> float:
        return max(-MOST_WORTH, min(MOST_WORTH, (self._match_chance(gains) - self._par) / self._scale))

    def _match_chance(self, gains: list[int]) -> float:
        """A rough model of the race to the target. It steers the expert and is never shown."""
        if self._target is None:
            return (gains[0] > 0) / max(1, len(gains) - gains.count(0))
        scores = [score + gain for score, gain in zip(self._scores, gains, strict=True)]
        best = max(scores)
        if best >= self._target and scores.count(best) == 1:
            return float(scores[0] == best)
        # The time to win n more deals spreads like the root of n, so differences of roots decide a race.
        distances = [sqrt(max(self._target - score, 0) / self.ordinary_gain + 0.75) for score in scores]
        # The expert expects to outscore the others, and by more at a small table.
        distances[0] *= 1 - 0.4 / len(scores)
        strengths = [exp(-2 * distance) for distance in distances]
        return strengths[0] / sum(strengths)


def _ordinary_gain(seats: int) -> int:
    return 15 * seats - 5


def from_seat(values: tuple[int, ...], seat: int) -> tuple[int, ...]:
    return values[seat:] + values[:seat]


def stakes_for(public: PublicView, seat: int) -> Stakes:
    return _stakes(from_seat(public.scores, seat), _target(public))


def _target(public: PublicView) -> int | None:
    terms = public.terms
    if terms.single_deal or public.deal_number == PRACTICE_DEAL:
        return None
    # A fixed number of deals is played as a race to what the leader would have by winning them all.
    deals_left = terms.deals - public.deal_number + 1
    return terms.target or max(public.scores) + deals_left * _ordinary_gain(terms.seats)


_stakes = lru_cache(maxsize=2048)(Stakes)

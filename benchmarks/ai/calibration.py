"""Do the coach's costs come true? python -m benchmarks.ai.calibration

The expert plays first deals of matches against `normal`. At each of its choices one other move is made in a
copy of the deal, which is then played out. What the copy lost is set against the cost that the coach gave.
"""

from bisect import bisect_left
from collections import defaultdict
from math import sqrt
from random import Random
from statistics import fmean, stdev

from benchmarks.ai.table import RULES, show
from engine.ai.coach import ABOUT_EQUAL, costs
from engine.ai.expert import can_go_out, expert_player
from engine.ai.normal import normal_player
from engine.ai.stakes import stakes_for
from engine.cards import shuffler
from engine.match import apply, new_match
from engine.rules import Terms
from engine.view import public_view, seat_view

SEED = 1
BAND_TOPS = (ABOUT_EQUAL, 0.03, 0.1)
BAND_NAMES = [*(f"up to {top}" for top in BAND_TOPS), "more"]


def positions(match, chance):
    """The match after each move to the end of its deal, starting with the one given."""
    yield match
    while match.deal.outcome is None:
        player = normal_player if match.deal.turn else expert_player
        match, _ = apply(match, player(seat_view(match, match.deal.turn), chance), shuffler(chance))
        yield match


def losses(terms, deal):
    """For each choice in one deal: the cost given, and the worth and the deal wins that were really lost."""
    chance = Random(f"{SEED}/{deal}")
    *played, end = positions(new_match(terms, deal % terms.seats, shuffler(chance)), chance)
    stakes = stakes_for(public_view(played[0]), 0)
    for match in played:
        view = seat_view(match, 0)
        if len(view.legal) > 1 and not can_go_out(view):
            move, cost = chance.choice(list(costs(view).items())[1:])
            *_, other_end = positions(apply(match, move, shuffler(chance))[0], chance)
            best, other = end.deal.outcome, other_end.deal.outcome
            worth = stakes.worth(list(best.gains)) - stakes.worth(list(other.gains))
            yield cost, worth, 100 * ((0 in best.winners) - (0 in other.winners))


def mean_and_margin(samples, digits):
    """Choices in one deal share its ending, so the 95% margin is taken over deals."""
    count = sum(map(len, samples))
    mean = sum(map(sum, samples)) / count
    margin = 1.96 * stdev(sum(deal) - mean * len(deal) for deal in samples) * sqrt(len(samples)) / count
    return f"{mean:.{digits}f} ± {margin:.{digits}f}"


if __name__ == "__main__":
    for rules, seats, deals in [("Classic", 2, 4_000), ("Classic", 4, 12_000), ("Bicycle", 2, 3_000)]:
        bands = [defaultdict(list) for _ in BAND_NAMES]
        for deal in range(deals):
            for loss in losses(Terms(RULES[rules], seats, 100), deal):
                bands[bisect_left(BAND_TOPS, loss[0])][deal].append(loss)
        for name, band in zip(BAND_NAMES, bands, strict=True):
            given, worths, wins = (
                [[loss[part] for loss in deal] for deal in band.values()] for part in range(3)
            )
            every_cost = [cost for deal in given for cost in deal]
            lost = mean_and_margin(worths, 3), mean_and_margin(wins, 1)
            show(f"{rules}, {seats}", name, len(every_cost), f"{fmean(every_cost):.3f}", *lost)

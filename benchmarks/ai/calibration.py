"""Do the coach's costs come true? python -m benchmarks.ai.calibration

The expert plays first deals of matches against `normal`. At each of its choices one other move is made in a
copy of the deal, which is then played out. What the copy lost is set against the cost that the coach gave.
"""

from collections import defaultdict
from math import sqrt
from random import Random
from statistics import fmean, stdev

from benchmarks.ai.games import SEED, match_terms
from benchmarks.row import show
from engine.ai.expert import can_go_out, expert_player
from engine.ai.grading import Grade, grade_of, graded
from engine.ai.normal import normal_player
from engine.ai.setting import race_for
from engine.ai.stakes import worth, yardstick
from engine.cards import shuffler
from engine.match import apply, new_match
from engine.view import public_view, seat_view


def positions(match, chance):
    """The match after each move to the end of its deal, starting with the one given."""
    yield match
    while match.deal.outcome is None:
        player = normal_player if match.deal.turn else expert_player
        match, _ = apply(match, player(seat_view(match, match.deal.turn), chance), shuffler(chance))
        yield match


def losses(terms, deal):
    """For each choice in one deal: the cost given, and the worth that was really lost."""
    chance = Random(f"{SEED}/{deal}")
    *played, end = positions(new_match(terms, deal % terms.seats, shuffler(chance)), chance)
    race, scores = race_for(public_view(played[0]), 0)
    scale = yardstick(race, scores)
    for match in played:
        view = seat_view(match, 0)
        if len(view.legal) > 1 and not can_go_out(view):
            move, cost = chance.choice(list(graded(view).costs.items())[1:])
            *_, other_end = positions(apply(match, move, shuffler(chance))[0], chance)
            best, other = (worth(race, scores, scale, each.deal.outcome.gains) for each in (end, other_end))
            yield cost, best - other


def mean_and_margin(samples, digits):
    """Choices in one deal share its ending, so the 95% margin is taken over deals."""
    count = sum(map(len, samples))
    mean = sum(map(sum, samples)) / count
    margin = 1.96 * stdev(sum(deal) - mean * len(deal) for deal in samples) * sqrt(len(samples)) / count
    return f"{mean:.{digits}f} ± {margin:.{digits}f}"


if __name__ == "__main__":
    for rules, seats, deals in [("classic", 2, 600), ("classic", 4, 2500), ("mau-mau", 4, 2000)]:
        bands = {grade: defaultdict(list) for grade in Grade}
        for deal in range(deals):
            for loss in losses(match_terms(rules, seats), deal):
                bands[grade_of(loss[0])][deal].append(loss)
        for grade, band in bands.items():
            given = [cost for deal in band.values() for cost, _ in deal]
            lost = mean_and_margin([[each for _, each in deal] for deal in band.values()], 2)
            show(rules, seats, grade.name.lower(), len(given), f"{fmean(given):.2f}", lost)

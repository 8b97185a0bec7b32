"""Scoring where each loser keeps their own points, and the lowest total wins."""

import pytest
from msgspec.structs import replace

from engine.rules import Scoring
from tests.engine.arrange import after, arranged, house

OWN = house(scoring=Scoring.OWN_POINTS)
HANDS = ["4C", "8D KS", "AH 7C 10D"]


def test_each_loser_keeps_the_points_of_their_own_hand():
    match = after(arranged(HANDS, "QC", rules=OWN), "4C")
    assert (match.scores, match.winners) == ((0, 60, 18), (0,))


def test_in_a_blocked_deal_everyone_keeps_their_own():
    match = after(arranged(["5H", "10H 2H", "8H 10S"], "KC", rules=OWN, target=100), "pass pass pass")
    assert (match.scores, match.winners) == ((5, 12, 60), None)


@pytest.mark.parametrize(
    ("scores", "winners"),
    [((30, 39, 0), None), ((30, 40, 0), (2,)), ((17, 40, 0), (0,)), ((18, 40, 0), None), ((0, 40, 82), (0,))],
)
def test_the_sole_lowest_total_wins_once_anyone_reaches_the_target(scores, winners):
    assert after(arranged(HANDS, "QC", rules=OWN, target=100, scores=scores), "4C").winners == winners


@pytest.mark.parametrize(
    ("number", "scores", "winners"), [(2, (30, 500, 0), None), (3, (30, 0, 0), (2,)), (3, (18, 0, 0), ())]
)
def test_a_fixed_number_of_deals_has_no_extra_deal_for_level_scores(number, scores, winners):
    match = arranged(HANDS, "QC", rules=OWN, scores=scores)
    match = replace(match, terms=replace(match.terms, deals=3), deal_number=number)
    assert after(match, "4C").winners == winners

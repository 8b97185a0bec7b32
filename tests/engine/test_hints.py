"""Hints and corrections at every kind of table, checked against the real cards. `tools.check_hints` does more."""

from itertools import islice
from typing import get_args

import pytest
from msgspec.structs import replace

from engine.ai import reasons
from engine.ai.visible_costs import Cost
from engine.cards import Suit, parse_card, parse_cards
from engine.moves import DRAW
from engine.presets import PRESETS, STANDARD
from engine.rules import MAX_SEATS, MIN_SEATS, PRACTICE_DEAL
from tests.effort import THOROUGH
from tests.engine.arrange import STACKING
from tests.engine.claims import CHECKS, ClaimError, check_reason
from tests.engine.hint_survey import Survey, check_advice, positions
from tests.engine.staged import advice_for, grades, moves, position
from tests.engine.truth import Line

HINTS = 3000 if THOROUGH else 1500
SEED = 1


@pytest.fixture(scope="module")
def survey():
    return Survey(SEED).run(HINTS)


def test_every_claim_is_true_favours_the_advice_and_matters(survey):
    assert not survey.violations, "\n".join(survey.report())


def test_at_most_one_correction_in_twenty_of_those_shown_lacks_a_concrete_reason(survey):
    assert survey.counts["corrections shown"] > HINTS / 10
    assert survey.counts["corrections shown", "vague"] <= survey.counts["corrections shown"] / 20


def test_every_kind_of_reason_has_a_check():
    assert set(CHECKS) == set(get_args(reasons.Reason)) == set(reasons.Fact.__subclasses__())


def test_the_survey_meets_nearly_every_kind_of_reason(survey):
    # Other tests arrange these.
    rare = {
        reasons.BlocksWin,
        reasons.OnlyMove,
        reasons.ShedsLastCard,
        reasons.SafeFromDraws,
        reasons.KeepsLiveRank,
    }
    assert {kind for _, kind in survey.reasons} >= set(CHECKS) - rare


def test_the_survey_visits_every_kind_of_table():
    matches = [at.match for at in islice(positions(SEED), HINTS)]
    terms = {match.terms for match in matches}
    rules = {each.rules for each in terms}
    assert {each.seats for each in terms} == set(range(MIN_SEATS, MAX_SEATS + 1))
    assert {each.single_deal for each in terms} == {True, False}
    assert {match.deal_number for match in matches} >= {PRACTICE_DEAL, 1, 2}
    assert rules >= set(PRESETS.values())
    assert len(rules & STANDARD) > 5
    assert len(rules - STANDARD - set(PRESETS.values())) > 10


@pytest.mark.parametrize(
    ("reason", "advised", "other", "complaint"),
    [
        (reasons.LeavesFewer(3), "9H", "draw", "untrue"),
        (reasons.LeavesFewer(4), "9H", "KH", "as much for the other"),
        (reasons.ShedsPoints(10, 9), "KH", "9H", "too slight"),
        (reasons.KeepsWild(parse_card("8C")), "9H", "KH", "as much for the other"),
        (reasons.LongerSuit(Suit.HEARTS, parse_cards("KH 9H")), "9H", "4S", "untrue"),
        (reasons.FewerFits(1, 13, 14), "9H", "4S", "untrue"),
        (reasons.DrewOn(1, Suit.HEARTS), "9H", "4S", "untrue"),
        (reasons.SureWin(), "9H", "4S", "untrue"),
        (reasons.BlocksWin(1), "9H", "4S", "untrue"),
        (reasons.Fact(), "9H", "4S", "no check"),
    ],
)
def test_the_checker_refuses_a_wrong_reason(reason, advised, other, complaint):
    at = position(["9H KH 4S 8C 2D", "5S 6S 7S"], "4H", target=100)
    with pytest.raises(ClaimError, match=complaint):
        check_reason(reason, at, Line(at, moves(advised)), Line(at, moves(other)))


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"line": moves("8H")}, "illegal"),
        ({"line": (DRAW,)}, "not the expert's move"),
        ({"cost": Cost.SPENDS_A_WILD}, "cost is missing or wrong"),
        ({"about_equal": DRAW}, "disagrees with the grades"),
        ({"reasons": (reasons.LeavesFewer(1),)}, "penalty avoided"),
    ],
)
def test_the_checker_refuses_wrong_advice(changes, complaint):
    at = position(["2H 8H", "5S 6S 7S 9S"], "2C 2D 2S", rules=STACKING, owed=6)
    advice, costs = advice_for(at, "2H"), grades(at, "2H").costs
    check_advice(at, advice, costs)
    with pytest.raises(ClaimError, match=complaint):
        check_advice(at, replace(advice, **changes), costs)

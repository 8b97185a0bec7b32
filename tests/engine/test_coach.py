from random import Random

import pytest

from engine.ai import reasons
from engine.ai.coach import ABOUT_EQUAL, advise, costs
from engine.ai.expert import expert_player
from engine.ai.review import Review, is_among_best, review
from engine.ai.simple import random_player
from engine.moves import DRAW, parse_move
from engine.presets import BICYCLE, CLASSIC
from engine.rules import Terms
from engine.view import seat_view
from tests.engine.arrange import STACKING, arranged
from tests.engine.test_expert import on_turn, positions


@pytest.fixture(scope="module")
def views():
    tables = [Terms(CLASSIC, 2, 100), Terms(BICYCLE, 3, 50), Terms(STACKING, 8)]
    return [on_turn(match) for terms in tables for match in positions(terms, [expert_player], 3)]


def test_the_hint_is_the_experts_move(views):
    assert [advise(view).move for view in views] == [expert_player(view, None) for view in views]


def test_a_move_called_about_equal_is_another_of_the_best(views):
    close = [(view, advice) for view in views if (advice := advise(view)).about_equal is not None]
    assert 0 < len(close) < len(views) / 2
    for view, advice in close:
        assert advice.about_equal is not advice.move
        assert is_among_best(view, advice.about_equal)


def test_the_same_call_with_another_eight_is_as_good_but_not_mentioned():
    view = on_turn(arranged(["8C 8D 4H 5H", "5S"], "QS", "2D", target=100))
    advice = advise(view)
    twin = parse_move(advice.move.code.replace("8C", "8D"))
    assert twin is not advice.move
    assert is_among_best(view, twin)
    assert twin not in (advice.about_equal, advice.instead_of)


@pytest.mark.parametrize(
    ("match", "move", "reason"),
    [
        (arranged(["4H 5H", "5S"], "QC", "2D"), "draw", reasons.NothingFits()),
        (arranged(["4H 5H", "5S"], "QC", rules=BICYCLE), "pass", reasons.NothingFits()),
        (arranged(["4C 5H", "5S"], "QC", rules=BICYCLE), "4C", reasons.OnlyMove()),
        (arranged(["4C", "5S"], "QC", "2D"), "4C", reasons.GoesOut()),
    ],
)
def test_forced_moves_and_going_out_are_named(match, move, reason):
    advice = advise(on_turn(match))
    assert (advice.move.code, advice.reason, advice.about_equal) == (move, reason, None)


def test_a_waiting_seat_gets_no_hint():
    with pytest.raises(ValueError, match="not on turn"):
        advise(seat_view(arranged(["4C", "5S"], "QC"), 1))


def test_the_experts_own_moves_review_perfectly_and_forced_ones_do_not_count(views):
    free = sum(len(view.legal) > 1 for view in views)
    assert 0 < free < len(views)
    assert review((view, expert_player(view, None)) for view in views) == Review(free, free, ())


def test_a_review_shows_the_three_costliest_slips_against_the_move_made(views):
    chance = Random(0)
    choices = [(view, random_player(view, chance)) for view in views]
    result = review(choices)
    every_cost = sorted((costs(view)[made] for view, made in choices), reverse=True)
    assert [slip.cost for slip in result.costliest] == every_cost[:3]
    assert result.choices - result.good == sum(cost > ABOUT_EQUAL for cost in every_cost)
    for slip in result.costliest:
        assert slip.advice.instead_of is slip.made or slip.advice.reason == reasons.GoesOut()


def test_not_going_out_is_a_slip():
    (slip,) = review([(on_turn(arranged(["4C", "5S"], "QC", "2D")), DRAW)]).costliest
    assert slip.advice.reason == reasons.GoesOut()


def test_an_empty_review():
    assert review([]) == Review(0, 0, ())

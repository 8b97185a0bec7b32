"""Reviews of made-up grades, and of certainties, which no network can change."""

from collections import Counter

import pytest
from msgspec.structs import replace

from engine.ai import reasons
from engine.ai import review as reviewing
from engine.ai.grading import ABOUT_EQUAL, MOST_FOR_A_MISTAKE, MOST_FOR_A_SLIP, Grade
from engine.ai.habits import Habit
from engine.ai.normal import normal_move
from engine.ai.review import Accuracy, Choice, Review, review
from engine.moves import parse_move
from tests.engine.arrange import POWER
from tests.engine.staged import grades, moves, position

FIVE_CARDS = "5S 6S 7S 9C 10C"
MANY_WAYS = position(["9H KH 4S 8C 2H", FIVE_CARDS], "4H")
# Nothing tells J♦ from 7♦.
NO_DIFFERENCE = position(["JD 7D 3S", "5S 6S QS 9C 10C"], "4D")


@pytest.fixture
def choice(monkeypatch):
    """Makes a choice in which the expert prefers `best`, and every other move gives up `cost`."""
    judged = {}
    monkeypatch.setattr(reviewing, "graded", lambda view: judged[id(view)])

    def make(made, best="9H", cost=0.1, *, at=MANY_WAYS, deal=1, turn=1, hinted=False):
        view = replace(at.view, public=replace(at.view.public, deal_number=deal))
        judged[id(view)] = grades(at, best, {move.code: cost for move in at.legal if move.code != best})
        return Choice(view, parse_move(made), turn, hinted)

    return make


def test_an_empty_review():
    assert review([]) == Review({}, Counter(), (), None, None)


def test_a_forced_move_is_no_choice():
    assert review([Choice(position(["4H 5H", "5S"], "QC").view, parse_move("draw"), 1)]) == review([])


@pytest.mark.parametrize(
    ("cost", "grade"),
    [
        (0.0, Grade.GOOD),
        (ABOUT_EQUAL, Grade.GOOD),
        (ABOUT_EQUAL + 0.001, Grade.SLIP),
        (MOST_FOR_A_SLIP, Grade.SLIP),
        (MOST_FOR_A_SLIP + 0.001, Grade.MISTAKE),
        (MOST_FOR_A_MISTAKE, Grade.MISTAKE),
        (MOST_FOR_A_MISTAKE + 0.001, Grade.BLUNDER),
    ],
)
def test_a_choice_is_graded_by_what_it_gives_up_and_a_good_one_is_not_corrected(choice, cost, grade):
    result = review([choice("8C>H", cost=cost)])
    assert result.grades == {grade: 1}
    assert [error.grade for error in result.errors] == [grade] * (grade is not Grade.GOOD)
    assert (result.habit is None) == (grade is Grade.GOOD)


def test_accuracy_is_kept_for_each_deal(choice):
    made = {1: ["9H", "draw", "9H"], 2: ["8C>H"], 4: ["9H"]}
    result = review(choice(move, deal=deal) for deal, each in made.items() for move in each)
    assert result.by_deal == {1: Accuracy(3, 2), 2: Accuracy(1, 0), 4: Accuracy(1, 1)}
    assert result.grades == {Grade.GOOD: 3, Grade.MISTAKE: 2}


def test_the_three_costliest_moments_of_a_match_are_shown_against_the_move_made(choice):
    made = [("draw", 0.05), ("8C>H", 0.4), ("8C>S", 0.1), ("8C>D", 0.03), ("draw", 0.2)]
    choices = [choice(move, cost=cost, deal=deal, turn=deal + 1) for deal, (move, cost) in enumerate(made, 1)]
    errors = review(choices).errors
    assert [error.choice for error in errors] == [choices[1], choices[4], choices[2]]
    for error in errors:
        assert (error.advice.line, error.advice.instead_of) == (moves("9H"), (error.choice.made,))


@pytest.mark.parametrize(("cost", "shown"), [(MOST_FOR_A_SLIP, 0), (MOST_FOR_A_MISTAKE, 1)])
def test_a_slip_that_no_fact_explains_is_counted_but_not_shown(choice, cost, shown):
    result = review([choice("JD", "7D", cost, at=NO_DIFFERENCE)])
    assert result.by_deal == {1: Accuracy(1, 0)}
    assert [error.advice.reasons for error in result.errors] == [(reasons.Judgement(),)] * shown


def test_the_hardest_right_choice_is_praised_against_the_obvious_move(choice):
    at = position(["8C 9D 3S", FIVE_CARDS], "4H")
    choices = [choice("draw", "draw", cost, at=at) for cost in (0.1, 0.3, 0.2)]
    praised = review(choices).praised
    assert (praised.choice, praised.grade) == (choices[1], Grade.GOOD)
    assert praised.choice.view is choices[1].view
    assert praised.advice.instead_of == (normal_move(at.view),)


def test_no_praise_for_a_hinted_an_obvious_a_close_or_an_unexplained_choice(choice):
    at = position(["8C 9D 3S", FIVE_CARDS], "4H")
    obvious = normal_move(at.view).code
    subtle = ({"JD", "7D"} - {normal_move(NO_DIFFERENCE.view).code}).pop()
    choices = [
        choice("draw", "draw", 0.3, at=at, hinted=True),
        choice(obvious, obvious, 0.3, at=at),
        choice("draw", "draw", MOST_FOR_A_SLIP, at=at),
        choice(subtle, subtle, 0.3, at=NO_DIFFERENCE),
    ]
    result = review(choices)
    assert (result.grades, result.praised) == ({Grade.GOOD: 4}, None)


@pytest.mark.parametrize(
    ("at", "made", "best", "habit"),
    [
        (MANY_WAYS, "draw", "9H", Habit.HOLDS_BACK),
        (MANY_WAYS, "9H", "draw", Habit.RUSHES),
        (MANY_WAYS, "8C>H", "9H", Habit.SPENDS_WILDS),
        (MANY_WAYS, "9H", "8C>H", Habit.CLINGS_TO_WILDS),
        (MANY_WAYS, "8C>D", "8C>H", Habit.WRONG_CALL),
        (MANY_WAYS, "4S", "9H", Habit.WRONG_SUIT),
        (MANY_WAYS, "KH", "9H", Habit.WRONG_CARD),
        (position(["KD 3D 5H", FIVE_CARDS], "4D", target=100), "3D", "KD", Habit.KEEPS_POINTS),
        (position(["2D 5D 9H", FIVE_CARDS], "4D", rules=POWER), "2D", "5D", Habit.SPENDS_POWER),
        (position(["2D 5D 9H", FIVE_CARDS], "4D", rules=POWER), "5D", "2D", Habit.CLINGS_TO_POWER),
    ],
)
def test_an_error_is_put_down_to_its_habit(choice, at, made, best, habit):
    assert review([choice(made, best, at=at)]).habit == (habit, 1)


def test_the_habit_is_the_costliest_of_those_that_recur(choice):
    once, draws = [choice("4S", cost=0.9)], [choice("draw", cost=0.03)] * 3
    wilds = [choice("8C>H", cost=0.1)] * 2
    assert review(once + draws + wilds).habit == (Habit.SPENDS_WILDS, 2)
    assert review(once + draws[:1] + wilds[:1]).habit == (Habit.WRONG_SUIT, 1)


@pytest.mark.parametrize(("hand", "made"), [("3H", "draw"), ("3H 8H", "8H>H")])
def test_passing_up_a_sure_win_is_a_blunder(hand, made):
    result = review([Choice(position([hand, FIVE_CARDS], "4H", target=100).view, parse_move(made), 1)])
    assert [(error.grade, error.advice.line) for error in result.errors] == [(Grade.BLUNDER, moves("3H"))]
    assert result.habit == (Habit.MISSES_ENDINGS, 1)


def test_the_winning_card_is_not_corrected():
    result = review([Choice(position(["3H 8H", FIVE_CARDS], "4H", target=100).view, parse_move("3H"), 1)])
    assert (result.grades, result.errors) == ({Grade.GOOD: 1}, ())

import pytest

from engine.ai import reasons
from engine.ai.coach import advise
from engine.ai.grading import ABOUT_EQUAL, Grade, grade_of, graded
from engine.ai.visible_costs import Cost
from engine.cards import parse_card
from engine.moves import DONE, DRAW, parse_move
from engine.presets import BICYCLE, PRESETS
from engine.view import seat_view
from tests.engine.arrange import STACKING, house
from tests.engine.staged import advice_for, checked, moves, position

FIVE_CARDS = "5S 6S 7S 9C 10C"


@pytest.mark.parametrize(
    ("at", "move", "reason"),
    [
        (position(["4H 5H", "5S"], "QC"), "draw", reasons.NothingFits()),
        (position(["4H 5H", "5S"], "QC", stock="", rules=BICYCLE), "pass", reasons.NothingFits()),
        (position(["4C 5H", "5S"], "QC", stock="", rules=BICYCLE), "4C", reasons.OnlyMove()),
        (position(["4C", "5S"], "QC"), "4C", reasons.GoesOut()),
        (position(["4C", "5S"], "QC", rules=PRESETS["countdown"]), "4C", reasons.CountsDown(7)),
    ],
)
def test_forced_moves_and_going_out_are_named(at, move, reason):
    advice = checked(at, advise(at.view))
    assert (advice.line, advice.reasons, advice.about_equal) == (moves(move), (reason,), None)


def test_a_waiting_seat_gets_no_hint():
    with pytest.raises(ValueError, match="not on turn"):
        advise(seat_view(position(["4C", "5S"], "QC").match, 1))


@pytest.mark.parametrize("target", [None, 100])
def test_the_hint_keeps_the_wild_card_that_is_sure_to_go_out(target):
    at = position(["3H 8H", FIVE_CARDS], "4H", target=target)
    advice = checked(at, advise(at.view))
    assert (advice.line, advice.reasons) == (moves("3H"), (reasons.SureWin(parse_card("8H")),))
    assert grade_of(graded(at.view).costs[parse_move("8H>H")]) is Grade.BLUNDER


def test_no_win_is_promised_while_another_seat_can_go_out_first():
    at = position(["3H 8H", "5S"], "4H", target=100)
    assert not any(isinstance(reason, reasons.SureWin) for reason in advise(at.view).reasons)


def test_hints_carry_a_promised_win_through_to_the_end():
    hands = ["JH 3H KH 6H 3D 2H AD 9S 6D 2S KD JD 6S QS", "9H 10H 10D QH QD 9D"]
    at = position(hands, "4D", stock="QC", rules=BICYCLE)
    checked(at, advise(at.view))


def test_a_move_that_hands_over_the_deal_is_corrected_by_saying_so():
    at = position(["4S 9H KD", "5S"], "4H", stock="6S 7S")
    advice = checked(at, advise(at.view, parse_move("4S")))
    assert (advice.instead_of, advice.reasons) == (moves("4S"), (reasons.BlocksWin(1),))


@pytest.mark.parametrize(
    ("at", "best", "cost"),
    [
        (position(["2D 7D JD AS 8H", FIVE_CARDS], "4C"), "8H>H", Cost.CALLS_A_SUIT_NOT_HELD),
        (position(["2D 8C 8H", FIVE_CARDS], "4C"), "8H>C", Cost.CALLS_A_SUIT_NOT_HELD),
        (position(["2D 7D 2C 8H", FIVE_CARDS], "4C"), "8H>D", Cost.SPENDS_A_WILD),
        (position(["2D 7D 2C", FIVE_CARDS], "4C"), "draw", Cost.HOLDS_BACK),
        (position(["2D 7D 2C", FIVE_CARDS], "4C", drawn=1), "pass", Cost.HOLDS_BACK),
        (position(["2D 7D 2C", FIVE_CARDS], "4C", "2C", rules=house(runs=True)), "done", Cost.HOLDS_BACK),
        (position(["2D 7D 2C", FIVE_CARDS], "2S", rules=STACKING, owed=2), "draw", Cost.HOLDS_BACK),
    ],
)
@pytest.mark.parametrize("gap", [0.0, 0.2])
def test_a_visible_cost_is_named_and_has_a_reason_however_little_it_gains(at, best, cost, gap):
    advice = advice_for(at, best, costs={move.code: gap for move in at.legal if move.code != best})
    assert advice.cost is cost
    assert advice.reasons
    assert advice.instead_of[0].card in at.fitting


@pytest.mark.parametrize(("hand", "best"), [("2D 7D 8H", "8H>D"), ("8C 8H", "8H>D"), ("2C 8H 7D", "2C")])
def test_a_natural_move_has_no_cost(hand, best):
    assert advice_for(position([hand, FIVE_CARDS], "4C"), best).cost is None


def test_another_move_is_called_about_as_good_exactly_when_it_is_graded_so():
    at = position(["JD 7D 3S", FIVE_CARDS], "4D")
    assert advice_for(at, "7D", costs={"JD": ABOUT_EQUAL}).about_equal is parse_move("JD")
    assert advice_for(at, "7D", costs={"JD": ABOUT_EQUAL * 1.01}).about_equal is None


def test_the_same_call_with_another_wild_card_is_as_good_but_not_mentioned():
    at = position(["8C 8D 4H 5H", FIVE_CARDS], "QS")
    costs = graded(at.view).costs
    assert all(costs[parse_move(f"8C>{suit}")] == costs[parse_move(f"8D>{suit}")] for suit in "CDHS")
    advice = advice_for(at, "8C>H", costs={"8D>H": 0.0})
    assert advice.about_equal is None
    assert advice.instead_of != moves("8D>H")


@pytest.mark.parametrize("owed", [2, 4])
@pytest.mark.parametrize("made", [None, "draw", "2S"])
def test_an_answer_to_a_draw_names_the_penalty_that_it_avoids(owed, made):
    at = position(["2H 2S 9H", FIVE_CARDS], "2D 2C", rules=STACKING, owed=owed)
    assert advice_for(at, "2H", made).reasons[0] == reasons.AnswersDraw(owed)


def test_the_penalty_avoided_is_not_all_that_is_said_against_another_answer():
    at = position(["2H 2S 9C", "5H 5S 6D 7D"], "2D 2C", rules=STACKING, owed=2)
    assert len(advice_for(at, "2H", "2S").reasons) > 1


def test_a_correction_compares_with_the_move_made():
    at = position(["9H KH 4S 8C", FIVE_CARDS], "4H")
    for made in ("KH", "4S", "8C>S", "draw"):
        assert advice_for(at, "9H", made).instead_of == moves(made)


def test_the_hint_for_a_run_lists_all_of_it():
    at = position(["QC QH QD", FIVE_CARDS], "KC", rules=house(runs=True))
    line = checked(at, advise(at.view)).line
    assert line[0] is parse_move("QC")
    assert len(line) == 3
    assert not {DONE, DRAW} & set(line)

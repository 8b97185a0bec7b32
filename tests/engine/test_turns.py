import pytest

from engine.cards import Suit, parse_card, parse_cards
from engine.events import Drew, Passed, Played, Restocked
from engine.match import apply
from engine.moves import DRAW, Illegal, IllegalMoveError
from engine.presets import BICYCLE, CLASSIC
from tests.engine.arrange import DRAW_ANY, DRAW_THREE, after, arranged, calls, hand_sizes, legal, why_not

both_rule_sets = pytest.mark.parametrize("rules", [CLASSIC, BICYCLE], ids=["classic", "bicycle"])


@both_rule_sets
def test_a_card_fits_by_suit_by_rank_or_by_being_an_eight_and_drawing_stays_open(rules):
    match = arranged(["4C QH 8S 9D", "5S"], "QC", "2D", rules=rules)
    assert legal(match) == {"4C", "QH", *calls("8S"), "draw"}
    assert why_not(match, "9D") is Illegal.DOES_NOT_FIT


@both_rule_sets
def test_after_an_eight_only_the_called_suit_or_another_eight_fits(rules):
    match = after(arranged(["8S 5C", "4S 9D 8H"], "QC", "2D", rules=rules), "8S>D")
    assert legal(match) == {"9D", *calls("8H"), "draw"}


def test_a_call_outlasts_a_pass_and_ends_with_the_next_card():
    match = after(arranged(["8S 9D 5C", "4S"], "QC", "2H 3H"), "8S>C draw")
    assert match.deal.called is Suit.CLUBS
    assert after(match, "5C").deal.called is None


def test_an_eight_must_call_a_suit():
    assert why_not(arranged(["8S 5C", "4S"], "QC"), "8S") is Illegal.CALL_NEEDED


def test_a_last_eight_calls_no_suit():
    match = arranged(["8S", "4S"], "QC", "2D")
    assert why_not(match, "8S>H") is Illegal.CALLS_NOTHING
    assert after(match, "8S").winners == (0,)


def test_a_card_from_another_hand_is_refused_with_the_reason():
    with pytest.raises(IllegalMoveError) as refused:
        after(arranged(["4C", "5C"], "QC"), "5C")
    assert refused.value.reason is Illegal.NOT_HELD


def test_playing_one_of_two_twin_cards_keeps_the_other():
    match = arranged(["4C 4C", "5S"], "QC", "2D")
    assert after(match, "4C").deal.hands[0] == parse_cards("4C")


@both_rule_sets
def test_nobody_passes_before_drawing_while_the_stock_has_cards(rules):
    assert why_not(arranged(["9D", "5S"], "QC", "2D", rules=rules), "pass") is Illegal.MUST_PLAY_OR_DRAW


def test_in_classic_a_seat_that_drew_may_play_an_old_card_or_pass_but_not_draw_again():
    match = after(arranged(["4C 9D", "5S"], "QC", "2D 3D"), "draw")
    assert legal(match) == {"4C", "pass"}
    assert why_not(match, "draw") is Illegal.NO_MORE_DRAWS


def test_in_classic_the_drawn_card_may_be_played_at_once():
    match = after(arranged(["9D", "5S"], "QC", "2C 3D"), "draw 2C")
    assert match.deal.history == (Drew(0, 1), Played(0, parse_card("2C")))


def test_in_classic_the_turn_ends_by_itself_if_nothing_fits_after_the_draw():
    match, events = apply(arranged(["9D", "5S"], "QC", "2D 3D"), DRAW, tuple)
    assert events == (Drew(0, 1), Passed(0))
    assert match.deal.turn == 1


def test_in_classic_the_discard_less_its_top_card_is_shuffled_in_as_the_stock_runs_out():
    match = after(arranged(["9D", "5S"], "3H 4H QC", "2D"), "draw", lambda cards: tuple(reversed(cards)))
    assert (match.deal.stock, match.deal.discard) == (parse_cards("4H 3H"), parse_cards("QC"))
    assert match.deal.history == (Drew(0, 1), Restocked(), Passed(0))


def test_in_classic_an_empty_stock_is_refilled_as_soon_as_a_card_is_covered():
    match = after(arranged(["4C 9D", "5S"], "QC"), "4C")
    assert (match.deal.stock, match.deal.discard) == (parse_cards("QC"), parse_cards("4C"))
    assert match.deal.history[-1] == Restocked()


def test_in_classic_a_seat_with_nothing_to_draw_may_pass_even_with_a_card_that_fits():
    match = arranged(["4C 9D", "5S"], "QC")
    assert legal(match) == {"4C", "pass"}
    assert why_not(match, "draw") is Illegal.NOTHING_TO_DRAW


def test_in_bicycle_a_seat_draws_until_a_card_fits_and_may_go_on_but_never_pass():
    match = after(arranged(["9D", "5S"], "QC", "2D 3D 4C 5D 6D", rules=BICYCLE), "draw draw")
    assert legal(match) == {"draw"}
    assert legal(after(match, "draw")) == legal(after(match, "draw draw")) == {"4C", "draw"}


def test_in_bicycle_the_stock_is_never_refilled():
    match = after(arranged(["9D", "5C 6C"], "3H 4H QC", "2D", rules=BICYCLE), "draw 5C")
    assert match.deal.stock == ()
    assert legal(match) == {"pass"}


def test_in_bicycle_with_no_stock_an_eight_that_alone_fits_must_be_played():
    assert legal(arranged(["8H 9D", "5S"], "QC", rules=BICYCLE)) == calls("8H")


def test_with_a_limit_of_three_a_seat_whose_second_card_fits_plays_or_passes():
    match = after(arranged(["9D", "5S"], "QC", "2D 3C 4D", rules=DRAW_THREE), "draw")
    assert legal(match) == {"draw"}
    assert legal(after(match, "draw")) == {"3C", "pass"}


def test_with_a_limit_of_three_the_third_miss_ends_the_turn():
    match = after(arranged(["9D", "5S"], "QC", "2D 3D 4D 5D", rules=DRAW_THREE), "draw draw draw")
    assert match.deal.history == (Drew(0, 3), Passed(0))


@pytest.mark.parametrize("rules", [DRAW_THREE, DRAW_ANY])
def test_under_a_house_limit_a_seat_that_already_holds_a_fit_draws_only_once(rules):
    match = after(arranged(["4C 9D", "5S"], "QC", "2D 3D", rules=rules), "draw")
    assert legal(match) == {"4C", "pass"}


def test_with_no_limit_a_seat_draws_through_a_restock_until_nothing_is_left():
    match = after(arranged(["9D", "5S"], "3H 4H QC", "2D 3D", rules=DRAW_ANY), "draw draw draw draw")
    assert hand_sizes(match) == [5, 1]
    assert match.deal.history == (Drew(0, 4), Restocked(), Passed(0))

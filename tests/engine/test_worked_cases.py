"""The worked cases of the rules, one test each. Seats A, B, C and D are 0, 1, 2 and 3."""

import pytest

from engine.match import next_deal
from engine.moves import Illegal, IllegalMoveError
from engine.presets import BICYCLE, PRESETS
from tests.engine.arrange import (
    DRAW_THREE,
    POWER,
    STACKING,
    after,
    arranged,
    calls,
    hand_sizes,
    legal,
    seeded,
    why_not,
)

STOCK = "3D 4D 5D 6D 9D 10D QD 3H 4H 5H"


def test_on_the_queen_of_clubs_a_club_a_queen_and_an_eight_fit():
    assert legal(arranged(["4C QH 8S 9D", "5S"], "QC", STOCK)) == {"4C", "QH", *calls("8S"), "draw"}


def test_on_an_eight_of_spades_that_called_diamonds_a_spade_does_not_fit():
    match = after(arranged(["8S 5C", "4S 9D 8H"], "QC", STOCK), "8S>D")
    assert legal(match) == {"9D", *calls("8H"), "draw"}


def test_going_out_against_an_eight_a_king_an_ace_a_seven_and_a_ten_scores_78():
    assert after(arranged(["4C", "8D KS", "AH 7C 10D"], "QC"), "4C").scores == (78, 0, 0)


def test_blocked_hands_of_5_12_and_60_give_the_first_62():
    assert after(arranged(["5H", "10H 2H", "8H 10S"], "KC"), "pass pass pass").scores == (62, 0, 0)


def test_blocked_hands_of_5_5_and_12_give_the_first_two_3_each():
    assert after(arranged(["5H", "5S", "10H 2H"], "KC"), "pass pass pass").scores == (3, 3, 0)


def test_in_classic_a_seat_that_draws_a_misfit_may_play_its_old_card_or_pass():
    assert legal(after(arranged(["4C 9S", "5S"], "QC", STOCK), "draw")) == {"4C", "pass"}


def test_in_bicycle_with_no_stock_a_lone_fitting_eight_must_be_played():
    assert legal(arranged(["8H 9D", "5S"], "QC", rules=BICYCLE)) == calls("8H")


def test_with_power_cards_and_two_seats_a_two_makes_b_draw_and_a_moves_again():
    match = after(arranged(["2C 9S", "5S"], "KC", STOCK, rules=POWER), "2C")
    assert (hand_sizes(match), match.deal.turn) == ([1, 3], 0)


def test_when_twos_stack_an_eight_does_not_save_c_from_drawing_four():
    match = after(arranged(["2C 9S", "2S 5S", "8H"], "KC", STOCK, rules=STACKING), "2C 2S")
    assert legal(match) == {"draw"}
    match = after(match, "draw")
    assert (hand_sizes(match), match.deal.turn) == ([1, 1, 5], 0)


def test_with_a_limit_of_three_a_second_card_that_fits_ends_the_drawing():
    match = after(arranged(["9D", "5S"], "QC", "2D 3C 4D", rules=DRAW_THREE), "draw draw")
    assert legal(match) == {"3C", "pass"}


def test_with_power_cards_after_bs_ace_a_moves_and_then_d():
    match = after(arranged(["4C 9S", "AC 5S", "6S", "7S"], "KC", STOCK, rules=POWER, turn=1), "AC")
    assert (match.deal.turn, after(match, "4C").deal.turn) == (0, 3)


def test_in_pesten_a_two_and_a_joker_cost_seven_and_then_any_card_fits():
    match = after(arranged(["2C 9S 6H KD", "JK 5S", "JH"], "KC", STOCK, rules=PRESETS["pesten"]), "2C JK")
    assert legal(match) == {"draw"}
    match = after(match, "draw")
    assert (hand_sizes(match), match.deal.turn) == ([3, 1, 8], 0)
    assert legal(match) == {"9S", "6H", "KD", "draw"}


def test_in_switch_a_red_jack_cancels_a_black_one_and_sets_the_suit():
    match = after(arranged(["JS 9S", "JH 5S", "6H JC 6S"], "KS", STOCK, rules=PRESETS["switch"]), "JS JH")
    assert (hand_sizes(match), match.deal.turn, match.deal.owed) == ([1, 1, 3], 2, 0)
    assert legal(match) == {"6H", "JC", "draw"}


def test_in_switch_two_eights_skip_two_seats_and_the_last_sets_the_suit():
    hands = ["8C 8D 9S", "5S", "6S", "7D 8H 7C"]
    match = after(arranged(hands, "KC", STOCK, rules=PRESETS["switch"]), "8C 8D")
    assert (match.deal.turn, legal(match)) == (3, {"7D", "8H", "draw"})


def test_in_mau_mau_two_catches_cost_two_cards_once():
    match = arranged(["9C 9S", "10S", "QS"], "KC", "9D 10D QD KD AD", rules=PRESETS["mau-mau"])
    match = after(match, "9C 1catch0")
    with pytest.raises(IllegalMoveError) as refused:
        after(match, "2catch0")
    assert (hand_sizes(match), refused.value.reason) == ([3, 1, 1], Illegal.NOBODY_TO_CATCH)


def test_in_huit_americain_a_last_ten_draws_one_and_b_moves():
    match = after(arranged(["10H", "5S"], "KH", STOCK, rules=PRESETS["huit-americain"]), "10H")
    assert (hand_sizes(match), match.deal.turn, match.deal.outcome) == ([1, 1], 1, None)


def test_in_countdown_each_seats_own_number_is_wild():
    match = arranged(["7D 8D", "8D 9S"], "4C", STOCK, rules=PRESETS["countdown"], numbers=(7, 8))
    assert legal(match) == {*calls("7D"), "draw"}
    assert why_not(match, "8D") is Illegal.DOES_NOT_FIT
    assert legal(after(match, "draw pass")) == {*calls("8D"), "draw"}


def test_in_countdown_a_wild_two_makes_nobody_draw():
    match = arranged(["2S 9C", "5H 6S"], "4C", STOCK, rules=PRESETS["countdown"], numbers=(2, 8))
    match = after(match, "2S>H")
    assert (hand_sizes(match), match.deal.owed, legal(match)) == ([1, 2], 0, {"5H", "draw"})


def test_with_own_points_two_level_on_the_lowest_total_play_another_deal():
    match = arranged(["9C", "10S", "AS"], "KC", rules=PRESETS["mau-mau"], target=100, scores=(104, 51, 60))
    match = after(match, "9C")
    assert (match.scores, match.winners) == ((104, 61, 61), None)
    assert next_deal(match, seeded(1)).deal_number == 2

import pytest

from engine.events import Penalised, Restocked, Reversed, Skipped
from engine.moves import Illegal
from tests.engine.arrange import POWER, STACKING, after, arranged, hand_sizes, legal, why_not

STOCK = "3D 4D 5D 6D 7D 9D 10D JD"


@pytest.mark.parametrize("card", ["2C", "QC", "AC"])
def test_without_power_cards_twos_queens_and_aces_are_plain(card):
    match = after(arranged([f"{card} 9S", "5S", "6S"], "KC", STOCK), card)
    assert (match.deal.turn, hand_sizes(match)) == (1, [1, 1, 1])


def test_with_two_seats_a_two_makes_the_other_draw_two_and_its_player_moves_again():
    match = after(arranged(["2C 9S", "5S"], "KC", STOCK, rules=POWER), "2C")
    assert (match.deal.turn, hand_sizes(match)) == (0, [1, 3])
    assert match.deal.history[-1] == Penalised(1, 2)


def test_twos_do_not_stack_unless_agreed():
    match = after(arranged(["2C 9S", "2S", "6S"], "KC", STOCK, rules=POWER), "2C")
    assert (match.deal.turn, hand_sizes(match)) == (2, [1, 3, 1])


def test_a_queen_skips_the_next_seat():
    match = after(arranged(["QC 9S", "5S", "6S"], "KC", STOCK, rules=POWER), "QC")
    assert (match.deal.turn, match.deal.history[-1]) == (2, Skipped(1))


def test_after_the_second_of_four_seats_plays_an_ace_the_first_moves_and_then_the_fourth():
    match = after(arranged(["4C 9S", "AC 5S", "6S", "7S"], "KC", STOCK, rules=POWER, turn=1), "AC")
    assert (match.deal.turn, match.deal.history[-1]) == (0, Reversed())
    assert after(match, "4C").deal.turn == 3


def test_a_two_follows_the_direction_of_play():
    match = after(arranged(["2C 9S", "5S", "6S", "7S"], "KC", STOCK, rules=POWER, direction=-1), "2C")
    assert (match.deal.turn, hand_sizes(match)) == (2, [1, 1, 1, 3])


@pytest.mark.parametrize("card", ["QC", "AC"])
def test_with_two_seats_an_ace_or_a_queen_gives_another_turn(card):
    assert after(arranged([f"{card} 9S", "5S"], "KC", STOCK, rules=POWER), card).deal.turn == 0


@pytest.mark.parametrize("rules", [POWER, STACKING])
def test_a_last_two_makes_nobody_draw(rules):
    assert after(arranged(["2C", "5S"], "KC", STOCK, rules=rules), "2C").scores == (5, 0)


def test_a_two_against_a_short_stock_refills_it():
    match = after(arranged(["2C 9S", "5S"], "3H 4H KC", "3D", rules=POWER), "2C")
    assert (hand_sizes(match), len(match.deal.stock)) == ([1, 3], 2)
    assert Restocked() in match.deal.history


def test_the_victim_of_a_two_takes_only_what_there_is():
    match = after(arranged(["2C 9S", "5S"], "KC", rules=POWER), "2C")
    assert (hand_sizes(match), match.deal.history[-1]) == ([1, 2], Penalised(1, 1))


def test_an_eight_is_no_answer_to_stacked_twos():
    match = after(arranged(["2C 9S", "2S 5S", "8H"], "KC", STOCK, rules=STACKING), "2C 2S")
    assert legal(match) == {"draw"}
    assert why_not(match, "8H") is why_not(match, "pass") is Illegal.DRAW_OWED


def test_two_stacked_twos_cost_four_cards_and_the_turn_once():
    match = after(arranged(["2C 9H", "2S 5S", "8H"], "KC", STOCK, rules=STACKING), "2C 2S draw")
    assert (match.deal.turn, hand_sizes(match)) == (0, [1, 1, 5])
    assert hand_sizes(after(match, "draw")) == [2, 1, 5]


def test_a_seat_facing_a_two_may_draw_even_if_it_holds_one():
    match = after(arranged(["2C 9S", "2S 5C", "6S"], "KC", STOCK, rules=STACKING), "2C")
    assert legal(match) == {"2S", "draw"}
    match = after(match, "draw")
    assert (match.deal.turn, hand_sizes(match)) == (2, [1, 4, 1])

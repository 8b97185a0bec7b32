"""What a table can make a card do."""

import pytest

from engine.cards import parse_cards
from engine.events import Cancelled, FellShort, Penalised
from engine.moves import Illegal
from tests.engine.arrange import after, arranged, calls, hand_sizes, house, legal, why_not

STOCK = "3D 4D 5D 6D 7D 9D 10D QD KD"


def table(hands, effects, top="KC", **choices):
    return arranged(hands, top, STOCK, rules=house(effects, **choices))


def test_any_rank_can_be_the_wild_one_and_an_eight_is_then_plain():
    match = table(["JH 8H 8C", "5S JD 5D"], "J=wild 8=nothing")
    assert legal(match) == {*calls("JH"), "8C", "draw"}
    assert why_not(match, "8C>H") is Illegal.CALLS_NOTHING
    assert legal(after(match, "JH>S")) == {"5S", *calls("JD"), "draw"}


def test_after_a_wild_card_its_rank_does_not_fit_unless_wild():
    assert legal(after(table(["QS 4H", "QD QH"], "QS=wild"), "QS>H")) == {"QH", "draw"}


@pytest.mark.parametrize(("card", "worth"), [("JH", 50), ("JK", 50), ("8H", 8), ("AH", 1), ("QH", 10)])
def test_a_wild_card_or_a_joker_is_worth_fifty_and_a_plain_eight_eight(card, worth):
    match = table(["4C", card], "J=wild 8=nothing A=skip Q=draw2", jokers=True)
    assert after(match, "4C").scores == (worth, 0)


@pytest.mark.parametrize("count", range(1, 6))
def test_a_draw_card_costs_the_next_seat_so_many_cards_and_its_turn(count):
    match = after(table(["4C 9S", "4S", "6S"], f"4=draw{count}"), "4C")
    assert (hand_sizes(match), match.deal.turn) == ([1, 1 + count, 1], 2)


@pytest.mark.parametrize(
    ("group", "differing"), [("QS", {"QS"}), ("blackJ", {"JC", "JS"}), ("redJ", {"JD", "JH"})]
)
@pytest.mark.parametrize(("effect", "turn"), [("reverse", 3), ("nothing", 1)])
def test_three_groups_can_differ_from_their_rank(group, differing, effect, turn):
    for card in ("QS", "QC", "QH", "JC", "JD", "JH", "JS"):
        match = table([f"{card} 9S", "4S", "5S", "6S"], f"Q=skip J=skip {group}={effect}", f"K{card[-1]}")
        assert after(match, card).deal.turn == (turn if card in differing else 2)


def test_where_draws_stack_any_draw_card_answers_any_other_and_the_totals_add():
    match = after(table(["2C 9S", "QS 5C", "6S"], "2=draw2 QS=draw5", stacking=True), "2C")
    assert legal(match) == {"QS", "draw"}
    match = after(match, "QS draw")
    assert (hand_sizes(match), match.deal.turn) == ([1, 1, 8], 0)


def test_a_wild_card_does_not_answer_a_draw():
    match = after(table(["2C 9S", "8C 5C"], "2=draw2", stacking=True), "2C")
    assert why_not(match, "8C>H") is Illegal.DRAW_OWED


@pytest.mark.parametrize("moves", ["4C", "8S>H"])
def test_a_joker_fits_on_anything_draws_five_and_then_anything_fits_on_it(moves):
    match = table(["4C 8S 9H 6S", "JK 5S", "7S"], "", jokers=True)
    match = after(match, f"{moves} JK")
    assert (hand_sizes(match), match.deal.turn) == ([3, 1, 6], 0)
    assert {"9H", "6S"} <= legal(match)


@pytest.mark.parametrize(("stacking", "answers"), [(True, {"JK"}), (False, set())])
def test_a_joker_answers_a_draw_only_where_draws_stack(stacking, answers):
    match = table(["2C 9S", "JK 5S"], "2=draw2 redJ=cancel", jokers=True, stacking=stacking)
    assert legal(after(match, "2C")) == {*answers, "draw"}


def test_a_cancel_answers_any_draw_whatever_its_suit():
    match = after(table(["2C 9S", "2S 5S", "JH 6S"], "2=draw2 redJ=cancel", stacking=True), "2C 2S JH")
    assert (hand_sizes(match), match.deal.turn, match.deal.owed) == ([1, 1, 1], 0, 0)
    assert match.deal.history[-1] == Cancelled(2, 4)


def test_a_cancel_is_otherwise_plain():
    match = table(["JH JD 9S", "5S", "6S"], "redJ=cancel", "KH")
    assert legal(match) == {"JH", "draw"}
    assert after(match, "JH").deal.turn == 1


def test_in_a_set_with_a_cancel_a_seat_that_owes_gets_its_turn_even_with_no_answer():
    match = after(table(["2C 9S", "2S 5C", "6S"], "2=draw2 redJ=cancel"), "2C")
    assert (match.deal.turn, hand_sizes(match), legal(match)) == (1, [1, 2, 1], {"draw"})
    match = after(match, "draw")
    assert (match.deal.turn, match.deal.history[-1]) == (2, Penalised(1, 2))


def test_play_again_is_a_new_turn_to_play_or_draw_even_after_a_draw():
    match = after(table(["7C 4C 9S", "5S", "6S"], "7=again"), "draw 7C")
    assert (match.deal.turn, legal(match)) == (0, {"4C", "draw"})
    assert after(match, "4C").deal.turn == 1


def test_a_last_card_that_plays_again_draws_one_and_ends_the_turn_though_the_new_card_fits():
    match = after(table(["7D", "5S", "6S"], "7=again", "KD"), "7D")
    assert (match.deal.hands[0], match.deal.turn, match.deal.outcome) == (parse_cards("3D"), 1, None)
    assert match.deal.history[-1] == FellShort(0, 1)


@pytest.mark.parametrize("effect", ["wild", "skip", "reverse", "cancel", "draw5"])
def test_any_other_last_card_goes_out_and_does_nothing(effect):
    match = after(table(["4C", "5S", "6S"], f"4={effect}"), "4C")
    assert (match.winners, match.scores) == ((0,), (11, 0, 0))


def test_a_draw_card_as_starter_can_be_followed_as_a_plain_one():
    assert legal(table(["4C 9S", "5S"], "K=draw3", stacking=True)) == {"4C", "draw"}

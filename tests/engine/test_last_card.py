"""Calling the last card, and catching a seat that has not."""

import pytest

from engine.events import CalledLast, Caught
from engine.moves import Illegal, IllegalMoveError
from engine.view import public_view, seat_view
from tests.engine.arrange import after, arranged, hand_sizes, house, legal

STOCK = "3D 4D 5D 6D 7D 9D 10D QD KD"


def table(hand="4C 9S", effects="", last_card=2, stock=STOCK, **choices):
    rules = house(effects, last_card=last_card, **choices)
    return arranged([hand, "5C 5H 2C 6H", "6C 7C 7H"], "KC", stock, rules=rules)


def shouts(match):
    return {move.code for seat in range(3) for move in seat_view(match, seat).shouts}


def refused(match, move):
    with pytest.raises(IllegalMoveError) as error:
        after(match, move)
    return error.value.reason


def test_without_the_rule_nobody_calls_or_catches():
    match = table(last_card=0)
    assert shouts(match) == shouts(after(match, "4C")) == set()
    assert refused(match, "last0") is Illegal.NOTHING_TO_CALL
    assert refused(after(match, "4C"), "1catch0") is Illegal.NOBODY_TO_CATCH


def test_a_seat_may_call_from_when_it_holds_two_cards_on_its_turn():
    assert shouts(table("4C 9S")) == {"last0"}
    assert refused(table("4C 9S 9H"), "last0") is Illegal.NOTHING_TO_CALL
    assert refused(after(table("4C 9S 9H"), "4C"), "last0") is Illegal.NOTHING_TO_CALL
    assert shouts(after(table("4C 9S 9H"), "4C 5C 6C")) == {"last0"}


@pytest.mark.parametrize("moves", ["last0 4C", "4C last0", "4C 5C last0"])
def test_a_seat_that_has_called_cannot_be_caught_or_call_again(moves):
    match = after(table(), moves)
    assert refused(match, "1catch0") is Illegal.NOBODY_TO_CATCH
    assert refused(match, "last0") is Illegal.NOTHING_TO_CALL


@pytest.mark.parametrize("moves", ["4C", "4C 5C", "4C 5C 6C"])
def test_anyone_else_may_catch_until_the_seat_moves_again(moves):
    assert shouts(after(table(), moves)) == {"last0", "1catch0", "2catch0"}


@pytest.mark.parametrize("hand", ["4C 9S", "4C 9C"])
def test_its_next_move_ends_the_chance_even_if_its_turn_is_still_open(hand):
    assert refused(after(table(hand), "4C 5C 6C draw"), "1catch0") is Illegal.NOBODY_TO_CATCH


@pytest.mark.parametrize("penalty", range(1, 6))
def test_a_caught_seat_draws_the_penalty_once(penalty):
    match = after(table(last_card=penalty), "4C 2catch0")
    assert (hand_sizes(match), match.deal.history[-1]) == ([1 + penalty, 4, 3], Caught(0, penalty, 2))
    assert shouts(match) == set()


def test_a_seat_caught_on_its_own_turn_keeps_the_turn_and_its_draw():
    match = after(table("4C 9C"), "4C 5C 6C 1catch0")
    assert (match.deal.turn, legal(match)) == (0, {"9C", "draw"})


def test_a_seat_that_was_never_caught_goes_out():
    assert after(table("4C 9C"), "4C 5C 6C 9C").winners == (0,)


def test_a_call_lapses_when_the_hand_grows_by_a_draw():
    assert "1catch0" in shouts(after(table("4C 9S", stock="4H 3D"), "last0 4C 5C 6C draw 6H 7H 4H"))


def test_a_call_lapses_when_the_hand_grows_by_a_penalty():
    match = after(table("4C 9C", "7=draw1"), "last0 4C 5C 7C")
    assert (hand_sizes(match)[0], public_view(match).last_calls) == (2, ())


def test_a_seat_that_is_made_to_draw_can_no_longer_be_caught():
    assert refused(after(table("4C 9C", "7=draw1"), "4C 5C 7C"), "1catch0") is Illegal.NOBODY_TO_CATCH


def test_the_one_card_drawn_for_a_last_play_again_needs_no_call():
    assert shouts(after(table("4C", "4=again"), "4C")) == set()


def test_a_seat_may_call_in_the_middle_of_a_run_and_is_not_caught_before_its_end():
    match = after(table("4C 4H 4S", runs=True), "4C 4H")
    assert shouts(match) == {"last0"}
    assert shouts(after(match, "last0 done")) == set()
    assert "1catch0" in shouts(after(match, "done"))


@pytest.mark.parametrize("opening", ["", "draw", "5C"], ids=["not begun", "after a draw", "in a run"])
@pytest.mark.parametrize(("shout", "event"), [("last0", CalledLast(0)), ("2catch0", Caught(0, 2, 2))])
def test_a_shout_shows_at_once_and_leaves_the_turn_as_it_was(opening, shout, event):
    begun = after(table(runs=True), "4C")
    before = after(begun, opening)
    match = after(before, shout)
    assert public_view(match).history[-1] == event
    assert public_view(match) == public_view(after(begun, shout))
    assert (match.deal.turn, legal(match)) == (1, legal(before))


def test_a_seat_that_calls_again_after_a_draw_is_listed_once():
    match = after(table("4C 9C"), "last0 4C 5C 6C draw last0")
    assert public_view(match).last_calls == (0,)


def test_nobody_is_caught_once_the_deal_is_over():
    match = arranged(["4C 9S", "5C"], "KC", STOCK, rules=house(last_card=2))
    assert refused(after(match, "4C 5C"), "1catch0") is Illegal.DEAL_OVER


@pytest.mark.parametrize("move", ["last7", "7catch0", "0catch7"])
def test_a_shout_that_names_an_empty_seat_is_refused(move):
    assert refused(after(table(), "4C"), move) in (Illegal.NOTHING_TO_CALL, Illegal.NOBODY_TO_CATCH)

"""Several cards of a rank in one turn."""

import pytest

from engine.cards import Suit
from engine.events import Played, Skipped
from engine.moves import Illegal
from engine.view import public_view, seat_view
from tests.engine.arrange import after, arranged, calls, hand_sizes, house, legal, why_not

STOCK = "3D 4D 5D 6D 7D 9D 10D QD KD"
JACKS = "JC JS JD JH 9S"


def table(hand, effects="", seats=4, **choices):
    others = ["5S 5H 5C", "6S 6H 6C", "7S 7H 7C"][: seats - 1]
    return arranged([hand, *others], "KC", STOCK, rules=house(effects, runs=True, **choices))


def test_without_the_rule_a_turn_is_one_card():
    assert after(arranged(["4C 4H 9S", "5S"], "KC", STOCK), "4C").deal.turn == 1


def test_the_turn_stays_open_for_another_of_that_rank_or_done():
    match = after(table("4C 4H 9C 8S"), "4C")
    assert (match.deal.turn, legal(match)) == (0, {"4H", "done"})
    assert {why_not(match, move) for move in ("9C", "8S>H", "draw", "pass")} == {Illegal.SAME_RANK_OR_DONE}
    assert hand_sizes(after(match, "done"))[0] == 3


def test_done_needs_a_card_played():
    assert why_not(table("4C 4H"), "done") is Illegal.NOTHING_PLAYED


@pytest.mark.parametrize(("moves", "fits"), [("4C 4H", "5H"), ("4C done", "5C"), ("9C", "5C")])
def test_the_turn_ends_with_done_or_the_last_of_the_rank_and_the_last_card_sets_the_suit(moves, fits):
    match = after(table("4C 4H 9C"), moves)
    assert (match.deal.turn, legal(match)) == (1, {fits, "draw"})


def test_a_wild_card_starts_no_run():
    assert after(table("8C 8H 9S"), "8C>S").deal.turn == 1


def test_a_wild_card_may_end_a_run():
    match = after(table("QC QS QH 9S", "QS=wild"), "QC")
    assert legal(match) == {*calls("QS"), "QH", "done"}
    match = after(match, "QS>H")
    assert (match.deal.turn, match.deal.called) == (1, Suit.HEARTS)


def test_a_run_may_follow_a_draw():
    assert legal(after(table("3C 9S"), "draw 3C")) == {"3D", "done"}


def test_a_run_can_go_out():
    assert after(table("4C 4H 4S"), "4C 4H 4S").winners == (0,)


def test_others_see_the_turn_only_when_it_has_ended():
    start = table("4C 4H 4S 9S")
    match = after(start, "4C 4H")
    assert (public_view(match), seat_view(match, 1)) == (public_view(start), seat_view(start, 1))
    assert seat_view(match, 0).public.top.code == "4H"
    history = public_view(after(match, "done")).history
    assert [event.card.code for event in history if isinstance(event, Played)] == ["4C", "4H"]


def test_done_reads_like_having_no_other_of_the_rank():
    assert public_view(after(table("4C 4H"), "4C done")) == public_view(after(table("4C 9H"), "4C"))


@pytest.mark.parametrize(
    ("moves", "owed"), [("JC JS", 10), ("JC JS JH", 0), ("JC JH JS", 5), ("JC JH JD", 0)]
)
def test_draws_add_and_a_cancel_clears_all_that_is_owed_so_far(moves, owed):
    match = after(table(JACKS, "blackJ=draw5 redJ=cancel"), f"{moves} done")
    assert (match.deal.turn, match.deal.owed) == (1, owed)


def test_a_run_that_answers_a_draw_adds_to_it():
    match = arranged(
        ["2C 9S", "2H 2S 5S", "6S"], "KC", STOCK, rules=house("2=draw2", runs=True, stacking=True)
    )
    assert after(match, "2C 2H 2S").deal.owed == 6


@pytest.mark.parametrize(
    ("seats", "cards", "skipped", "turn"),
    [(4, 2, [1, 2], 3), (4, 3, [1, 2, 3], 0), (4, 4, [1, 2, 3], 0), (3, 3, [1, 2], 0), (2, 2, [1], 0)],
)
def test_skips_pass_over_other_seats_only_and_any_left_over_are_lost(seats, cards, skipped, turn):
    run = " ".join(JACKS.split()[:cards])
    deal = after(table(f"{run} 9S", "J=skip", seats), run).deal
    assert ([event.seat for event in deal.history if isinstance(event, Skipped)], deal.turn) == (
        skipped,
        turn,
    )


@pytest.mark.parametrize(("seats", "turns"), [(4, [3, 1, 3]), (2, [0, 0, 0])])
def test_each_reverse_counts_but_with_two_seats_it_is_a_skip(seats, turns):
    match = table(JACKS, "J=reverse", seats)
    assert [after(match, f"{run} done").deal.turn for run in ("JC", "JC JS", "JC JS JD")] == turns


def test_play_again_counts_once():
    match = after(table("JC JS 9S 4H", "J=again"), "JC JS")
    assert (match.deal.turn, after(match, "9S").deal.turn) == (0, 1)


def test_play_again_beats_a_skip():
    assert after(table(JACKS, "blackJ=skip redJ=again"), "JC JH done").deal.turn == 0


@pytest.mark.parametrize("lost", ["skip", "again"])
@pytest.mark.parametrize("effects", ["blackJ=draw2 redJ={}", "blackJ={} redJ=draw2"])
def test_a_run_that_leaves_a_draw_owed_loses_its_skips_and_its_play_again(effects, lost):
    match = after(table(JACKS, effects.format(lost)), "JC JH done")
    assert (hand_sizes(match), match.deal.turn) == ([3, 5, 3, 3], 2)


def test_a_draw_goes_the_way_that_the_run_leaves_play_going():
    match = after(table(JACKS, "blackJ=draw2 redJ=reverse"), "JC JH done")
    assert (hand_sizes(match), match.deal.turn) == ([3, 3, 3, 5], 2)


def test_a_run_that_ends_the_hand_with_play_again_does_not_go_out():
    match = after(table("JC JS", "J=again"), "JC JS")
    assert (hand_sizes(match)[0], match.deal.turn, match.deal.outcome) == (1, 1, None)

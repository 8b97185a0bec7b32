"""Reasons in arranged positions. `reason_for` also puts each through the checks in `claims.py`."""

from itertools import permutations

import pytest

from engine.ai import reasons
from engine.cards import Suit, parse_card, parse_cards
from engine.presets import CLASSIC, PRESETS
from tests.engine.arrange import POWER, STACKING, house
from tests.engine.staged import position, reason_for

FIVE_CARDS = "5S 6S 7S 9C 10C"


def every_reason(at):
    return [reason_for(at, better.code, worse.code) for better, worse in permutations(at.legal, 2)]


def kinds(found):
    return {type(reason) for reason in found}


def test_a_count_of_cards_that_can_follow_includes_the_wild_ones():
    at = position(["4S 9H KS KH", FIVE_CARDS], "AS 2S 3S 9S 10S JS 4H")
    # 5♠ 6♠ 7♠ Q♠, two fours and four eights, against nine plain hearts, two nines and four eights.
    assert reason_for(at, "4S", "9H") == reasons.FewerFits(1, 10, 15)


@pytest.mark.parametrize("hand", ["4S 9H", "4S 9H JK"])
def test_counts_of_cards_to_follow_are_true_with_jokers(hand):
    at = position([hand, FIVE_CARDS], "AS 2S 3S 10S JS QS KS 4H", rules=house(jokers=True))
    assert kinds(every_reason(at)) & {reasons.KeepsMoreFits, reasons.FewerFits}


def test_a_count_of_a_rank_includes_the_twin_in_a_second_pack():
    others = ["2S 3S 4S 9S", "2C 3C 4C 9C", "2H 3H 4H 9H", "JS QS JC QC", "JH QH 10S 10C"]
    at = position(["6D 5C", *others], "7D 7D KD KD 5S 5S 5H 5D")
    assert reason_for(at, "5C", "6D") == reasons.KeepsLiveRank(parse_card("6D"), 7, 3)


def test_one_card_in_twenty_is_no_reason():
    at = position(["JD 7D 3S", FIVE_CARDS], "JC 4D")
    assert reason_for(at, "7D", "JD") is reason_for(at, "JD", "7D") is None


def test_one_card_fewer_of_a_suit_is_no_reason_to_call_it():
    at = position(["2D 7D JD AS 8H", FIVE_CARDS], "2H 3H 5H 6H 7H 3D 4C")
    assert reason_for(at, "8H>H", "8H>D") is None
    assert reason_for(at, "8H>D", "8H>H") == reasons.LongerSuit(Suit.DIAMONDS, parse_cards("2D 7D JD"))


@pytest.mark.parametrize(("target", "reason"), [(100, reasons.ShedsPoints(10, 3)), (None, None)])
def test_points_are_a_reason_only_where_they_are_scored(target, reason):
    assert reason_for(position(["KD 3D 5H", FIVE_CARDS], "4D", target=target), "KD", "3D") == reason


def test_a_pass_is_never_said_to_bring_cards():
    at = position(["2C 7C 7D 9H", FIVE_CARDS], "4C", drawn=1)
    assert not kinds(every_reason(at)) & {reasons.NoHurry, reasons.DrawsForWild}


def test_a_card_that_gives_another_move_is_not_said_to_be_hard_to_follow():
    at = position(["QS QH 5D", "5C 6C 7C 9C"], "AS 2S 3S 4S 6S 7S 9S 10S QD", rules=POWER)
    assert not kinds(every_reason(at)) & {reasons.FewerFits, reasons.SuitIsHardToChange}


def test_a_skip_in_a_duel_names_the_card_to_play_next():
    at = position(["QD 5D 9H", FIVE_CARDS], "4D", rules=POWER)
    assert reason_for(at, "QD", "5D") == reasons.PlaysTwice(parse_card("5D"))


def test_a_last_card_that_cannot_go_out_is_not_said_to_leave_no_cards():
    at = position(["7D", FIVE_CARDS], "4D", rules=PRESETS["pesten"])
    assert reason_for(at, "7D", "draw") == reasons.ShedsLastCard()


@pytest.mark.parametrize(("rules", "may_answer"), [(POWER, False), (STACKING, True)])
def test_a_draw_card_says_whether_it_can_be_answered(rules, may_answer):
    at = position(["2D 5D 9H", "5S 6S", FIVE_CARDS.replace("5S 6S", "JC QC")], "4D", rules=rules)
    assert reason_for(at, "2D", "5D") == reasons.MakesDraw(1, 2, may_answer)


def test_an_unseen_draw_card_is_a_reason_to_leave_another_suit():
    at = position(["4S 9H", FIVE_CARDS], "2S 4H", rules=POWER)
    assert reason_for(at, "4S", "9H") == reasons.SafeFromDraws(parse_card("2H"))


def test_a_run_counts_its_cards():
    at = position(["QC QH QD 4C 9H", FIVE_CARDS], "KC", rules=house(runs=True))
    assert reason_for(at, "QC QH QD", "4C") == reasons.LongerRun(3)


def test_a_twin_does_not_make_a_pair_that_changes_the_suit():
    others = ["2S 3S 4S 9S", "2C 3C 4C 9C", "2H 3H 4H 9H", "KS QS KC QC", "KH QH 10S 10D"]
    at = position(["JC JC JH 10C", *others], "5C")
    assert not isinstance(reason_for(at, "10C", "JC"), reasons.KeepsPair)


def test_a_suit_that_the_next_seat_drew_on_is_worth_leaving():
    at = position(["KH 9H KS 3D", "5C 6C 7C 9C"], "4H", "KH draw", rules=CLASSIC)
    assert at.seat == 0
    assert reason_for(at, "9H", "KS") == reasons.DrewOn(1, Suit.HEARTS)


def test_an_answer_to_a_draw_is_no_move_away_from_a_suit():
    hands = ["2H 8C 5H 5D", "2C 6C 7C 9C 10C", "JS QS KS 9S"]
    at = position(hands, "4H", "2H 2C draw", rules=STACKING)
    assert reasons.MovedAwayFrom not in kinds(every_reason(at))


def test_an_answer_is_not_saved_for_a_draw_card_that_is_wild_for_everyone_else():
    at = position(["2H 9H 5D", "2C 6C 7C"], "QS 4H", rules=PRESETS["countdown"], numbers=(4, 2))
    assert reasons.KeepsAnswer not in kinds(every_reason(at))


def test_a_follower_is_no_reason_if_the_other_move_keeps_one_too():
    at = position(["KD KC 10D 2C", "5S 6S 7S 9S"], "KH", rules=PRESETS["huit-americain"])
    assert not isinstance(reason_for(at, "KD", "KC"), reasons.KeepsFollower)


def test_a_last_card_that_cannot_go_out_is_no_reason_for_the_order_of_a_run():
    at = position(["6D 6S", "5S 7S 9S"], "6C", rules=house("6=again", runs=True))
    assert reason_for(at, "6D 6S", "6S 6D") != reasons.ShedsLastCard()

from random import Random

import pytest

from engine import record
from engine.ai.simple import easy_player
from engine.cards import shuffler
from engine.events import Drew, Passed
from engine.match import new_match, next_deal
from engine.moves import Illegal, IllegalMoveError
from engine.presets import BICYCLE, CLASSIC
from engine.rules import Terms
from engine.view import seat_view
from tests.engine.arrange import BICYCLE_SCORED, POWER, after, arranged, legal, rigged, seeded, why_not

WORTH_5_12_60 = ["5H", "10H 2H", "8H 10S"]


def blocked(hands, **terms):
    return after(arranged(hands, "KC", **terms), "pass " * len(hands))


def test_going_out_scores_what_the_others_hold_and_ends_the_deal():
    match = after(arranged(["4C", "8D KS", "AH 7C 10D"], "QC"), "4C")
    assert (match.scores, match.winners, match.deal.outcome.blocked) == ((78, 0, 0), (0,), False)
    assert why_not(match, "8D>C") is Illegal.DEAL_OVER


def test_the_lowest_blocked_hand_scores_its_difference_from_each_other_hand():
    match = blocked(WORTH_5_12_60)
    assert (match.scores, match.winners, match.deal.outcome.blocked) == ((62, 0, 0), (0,), True)


def test_seats_tied_for_the_lowest_blocked_hand_share_the_differences_rounded_down():
    match = blocked(["5H", "5S", "10H 2H"])
    assert (match.scores, match.winners) == ((3, 3, 0), (0, 1))


def test_nobody_scores_when_all_blocked_hands_tie():
    match = blocked(["5H", "5S", "2D 3D"])
    assert (match.scores, match.winners) == ((0, 0, 0), ())


def test_a_blocked_bicycle_deal_has_no_winner_and_the_table_may_deal_again():
    match = blocked(["5H", "10H 2H"], rules=BICYCLE, target=100)
    assert (match.scores, match.deal.outcome.winners) == ((0, 0), ())
    assert next_deal(match, seeded(1)).deal_number == 2


def test_a_bicycle_table_may_agree_to_score_blocks_as_classic_does():
    assert blocked(["5H", "10H 2H"], rules=BICYCLE_SCORED).scores == (7, 0)


def test_with_nothing_to_play_or_draw_a_seat_passes_and_only_a_full_round_blocks():
    match = arranged(["5H", "6H", "7H"], "KC")
    assert legal(match) == {"pass"}
    assert after(match, "pass pass").deal.outcome is None
    assert after(match, "pass pass pass").deal.outcome.blocked


@pytest.mark.parametrize("rules", [CLASSIC, BICYCLE])
def test_a_turn_with_a_draw_does_not_count_toward_a_block(rules):
    match = after(arranged(["5H", "6H"], "KC", "2D", rules=rules), "draw pass")
    assert match.deal.outcome is None
    assert after(match, "pass").deal.outcome.blocked


def test_a_play_resets_the_count_toward_a_block():
    match = after(arranged(["5H", "4C 6H"], "KC", rules=BICYCLE), "pass 4C pass")
    assert match.deal.outcome is None
    assert after(match, "pass").deal.outcome.blocked


def test_a_deal_counts_as_blocked_after_two_thousand_moves():
    match = after(arranged(["4C 5H", "6C 7H"], "KC", "2D", move_count=1998), "4C")
    assert match.deal.outcome is None
    match = after(match, "6C")
    assert (match.deal.outcome.blocked, match.scores) == (True, (2, 0))


def test_going_out_on_the_last_allowed_move_is_not_a_block():
    assert not after(arranged(["4C", "7H"], "KC", move_count=1999), "4C").deal.outcome.blocked


def test_a_draw_cut_short_by_the_move_limit_is_still_made_public():
    match = after(arranged(["4C", "7H"], "KC", "2D 3D", move_count=1999), "draw")
    assert match.deal.history == (Drew(0, 1), Passed(0))


@pytest.mark.parametrize("target", [50, 100, 250, 500])
def test_a_match_ends_when_a_seat_reaches_the_target_and_no_sooner(target):
    def winners(score):
        return after(arranged(["4C", "7H"], "KC", target=target, scores=(score, 0)), "4C").winners

    assert (winners(target - 8), winners(target - 7)) == (None, (0,))


def test_the_highest_of_several_seats_that_reach_the_target_together_wins():
    assert blocked(["5H", "5S", "10H 2H"], target=100, scores=(98, 99, 0)).winners == (1,)


def test_level_leaders_play_another_deal():
    match = blocked(["5H", "5S", "10H 2H"], target=100, scores=(98, 98, 0))
    assert (match.scores, match.winners) == ((101, 101, 0), None)


def test_the_deal_passes_left_and_starts_in_the_normal_direction():
    match = after(arranged(["4C", "5H", "6H"], "KC", rules=POWER, target=100, direction=-1), "4C")
    match = next_deal(match, seeded(1))
    assert (match.dealer, match.deal.turn, match.deal.direction) == (0, 1, 1)
    assert (match.scores, match.gains) == ((11, 0, 0), ((11, 0, 0),))


@pytest.mark.parametrize(("moves", "reason"), [("", Illegal.DEAL_NOT_OVER), ("4C", Illegal.MATCH_OVER)])
def test_there_is_no_next_deal_during_a_deal_or_after_the_match(moves, reason):
    with pytest.raises(IllegalMoveError) as refused:
        next_deal(after(arranged(["4C", "5H"], "KC"), moves), seeded(1))
    assert refused.value.reason is reason


@pytest.mark.parametrize("target", [None, 50])
def test_a_practice_deal_is_an_extra_deal_with_no_score(target):
    shuffle = rigged(["2C 3C 4C 5C 6C", "7C 9C 10C JC 8S"], "KC")
    match = new_match(Terms(BICYCLE, 2, target, practice=True), 1, shuffle)
    match = after(match, "2C 7C 3C 9C 4C 10C 5C JC 6C")
    assert match.deal.outcome.gains == (50, 0)
    assert (match.scores, match.gains, match.winners) == ((0, 0), (), None)
    assert next_deal(match, shuffle).deal_number == 1


@pytest.mark.parametrize("seed", range(30))
def test_a_fixed_number_of_deals_ends_on_time_with_the_sole_leader_or_nobody(seed):
    chance = Random(seed)
    shuffle, terms = shuffler(chance), Terms(CLASSIC, 3, practice=seed % 2 == 0, deals=3)
    match, line = record.start(terms, 0, shuffle)
    lines = [line]
    while match.winners is None:
        if match.deal.outcome is None:
            match, line = record.move(match, easy_player(seat_view(match, match.deal.turn), chance), shuffle)
        else:
            match, line = record.next_deal(match, shuffle)
        lines.append(line)
    leaders = tuple(seat for seat, score in enumerate(match.scores) if score == max(match.scores))
    assert (len(match.gains), match.winners) == (3, leaders if len(leaders) == 1 else ())
    assert record.replay(lines) == match

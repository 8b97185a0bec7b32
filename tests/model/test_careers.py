"""The arithmetic of a person's record."""

import pytest
from msgspec.structs import replace

from bot.model.career import DealRecord, MatchRecord, new_deals, results, voided
from bot.model.options import Length, Level
from bot.model.phases import Ending
from bot.model.rating import AHEAD, BEHIND, Skill
from bot.model.rating import rated as rated_by
from bot.model.settlement import settle
from bot.model.transitions import ending, stopping
from tests.model.games import BOB, NOW, dealt, rated

VETERAN = MatchRecord(rated_matches=6, full_matches=4, matches=9, matches_won=5, streak=2, best_streak=2)


def won_by_ann(game, gains):
    scores = tuple(map(sum, zip(*gains, strict=True)))
    table = stopping.finish(game, Ending.PLAYED_OUT, NOW).table
    return table, replace(game.public, gains=gains, scores=scores, winners=(0,))


def records_after(table, public, before=VETERAN):
    found = results(table, public, settle(table, public), dict.fromkeys(table.people, before))
    return [replace(result.after, skill=Skill()) for result in found]


def test_a_rated_match_played_out_counts_in_full_and_lengthens_or_ends_a_streak():
    played = replace(VETERAN, rated_matches=7, full_matches=5, matches=10)
    won, lost = records_after(*won_by_ann(rated(), ((100, 0),)))
    assert (won, lost) == (replace(played, matches_won=6, streak=3, best_streak=3), replace(played, streak=0))
    assert (VETERAN.provisional, won.provisional) == (True, False)


def test_a_resignation_before_any_deal_is_a_rated_loss_that_is_not_played_in_full():
    game = ending.resign(rated(), BOB, NOW)
    assert records_after(game.table, game.public) == [replace(VETERAN, rated_matches=7, matches=10, streak=0)]


def test_a_single_deal_counts_only_against_the_level_of_its_ai_seats():
    table, public = won_by_ann(dealt(seats=3, length=Length.SINGLE, ai=Level.EASY), ((30, 0, 0),))
    assert records_after(table, public, MatchRecord(against_ai={Level.EXPERT: (4, 5)})) == [
        MatchRecord(against_ai={Level.EXPERT: (4, 5), Level.EASY: each}) for each in ((1, 0), (0, 1))
    ]


def test_only_the_deals_not_yet_credited_are_added():
    table, public = won_by_ann(dealt(), ((60, 0), (0, 7), (20, 0), (30, 0)))
    table = replace(table, credited_deals=1)
    added = new_deals(table, public, settle(table, public))
    assert added == {0: DealRecord(3, 2, 50, 30), 1: DealRecord(3, 1, 7, 7)}


def test_the_scores_decide_a_match_that_was_played_out_but_not_one_that_was_called_off():
    table, public = won_by_ann(rated(), ((100, 0),))
    assert settle(table, public).decided is True
    assert settle(stopping.finish(rated(), Ending.CALLED_OFF, NOW).table, public).decided is False


@pytest.mark.parametrize(
    ("rated_matches", "full_matches", "in_full", "full_after"),
    [(6, 4, True, 3), (6, 4, False, 4), (2, 2, False, 1), (2, 0, True, 0)],
)
def test_voiding_takes_back_one_match_and_its_rating_change(rated_matches, full_matches, in_full, full_after):
    record = replace(VETERAN, skill=Skill(30, 5), rated_matches=rated_matches, full_matches=full_matches)
    assert voided(record, 40, -1, full=in_full) == replace(
        VETERAN, skill=Skill(28, 6), rated_matches=rated_matches - 1, full_matches=full_after
    )


@pytest.mark.parametrize("rated_matches", [0, 1])
def test_voiding_the_only_rated_match_leaves_the_rating_as_new(rated_matches):
    record = MatchRecord(skill=Skill(30, 5), rated_matches=rated_matches)
    assert voided(record, 40, -1, full=True) == MatchRecord(skill=Skill(25, 25 / 3))


def test_a_rating_and_its_uncertainty_move_by_the_mean_of_the_duels():
    own, duels = Skill(27, 6), [(Skill(20, 3), BEHIND), (Skill(31, 8), AHEAD)]
    alone = [rated_by(own, [duel], 1) for duel in duels]
    together = rated_by(own, duels, 2)
    assert together.estimate == pytest.approx((alone[0].estimate + alone[1].estimate) / 2)
    assert together.uncertainty == pytest.approx((alone[0].uncertainty + alone[1].uncertainty) / 2)
    assert together.uncertainty < own.uncertainty

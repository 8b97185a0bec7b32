from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.model.career import MatchRecord, results
from bot.model.rating import AHEAD, BEHIND, LEVEL, rated
from bot.model.settlement import settle
from tests.model.matches import SEEDED, ended_matches, skills

ROUNDING = 1e-9


def results_of(table, public, skill_by_seat):
    records = {seat: MatchRecord(skill=skill_by_seat[seat]) for seat in table.people}
    return results(table, public, settle(table, public), records)


def earned(result):
    return result.after.skill.rating - result.before.skill.rating


@SEEDED
@given(ended_matches(rated=True), skills)
def test_among_equals_a_better_place_never_earns_less_and_the_same_place_earns_the_same(match, skill):
    for one, other in permutations(results_of(*match, [skill] * 8), 2):
        if one.place <= other.place:
            assert earned(one) >= earned(other) - ROUNDING


@SEEDED
@given(ended_matches(rated=True), st.lists(skills, min_size=8, max_size=8))
def test_a_winner_never_loses_rating_and_going_out_before_a_deal_is_finished_never_gains_any(match, each):
    table, public = match
    winners = settle(table, public).winners
    for result in results_of(table, public, each):
        player = table.player(result.seat)
        if result.seat in winners:
            assert earned(result) >= 0
        if player.exit and not player.presence.deals_finished:
            assert earned(result) < 0


@SEEDED
@given(ended_matches(rated=False), skills)
def test_an_unrated_match_moves_no_rating(match, skill):
    assert [result for result in results_of(*match, [skill] * 8) if result.after.skill != skill] == []


@SEEDED
@given(skills, skills, st.integers(1, 7))
def test_a_tie_is_half_a_win_and_changes_are_averaged_over_the_opponents(own, other, opponents):
    won, level, lost = (rated(own, [(other, outcome)], 1).rating for outcome in (AHEAD, LEVEL, BEHIND))
    assert won > own.rating > lost
    assert level == pytest.approx((won + lost) / 2)
    assert rated(own, [(other, AHEAD)] * opponents, opponents).rating == pytest.approx(won)

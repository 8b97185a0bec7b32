from itertools import permutations

from hypothesis import assume, given
from hypothesis import strategies as st
from msgspec.structs import replace

from bot.model.phases import Ending
from bot.model.player import Exit, Out
from bot.model.rating import BEHIND
from bot.model.settlement import is_behind, settle
from bot.model.transitions import stopping
from engine.rules import Scoring
from tests.model.matches import SEEDED, ended_matches
from tools.sittings import NOW, Sitting


def placed(table, public):
    return [standing for standing in settle(table, public).standings if standing.place]


@SEEDED
@given(ended_matches())
def test_those_who_stayed_are_placed_by_score_and_equal_results_share_a_place(match):
    stayed = [standing for standing in placed(*match) if not standing.out]
    sign = -1 if match[1].terms.rules.scoring is Scoring.OWN_POINTS else 1
    for one in stayed:
        assert one.score == match[1].scores[one.seat]
        assert one.place == 1 + sum(sign * other.score > sign * one.score for other in stayed)


@SEEDED
@given(ended_matches())
def test_those_who_are_out_place_below_those_who_stayed_the_first_out_last(match):
    for one, other in permutations(placed(*match), 2):
        if one.out and (not other.out or other.out.order > one.out.order):
            assert one.place > other.place


@SEEDED
@given(ended_matches())
def test_the_winner_is_whoever_stayed_and_is_alone_in_first_place(match):
    first = [standing.seat for standing in placed(*match) if standing.place == 1 and not standing.out]
    assert settle(*match).winners == (first if len(first) == 1 else [])


@SEEDED
@given(ended_matches())
def test_people_still_in_have_a_result_only_if_the_match_ended_or_its_rated_deals_stand(match):
    table, public = match
    stands = bool(table.entrants and public.gains) and table.ending is not Ending.CALLED_OFF
    for standing in settle(table, public).standings:
        if standing.seat in table.people and not standing.out:
            assert standing.counts == (stands or table.ending is Ending.PLAYED_OUT)


@SEEDED
@given(ended_matches(rated=True))
def test_going_out_of_a_rated_match_is_a_loss_however_the_match_ends(match):
    for standing in settle(*match).standings:
        if standing.out:
            assert (standing.counts, standing.won, standing.place > 1) == (True, False, True)


@SEEDED
@given(ended_matches(rated=True), st.data())
def test_resigning_at_the_last_moment_lifts_no_place_and_lowers_nobody_elses(match, data):
    table, public = match
    assume(len(table.still_in) > 1)
    seat = data.draw(st.sampled_from(table.still_in))
    resigned = replace(table.player(seat), presence=Out(Exit.RESIGNED, 99, len(public.gains)))
    after = {standing.seat: standing.place for standing in placed(table.with_seat(seat, resigned), public)}
    for before in placed(table, public):
        assert after[seat] >= before.place if before.seat == seat else after[before.seat] <= before.place


@SEEDED
@given(ended_matches())
def test_a_person_is_credited_with_exactly_the_deals_that_ended_before_they_went_out(match):
    table, public = match
    for standing in settle(table, public).standings:
        player = table.seats[standing.seat]
        sat = player.presence.deals_finished if player and player.exit else len(public.gains) * bool(player)
        assert standing.deals == tuple(range(1, sat + 1))


@SEEDED
@given(ended_matches(rated=True))
def test_nobody_is_paid_for_outlasting_someone_who_went_out_before_a_deal_was_finished(match):
    standings = settle(*match).standings
    early = {each.seat for each in standings if each.out and not each.out.deals_finished}
    for standing in standings:
        assert {outcome for other, outcome in standing.duels if other in early} <= {BEHIND}


def test_where_everyone_is_out_ending_spares_only_the_last_out_a_loss():
    game = Sitting(3, seats=3, rated=False).deal().game
    for seat in range(3):
        game = stopping.go_out(game, [seat], Exit.LEFT, NOW)
    assert [is_behind(game.table, game.public, seat) for seat in range(3)] == [True, True, False]

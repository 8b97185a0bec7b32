"""Who may enter a tournament, how long it is, and how each step leaves it."""

from random import Random

import pytest
from msgspec.structs import replace

from bot.model.kinds import InTournament
from bot.model.options import Length, Options, Speed
from bot.model.person import Person
from bot.model.phases import Ending
from bot.model.player import Exit, Out, Playing
from bot.model.refusal import Refusal
from bot.model.tournament import schedule
from bot.model.tournament.state import Absence, Break, Close, Closed, Hitch, SignUp, Tournament
from bot.model.transitions import entering, rounds, stopping
from tests.model.games import MINUTE, NOW, PLACE, refusal
from tests.model.tournaments import started

STRANGER, ORGANISER = Person(900), Person(901)


def signing_up(people, starts_itself=True):
    tournament = Tournament(id=1, location=PLACE, options=Options(), phase=SignUp(NOW, starts_itself))
    for key in range(people):
        tournament = entered(tournament, Person(key))
    return tournament


def entered(tournament, person):
    return entering.enter(tournament, person, Random(person.key))


def in_round(people=8, round_count=2):
    return rounds.seat(started(people, Random(1), round_count), 70, NOW, Random(1))


def why_not_entered(tournament, person):
    return refusal(entered, tournament, person)[0]


def test_it_takes_from_four_to_two_hundred_people():
    assert refusal(rounds.start, signing_up(3), NOW) == (Refusal.TOO_FEW_ENTRANTS, {"limit": 4})
    assert refusal(entered, signing_up(200), STRANGER) == (Refusal.TOURNAMENT_FULL, {"limit": 200})


@pytest.mark.parametrize(
    ("people", "starts_itself", "phase"),
    [(4, True, Break(NOW)), (3, True, Closed(Close.TOO_FEW, NOW)), (4, False, Closed(Close.LAPSED, NOW))],
)
def test_a_sign_up_ends_in_a_start_only_if_it_has_a_time_and_enough_people(people, starts_itself, phase):
    assert rounds.end_sign_up(signing_up(people, starts_itself), NOW).phase == phase


@pytest.mark.parametrize(
    ("people", "count", "may_grow"), [(8, 2, True), (9, 3, True), (32, 3, True), (33, 4, False)]
)
def test_the_number_of_rounds_follows_the_entrants_at_the_start(people, count, may_grow):
    assert schedule.may_grow(signing_up(people)) == may_grow
    assert schedule.rounds_of(entered(rounds.start(signing_up(people), NOW), STRANGER)) == count


def test_its_tables_are_live_unrated_and_three_deals_long_unless_a_length_was_given():
    defaults = Options(seats=6, length=Length.FIVE, practice=True, pace=Speed.SLOW, turn_seconds=30)
    wanted = Options(seats=2, length=Length.THREE, rated=False, turn_seconds=120)
    assert schedule.for_tournament(defaults, length_given=False) == wanted
    assert schedule.for_tournament(defaults, length_given=True) == replace(wanted, length=Length.FIVE)


def test_a_bank_is_twelve_seconds_a_turn_in_whole_minutes_and_at_least_three(monkeypatch):
    for turns, minutes in ((1, 3), (15, 3), (16, 4), (50, 10), (51, 11)):
        monkeypatch.setattr(schedule, "turns_each", lambda terms, turns=turns: turns)
        assert schedule.bank(Options()) == minutes * MINUTE


def test_a_step_that_comes_too_late_changes_nothing():
    playing, closed = in_round(), rounds.close(in_round(), Close.CALLED_OFF, NOW, ORGANISER)
    assert (
        rounds.start(playing, NOW) == rounds.end_sign_up(playing, NOW) == rounds.wound_up(playing) == playing
    )
    assert rounds.seat(playing, 80, NOW, Random(2)) == playing
    assert rounds.close(closed, Close.LAPSED, NOW + 1) == rounds.opened(closed) == closed
    assert rounds.score(closed, [], NOW) == closed
    assert refusal(rounds.start, closed, NOW) is Refusal.TOURNAMENT_OVER
    assert refusal(entering.withdraw, closed, Person(0)) is Refusal.TOURNAMENT_OVER
    assert why_not_entered(closed, STRANGER) is Refusal.TOURNAMENT_OVER


def test_one_that_is_called_off_has_work_until_its_tables_are_ended_and_the_news_is_posted():
    closed = rounds.close(in_round(), Close.CALLED_OFF, NOW, ORGANISER)
    assert closed.phase == Closed(Close.CALLED_OFF, NOW, ORGANISER, tables_to_end=(70, 71))
    assert replace(closed, posted=closed.edition).has_work
    assert rounds.wound_up(closed).has_work
    assert not replace(rounds.wound_up(closed), posted=closed.edition).has_work
    for unseen in (Close.CHANNEL_GONE, Close.NEVER_SHOWN):
        assert not rounds.close(signing_up(4), unseen, NOW).has_work


def test_a_round_waits_for_a_thread_for_each_table():
    assert [schedule.threads_needed(signing_up(people)) for people in (3, 4, 5, 6, 10)] == [0, 1, 1, 2, 3]
    waiting = rounds.with_thread(rounds.with_thread(rounds.start(signing_up(8), NOW), 31), Hitch.NO_ROOM)
    assert (waiting.hitch, rounds.seat(waiting, 70, NOW, Random(1))) == (Hitch.NO_ROOM, waiting)
    ready = rounds.with_thread(waiting, 32)
    assert (ready.hitch, ready.threads_made) == (None, 2)
    seatings = rounds.seat(ready, 70, NOW, Random(1)).phase.seatings
    assert [(each.table_id, each.thread_id) for each in seatings] == [(70, 31), (71, 32)]


def test_a_late_comer_is_taken_until_the_last_round_before_the_final_has_begun():
    assert entered(in_round(round_count=2), STRANGER).number_of(STRANGER) == 8
    assert why_not_entered(in_round(round_count=1), STRANGER) is Refusal.ENTRY_CLOSED


def test_a_removed_person_stays_out_and_whoever_removed_them_cannot_enter():
    removed = entering.remove(in_round(), ORGANISER, Person(3))
    assert (removed.entrants[3].absence, removed.last_removal) == (Absence.REMOVED, (Person(3), ORGANISER))
    assert why_not_entered(removed, Person(3)) is Refusal.EXPELLED
    assert why_not_entered(removed, ORGANISER) is Refusal.ENTRY_CLOSED
    for absent in (Person(3), STRANGER):
        assert refusal(entering.remove, removed, ORGANISER, absent) is Refusal.NOT_ENTERED
    for forgotten in (Person(3), ORGANISER):
        assert forgotten not in entering.forget(removed, forgotten).people


def test_a_table_is_dealt_in_its_thread_with_a_forgotten_entrant_out_from_the_start():
    tournament = in_round()
    seating = tournament.phase.seatings[1]
    tournament = entering.forget(tournament, Person(seating.entrants[0]))
    table = rounds.table_for(tournament, tournament.phase, seating, NOW, Random(1)).table
    assert (table.id, table.location.channel_id, table.changed_at) == (71, seating.thread_id, NOW)
    assert table.kind == InTournament(1, 1, schedule.bank(tournament.options))
    assert [player.presence for player in table.seats] == [Out(Exit.RESIGNED, 1, 0), *[Playing()] * 3]
    assert [*table.people.values()] == [Person(number) for number in seating.entrants[1:]]


def test_scoring_a_round_notes_who_met_whom_and_at_a_lost_table_all_are_level():
    playing = in_round()
    scored = rounds.score(playing, [None, None], NOW)
    assert (scored.phase, scored.rounds_played, scored.edition) == (
        Break(NOW + MINUTE),
        1,
        playing.edition + 1,
    )
    for seating in playing.phase.seatings:
        for number in seating.entrants:
            entrant = scored.entrants[number]
            assert (entrant.points, sorted([number, *entrant.met])) == (12, sorted(seating.entrants))


def test_a_final_whose_thread_is_deleted_before_a_deal_is_scored_is_played_again():
    final = rounds.seat(replace(started(4, Random(1), 1), rounds_played=1), 70, NOW, Random(1))
    game = rounds.table_for(final, final.phase, final.phase.seatings[0], NOW, Random(1))
    lost = stopping.finish(game, Ending.CHANNEL_GONE, NOW)
    assert (game.table.kind.round, rounds.score(final, [lost], NOW).phase) == (None, Break(NOW + MINUTE))


@pytest.mark.parametrize(("has_played", "winner"), [(True, 0), (False, None)])
def test_the_last_one_left_wins_only_if_they_have_played(has_played, winner):
    tournament = rounds.score(in_round(4), [None], NOW) if has_played else started(4, Random(1))
    for key in (1, 2, 3):
        tournament = entering.withdraw(tournament, Person(key))
    closed = rounds.seat(tournament, 80, NOW, Random(1)).phase
    assert closed == Closed(Close.TOO_FEW, NOW, None, (0,) * has_played, winner)

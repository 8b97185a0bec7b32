"""Every wait lasts exactly as long as the manual says, and ends as it says."""

from random import Random

import pytest
from msgspec.structs import replace

from bot.model.deadlines import Due
from bot.model.phases import (
    BetweenDeals,
    Countdown,
    Ending,
    InPlay,
    Over,
    Parked,
    Paused,
    Recalling,
    Timed,
    Untimed,
)
from bot.model.player import Asking, Away, Exit, Expected, Out, Playing, TimeSpent
from bot.model.reports import NudgePosted, TablePosted, Trouble
from bot.model.transitions import clocks, ending, lobby, play, resuming, seating, stopping
from bot.model.transitions.delivery import take_report
from bot.model.transitions.downtime import allowing_for
from tests.model.games import (
    ANN,
    BOB,
    CAT,
    DAY,
    HOUR,
    MINUTE,
    NOW,
    SLOW,
    at,
    between_deals,
    challenged,
    clocked,
    daily,
    dealt,
    due,
    fallen,
    in_tournament,
    moved,
    opened,
    presences,
    rated,
    refusal,
    solo,
)

SILENT = Playing(silent=True)


def told(game):
    return take_report(game, NudgePosted(5), game.table.changed_at)


def asked(**options):
    return seating.join(dealt(1, **options), BOB, NOW, beginner=False)


def recalled(people=2):
    return resuming.resume(at(stopping.park(rated(people), NOW), 0, ANN), ANN, NOW)


def timeline(game, steps):
    """What falls due while nobody does anything, and every mention arrives."""
    passed = []
    for _ in range(steps):
        passed.append(due(game))
        game = fallen(game)
        game = told(game) if passed[-1][0] is Due.NUDGE else game
    return passed, game


WAITS = {
    "a lobby": (opened, Due.EXPIRE, 10 * MINUTE),
    "a lobby that was touched": (lambda: clocked(at(opened(), 50, BOB), NOW + 50), Due.EXPIRE, 650),
    "a lobby that was joined": (
        lambda: seating.join(opened(), CAT, NOW + 50, beginner=True),
        Due.EXPIRE,
        650,
    ),
    "a challenge that was touched": (lambda: clocked(at(challenged(), 50, ANN), NOW + 50), Due.EXPIRE, 600),
    "a slow lobby": (lambda: opened(**SLOW), Due.EXPIRE, 3 * DAY),
    "a turn": (dealt, Due.NUDGE, 20),
    "the next turn": (lambda: moved(dealt(), ANN, "2H", 7), Due.NUDGE, 27),
    "a nudged turn": (lambda: fallen(dealt(turn_seconds=30)), Due.TIME_OUT, 30),
    "a practice turn": (lambda: fallen(dealt(practice=True)), Due.TIME_OUT, 3 * MINUTE),
    "a long practice turn": (lambda: fallen(dealt(practice=True, turn_seconds=300)), Due.TIME_OUT, 300),
    "a slow turn straight after a press": (lambda: dealt(**SLOW), Due.NUDGE, 10 * MINUTE),
    "a turn alone": (solo, Due.PARK, 10 * MINUTE),
    "a turn alone that was touched": (lambda: clocked(at(solo(), 50, ANN), NOW + 50), Due.PARK, 650),
    "a slow game alone": (lambda: dealt(1, **SLOW), Due.EXPIRE, 30 * DAY),
    "a slow game after a move": (lambda: moved(dealt(1, **SLOW), ANN, "2H", 9), Due.EXPIRE, 30 * DAY + 9),
    "a pause": (lambda: resuming.pause(dealt(), BOB, NOW), Due.UNPAUSE, 5 * MINUTE),
    "a slow pause": (lambda: resuming.pause(dealt(**SLOW), BOB, NOW), Due.UNPAUSE, 12 * HOUR),
    "a newcomer": (asked, Due.TURN_AWAY, 2 * MINUTE),
    "a slow newcomer": (lambda: asked(**SLOW), Due.TURN_AWAY, 12 * HOUR),
    "a finished deal": (between_deals, Due.PARK, 10 * MINUTE),
    "the next deal": (lambda: clocked(play.ready(between_deals(), BOB, 1), NOW + 5), Due.NEXT_DEAL, 25),
    "someone who left": (lambda: clocked(seating.leave(dealt(), BOB, NOW)), Due.OUT, 5 * MINUTE),
    "a parked match": (lambda: fallen(solo()), Due.EXPIRE, 10 * MINUTE + 30 * DAY),
    "a parked daily deal": (lambda: fallen(daily()), Due.EXPIRE, DAY),
    "a daily deal at midnight": (
        lambda: clocked(at(daily(), DAY + 3500, ANN), NOW + DAY + 3500),
        Due.EXPIRE,
        DAY + HOUR,
    ),
    "a recall": (recalled, Due.END_RECALL, 7 * DAY),
    "a finished match": (lambda: ending.resign(rated(), BOB, NOW + 5), Due.DELETE, 30 * DAY + 5),
}


@pytest.mark.parametrize("wait", WAITS)
def test_a_wait_lasts_as_long_as_it_should_and_nothing_happens_before(wait):
    make, what, seconds = WAITS[wait]
    game = make()
    assert due(game) == (what, seconds)
    assert clocks.fall_due(game, NOW + seconds - 0.01, Random(1)) == game
    # It is the store that deletes a table.
    assert (due(fallen(game)) == due(game)) == (what is Due.DELETE)


def test_anyone_seated_may_deal_a_slow_game_after_an_hour():
    assert refusal(lobby.deal, opened(**SLOW), BOB, 0, NOW, Random(1))[1] == {"when": NOW + HOUR}


def test_two_missed_turns_give_the_seat_to_the_ai_and_five_minutes_from_the_nudge_put_its_person_out():
    nudged = fallen(dealt())
    assert presences(nudged) == [SILENT, Playing()]
    once = moved(fallen(nudged), BOB, "5H", 60)
    assert (once.table.player(0).missed_turns, presences(once)) == (1, [SILENT, Playing()])
    passed, away = timeline(once, 2)
    assert (passed, presences(away)) == ([(Due.NUDGE, 80), (Due.TIME_OUT, 120)], [Away(), Playing()])
    assert due(away) == (Due.OUT, 20 + 5 * MINUTE)
    assert presences(fallen(away)) == [Out(Exit.LEFT, 1, 0), Playing()]


def test_coming_back_stops_the_count_of_absence_and_only_a_move_clears_it():
    back = seating.come_back(at(clocked(seating.leave(dealt(), ANN, NOW)), 100), ANN)
    assert at(back, 130).table.player(0).seconds_away == 100
    assert moved(back, ANN, "2H", 130).table.player(0).seconds_away == 0


def test_absence_does_not_count_during_a_pause():
    paused = resuming.pause(seating.leave(dealt(3), CAT, NOW), BOB, NOW)
    assert at(paused, 100).table.player(2).seconds_away == 0


def test_a_pause_ends_when_its_person_leaves():
    left = seating.leave(resuming.pause(dealt(3), BOB, NOW), BOB, NOW + 9)
    assert clocked(left, NOW + 9).table.phase == InPlay(Timed(NOW + 69, NOW + 29))


def test_a_person_whose_hand_cannot_be_updated_is_nudged_at_once():
    game = clocked(resuming.unpause(at(dealt(), 9), NOW + 9), NOW + 9, hand_is_live=False)
    assert (game.table.phase, presences(game)[0]) == (InPlay(Timed(NOW + 69, None)), SILENT)


@pytest.mark.parametrize(("left_at", "seconds_left"), [(10, 50), (55, 20)])
def test_a_clock_stopped_by_the_others_leaving_goes_on_from_there_with_time_to_notice(left_at, seconds_left):
    alone = clocked(seating.leave(dealt(), BOB, NOW + left_at), NOW + left_at)
    assert alone.table.phase == InPlay(Untimed(NOW + left_at + 10 * MINUTE, 60 - left_at))
    assert (
        clocked(seating.come_back(alone, BOB), NOW + 100).table.phase.clock.ends_at
        == NOW + 100 + seconds_left
    )


@pytest.mark.parametrize(("mentioned", "shown", "parks"), [(0, 0, True), (1, 0, False), (0, 1, False)])
def test_a_rated_turn_that_was_neither_shown_nor_mentioned_parks_the_match(mentioned, shown, parks):
    game = fallen(rated())
    assert fallen(told(game) if mentioned else game, hand_is_current=shown).table.parked == parks


@pytest.mark.parametrize(("seen_after", "parks"), [(None, True), (100, False), (101, False)])
def test_in_a_slow_game_a_press_during_the_turn_shows_that_it_was_seen(seen_after, parks):
    game = moved(rated(**SLOW), ANN, "2H", 100)
    game = fallen(game if seen_after is None else at(game, seen_after, BOB))
    assert due(game) == (Due.TIME_OUT, 100 + 12 * HOUR)
    assert fallen(game, hand_is_current=False).table.parked == parks


def test_a_slow_turn_is_mentioned_at_once_and_again_with_a_quarter_left_or_soon_if_the_first_was_lost():
    game = moved(dealt(**SLOW), ANN, "2H", 100)
    assert (due(game), presences(game)) == ((Due.NUDGE, 100 + 10 * MINUTE), [Playing(), Playing()])
    assert timeline(told(game), 2)[0] == [(Due.NUDGE, 100 + 9 * HOUR), (Due.TIME_OUT, 100 + 12 * HOUR)]


@pytest.mark.parametrize(("make", "reason"), [(dealt, Exit.LEFT), (rated, Exit.ABSENT)])
def test_the_third_slow_turn_missed_in_a_row_puts_a_person_out(make, reason):
    game = make(**SLOW)
    for missed, presence in ((1, Playing()), (2, Out(reason, 1, 0))):
        before = game.with_player(0, replace(game.table.player(0), missed_turns=missed))
        assert presences(play.miss_turn(before, NOW, Random(1)))[0] == presence


def test_a_tournament_turn_is_taken_from_the_bank_and_ends_with_it():
    game = moved(moved(in_tournament(bank=100), ANN, "2H", 55), BOB, "5H", 60)
    assert [game.table.bank_left(seat) for seat in (0, 1)] == [45, 95]
    passed, spent = timeline(game, 2)
    assert (passed, presences(spent)[0]) == ([(Due.NUDGE, 80), (Due.TIME_OUT, 105)], TimeSpent())
    assert seating.come_back(spent, ANN) == spent


def test_whoever_does_not_answer_a_recall_is_out_but_only_if_it_was_posted():
    later = NOW + 37 * DAY
    assert fallen(recalled()).table.phase == Parked(later)
    settled = fallen(told(recalled()))
    assert settled.table.phase == Over(Ending.LAST_ONE_IN, later)
    assert presences(settled) == [Playing(), Out(Exit.ABSENT, 1, 0)]


@pytest.mark.parametrize(("seconds", "ends"), [(60, 7 * DAY), (61, 61 + 7 * DAY)])
def test_a_recall_that_was_never_posted_starts_again_with_a_press_a_turn_later(seconds, ends):
    assert due(resuming.answer_recall(recalled(), ANN, NOW + seconds)) == (Due.END_RECALL, ends)


@pytest.mark.parametrize(("seconds", "presence"), [(60, Playing()), (61, Expected())])
def test_whoever_answered_a_recall_more_than_a_turn_ago_is_waited_for(seconds, presence):
    game = resuming.resume(at(told(recalled()), seconds, BOB), BOB, NOW + seconds)
    assert (game.table.live, presences(game)) == (True, [presence, Playing()])


def test_the_match_waits_seven_more_days_for_them_if_they_miss_their_turn():
    game = clocked(resuming.resume(at(told(recalled()), 100, BOB), BOB, NOW + 100), NOW + 100)
    waiting = fallen(told(game))
    assert waiting.table.phase == Recalling(NOW + 160 + 7 * DAY, called=True)
    assert (presences(waiting), waiting.match) == ([Away(), Playing()], game.match)


def test_what_expires_is_kept_for_thirty_days_unless_it_has_no_result_to_show():
    assert fallen(opened()).table.phase == Over(Ending.NEVER_DEALT, NOW + 10 * MINUTE + 30 * DAY)
    assert fallen(stopping.park(rated(), NOW)).table.phase == Over(Ending.ABANDONED, NOW + 60 * DAY)
    assert fallen(stopping.park(dealt(), NOW)).table.phase == Over(Ending.ABANDONED, NOW + 30 * DAY)


def test_a_table_parks_when_the_only_person_present_is_put_out():
    game = fallen(clocked(seating.leave(dealt(), BOB, NOW)))
    assert stopping.go_out(game, [0], Exit.LEFT, NOW + 9).table.phase == Parked(NOW + 9 + 30 * DAY)


def test_after_an_outage_every_running_clock_has_its_full_time_again():
    def back(game, seconds=HOUR):
        return due(clocked(clocks.after_downtime(game, NOW + seconds, NOW + seconds + 1), NOW + seconds + 1))

    assert back(opened()) == (Due.EXPIRE, HOUR + 1 + 10 * MINUTE)
    assert back(fallen(dealt())) == (Due.TIME_OUT, HOUR + 61)
    assert back(resuming.pause(dealt(), BOB, NOW), 10) == (Due.UNPAUSE, 5 * MINUTE)
    assert back(recalled(), 7 * DAY) == (Due.END_RECALL, 7 * DAY)
    assert back(recalled(), 9 * DAY) == (Due.END_RECALL, 10 * DAY)


@pytest.mark.parametrize(
    ("phase", "put_off"),
    [
        (InPlay(Timed(50, 20)), InPlay(Timed(57, 27))),
        (InPlay(Timed(50, None)), InPlay(Timed(57, None))),
        (InPlay(Paused(1, 50)), InPlay(Paused(1, 57))),
        (BetweenDeals(Paused(1, 50), (1,)), BetweenDeals(Paused(1, 57), (1,))),
        (BetweenDeals(Countdown(50), (1,)), BetweenDeals(Countdown(57), (1,))),
        (Parked(50), Parked(50)),
    ],
)
def test_a_slow_games_deadlines_are_put_off_by_the_downtime_that_it_has_not_allowed_for(phase, put_off):
    table = allowing_for(replace(dealt(**SLOW).table, phase=phase, downtime=3), 10)
    assert (table.phase, table.downtime) == (put_off, 10)


def test_so_are_a_slow_lobby_a_newcomers_wait_and_the_thirty_days():
    assert allowing_for(opened(**SLOW).table, 7).phase.closes_at == NOW + 3 * DAY + 7
    table = allowing_for(asked(**SLOW).table, 7)
    assert (table.player(1).presence, table.moved_at) == (Asking(NOW + 12 * HOUR + 7), NOW + 7)
    assert table.phase == asked(**SLOW).table.phase


def test_a_lost_place_ends_a_table_and_a_locked_or_unseen_one_frees_it():
    posted = told(take_report(dealt(), TablePosted(4), NOW))
    assert (posted.table.message_id, posted.table.nudge_id) == (4, 5)
    gone = take_report(posted, Trouble.CHANNEL_GONE, NOW).table
    assert (gone.phase, gone.message_id, gone.nudge_id) == (
        Over(Ending.CHANNEL_GONE, NOW + 30 * DAY),
        None,
        None,
    )
    assert take_report(posted, Trouble.THREAD_LOCKED, NOW).table.phase == Parked(NOW + 30 * DAY)
    assert take_report(posted, Trouble.NEVER_SHOWN, NOW) == posted
    assert take_report(opened(), Trouble.NEVER_SHOWN, NOW).table.ending is Ending.NEVER_DEALT


def test_a_press_counts_though_it_is_refused_only_if_it_ends_a_silence_or_wakes_the_table():
    games = dealt(), fallen(dealt()), stopping.park(dealt(), NOW)
    assert [resuming.was_missed(game.table, at(game, 30, ANN).table, ANN) for game in games] == [
        False,
        True,
        True,
    ]

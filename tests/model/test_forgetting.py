"""Being forgotten takes a person's name from a table, and changes nothing else that is settled."""

from msgspec.structs import replace

from bot.model.person import Person
from bot.model.player import Exit, Out
from bot.model.transitions import ending, seating, stopping
from bot.model.transitions.forgetting import forget
from tests.model.games import ANN, BOB, CAT, DAN, NOW, daily, dealt, presences, rated


def test_it_is_a_resignation_unless_they_were_already_out():
    assert presences(forget(rated(3), CAT, None, NOW))[2] == Out(Exit.RESIGNED, 1, 0)
    absent = stopping.go_out(rated(3), [2], Exit.ABSENT, NOW)
    assert presences(forget(absent, CAT, None, NOW)) == presences(absent)


def test_whoever_ended_a_table_is_named_until_they_themselves_are_forgotten():
    ended = ending.call_off(dealt(), DAN, NOW, moderator=True)
    assert [forget(ended, person, None, NOW).table.phase.by for person in (BOB, DAN)] == [DAN, Person(0)]


def test_a_table_keeps_its_hosts_seat_while_only_a_newcomer_is_left():
    joining = seating.join(dealt(seats=3), CAT, NOW, beginner=False)
    assert forget(forget(joining, BOB, None, NOW), ANN, None, NOW).table.host == 0


def test_a_daily_deal_shows_its_player_under_the_name_that_they_have_where_they_look_at_it():
    table, renamed = daily().table, Person(ANN.key, ANN.id, "Elsewhere")
    assert table.as_seen_by(renamed) == table.with_seat(0, replace(table.player(0), person=renamed))
    assert table.as_seen_by(BOB) == table

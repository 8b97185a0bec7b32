"""Runs of steps at a table that is played over days, and through the list of a person's tables."""

from tests.promises import disturbing, playing
from tests.promises.cast import CHANNELS
from tests.promises.ledger import DAY, HOUR, MINUTE
from tests.promises.screens import Control
from tests.promises.step import Trouble


def move_from_the_list(people, table):
    """From the thread's channel, or from another of the server's."""
    if (person := people.latest(table).on_turn) is None:
        return
    place = people.pick(channel for channel in CHANNELS if channel.guild_id == table.place.guild_id)
    if answer := people.command(person, place, "crazy8 games").answer:
        own = (control for control in answer.seen.controls if control.table_id == table.id)
        people.press(person, answer.message, next(own, None))
        people.move(person, table)


def turn_a_page(people, person):
    """The button of a list that has since shrunk."""
    if answer := people.command(person, people.pick(CHANNELS), "crazy8 games").answer:
        people.press(person, answer.message, Control("Next page", "c8:games:0:2"))


def go_down_in_a_turn(people, table):
    turn = table.options.turn_hours * HOUR
    disturbing.wait(people, 7 * MINUTE, turn * 0.6, turn * 0.8)
    people.take(people.world.restart(people.pick((30, HOUR, DAY, 9 * DAY)), crash=people.odds(0.5)))
    if people.odds(0.5):
        people.press_at(people.someone_at(table), table, "My hand")
    disturbing.wait(people, MINUTE, turn * 0.3, turn * 0.5)


def lose_a_mention(people, table):
    if person := people.latest(table).on_turn:
        people.press_at(person, table, "My hand")
        with people.world.troubled_by(Trouble.POSTS_FAIL):
            people.move(person, table)
            disturbing.wait(people, 5, 11 * MINUTE)
        disturbing.wait(people, 11 * MINUTE, table.options.turn_hours * HOUR)


def pause(people, table):
    people.press_at(people.someone_at(table), table, "Pause")
    disturbing.wait(people, HOUR, table.options.turn_hours * HOUR + MINUTE)


def fall_silent(people, table):
    person = people.someone_at(table)
    if people.odds(0.4):
        disturbing.leave(people, person, table)
    playing.play(people, table, people.pick((5, 14)), idle=person)
    people.press_at(person, table, "My hand")


def leave_after_missing_two(people, table):
    person, missed = people.latest(table).on_turn, 0
    for _ in range(12):
        table = people.latest(table)
        missed += table.on_turn == person
        if person is None or missed > 2:
            break
        playing.play(people, table, 1, idle=person)
    if person is not None:
        disturbing.leave(people, person, table)


WAYS = (
    move_from_the_list,
    *[go_down_in_a_turn] * 2,
    lose_a_mention,
    pause,
    fall_silent,
    leave_after_missing_two,
)

"""Runs of steps that hold a tournament, and that interfere with one."""

from tests.promises import disturbing, moderating, playing
from tests.promises.cast import CHANNELS, MODERATOR, PEOPLE
from tests.promises.ledger import HOUR, MINUTE
from tests.promises.people import QUICKLY
from tests.promises.step import Trouble


def latest(people, tournament):
    return people.world.tournaments[tournament.id]


def tables_in_play(people, tournament):
    tables = map(people.world.tables.get, latest(people, tournament).seatings)
    return [table for table in tables if table and table.live]


def sign_up(people, place, entrants, **typed):
    request = people.command(MODERATOR, place, "crazy8 tournament", **typed)
    tournament = people.world.tournaments.get(request.interaction.id)
    for person in entrants if tournament else ():
        people.press_at(person, tournament, "Join", then=QUICKLY)
    return tournament


def begin_any(people):
    """The one under way, if there is one."""
    if running := people.pick(each for each in people.world.tournaments.values() if not each.ending):
        tournament, typed = running, {}
    else:
        typed = {"length": people.pick(("single", "single", "three")), "rounds": people.pick((1, 1, 2))}
        typed |= people.pick(({}, {}, {"hours": 1}, {"rules": people.pick(("mau-mau", "pesten", "switch"))}))
        entrants = people.chance.sample(PEOPLE, people.pick((3, 4, 5, 6, 6)))
        tournament = sign_up(people, people.pick(CHANNELS), entrants, **typed)
    if "hours" in typed:
        disturbing.wait(people, HOUR)
    elif tournament and tournament.phase == "SignUp":
        people.press_at(people.pick(PEOPLE), tournament, "Join")
        people.press_at(MODERATOR, tournament, "Start")
    return tournament


def play_a_round(people, tournament, steps, idle=None):
    if not tables_in_play(people, tournament):
        disturbing.wait(people, MINUTE + 1)
    tables = tables_in_play(people, tournament)
    for table in tables:
        for person in table.seats:
            if person != idle:
                people.press_at(person, people.pick((table, tournament)), "My hand", then=QUICKLY)
    for table in tables:
        playing.play(people, people.focus_on(table), steps, idle=idle)


def dawdle(people, tournament):
    """One player takes nearly all of each turn, until their time bank is spent."""
    play_a_round(people, tournament, 0)
    for table in tables_in_play(people, tournament)[:1]:
        slowest = people.pick(table.seats)
        for _ in range(25):
            table = people.latest(table)
            if table.on_turn is None or table.presence.get(slowest) != "Playing":
                break
            if table.on_turn == slowest:
                disturbing.wait(people, 70, 110)
            people.move(table.on_turn, table)
        people.press_at(slowest, table, "My hand")


def come_and_go(people, tournament):
    for label in people.chance.sample(("Join", "Join", "Leave", "My place", "Rules", "Start", "Organise"), 4):
        people.press_at(people.pick(PEOPLE), tournament, label)


def remove(people, tournament, person=None):
    person = person or people.pick(PEOPLE)
    asked = people.answer(people.press_at(MODERATOR, tournament, "Organise"), "Remove a player", person)
    people.answer(asked, "Yes")
    if people.odds(0.3):
        disturbing.forget(people, people.pick((person, MODERATOR)))
    for each in person, MODERATOR:
        people.press_at(each, tournament, "Join")


def call_off(people, tournament):
    people.answer(people.answer(people.press_at(MODERATOR, tournament, "Organise"), "Call it off"), "Yes")


def forget_an_entrant(people, tournament):
    disturbing.forget(people, person := people.pick(PEOPLE))
    people.press_at(person, tournament, "Join")


def bar_an_entrant(people, tournament):
    moderating.bar_for_a_while(people, tournament.place)


def lose_a_thread(people, tournament):
    if table := people.pick(tables_in_play(people, tournament)):
        people.take(people.world.delete_thread(table.place))


def crash(people, tournament):
    people.take(people.world.restart(people.pick((1, 200, HOUR)), crash=True))


def go_on_in_trouble(people, tournament):
    with people.world.troubled_by(people.pick((Trouble.POSTS_FAIL, Trouble.MESSAGES_FAIL))):
        disturbing.wait(people, 70, 4 * MINUTE)


def walk_off(people, tournament):
    if table := people.pick(tables_in_play(people, tournament)):
        people.pick((disturbing.leave_for_a_while, disturbing.stop))(people, table)


WAYS = (
    *(dawdle, come_and_go, come_and_go, remove, forget_an_entrant, bar_an_entrant),
    *(lose_a_thread, crash, crash, go_on_in_trouble, walk_off),
)


def hold(people):
    if (tournament := begin_any(people)) is None:
        return
    for _ in range(people.pick((1, 3))):
        if latest(people, tournament).ending:
            break
        idle = people.pick(PEOPLE) if people.odds(0.3) else None
        play_a_round(people, tournament, people.pick((0, 6)), idle)
        people.pick(WAYS)(people, tournament)
        if people.odds(0.6):
            play_a_round(people, tournament, 50, idle)
        people.pick((*WAYS, call_off))(people, tournament)

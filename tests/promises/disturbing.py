"""Runs of steps that interfere with a table. Each is something that chance alone would seldom get to the end of."""

from tests.promises import playing
from tests.promises.cast import CHANNELS, MODERATOR, PEOPLE, PLAYERS, STRANGER
from tests.promises.ledger import DAY, MINUTE
from tests.promises.screens import Control
from tests.promises.step import Trouble


def _end(people, person, table):
    return people.command(person, table.place, "crazy8 end")


def wait(people, *choices):
    people.take(people.world.wait(people.pick(choices)))


def forget(people, person):
    asked = people.command(person, people.somewhere(person), "crazy8 forget")
    if people.odds(0.2):
        with people.world.troubled_by(people.pick((Trouble.DATABASE_LOCKED, Trouble.LONG_READ))):
            people.answer(asked, "Yes")
    people.answer(asked, "Yes" if people.odds(0.9) else "Cancel")


def leave_for_a_while(people, table):
    person = people.someone_at(table)
    if people.odds(0.6):
        people.command(person, table.place, "crazy8 leave")
    for _ in range(people.pick((1, 3, 8))):
        playing.play(people, table, 6, idle=person)
        wait(people, 15, 45)
    if people.odds(0.8):
        people.press_at(person, table, "My hand")
    else:
        stop(people, people.latest(table))


def stop(people, table):
    """Ask to end it, and sometimes let the game move on before saying yes."""
    person = (people.odds(0.4) and table.host) or people.someone_at(table)
    request = _end(people, person, table)
    if request.answer and not request.answer.seen.find("Yes"):
        request = people.answer(request, "Resign" if request.answer.seen.find("Resign") else None)
    if people.odds(0.2):
        playing.play(people, table, 40)
    people.follow_through(request)
    playing.play(people, table, 2)


def moderate(people, table):
    people.follow_through(people.answer(_end(people, MODERATOR, table)))
    playing.play(people, table, people.pick((2, 60)))


def vote(people, table, motion=None):
    motion = motion or people.pick(("Vote to call", "Vote to continue"))
    for person in table.seats:
        if people.odds(0.9):
            people.answer(people.answer(_end(people, person, table), motion), "Yes")


def park_and_recall(people, table):
    if table.rated and people.odds(0.5):
        vote(people, table, "Vote to continue")
    else:
        wait(people, 30 * MINUTE)
    if people.odds(0.2):
        playing.open_table(people, people.someone_at(table), table.place)
        wait(people, 1, 11 * MINUTE)
    for person in people.chance.sample(list(table.seats), len(table.seats)):
        if people.odds(0.3):
            people.follow_through(people.command(person, table.place, "crazy8 resume"))
        else:
            people.press_at(person, table, "Resume")
        while people.latest(table).live and people.odds(0.4):
            people.command(person, table.place, "crazy8 leave")
            wait(people, 1, 2 * MINUTE)
            people.press_at(person, table, "Resume")
        wait(people, 1, 1, 5 * MINUTE, 5 * MINUTE, DAY, 8 * DAY)


def park_two_and_choose(people, person):
    place = people.pick(CHANNELS)
    for _ in range(2):
        if table := playing.open_table(people, person, place):
            people.press_at(person, table, "Deal")
            people.command(person, table.place, "crazy8 leave")
    people.answer(people.command(person, place, "crazy8 resume"))


def join_late(people, table):
    newcomer = people.pick(person for person in PEOPLE if person not in table.seats)
    if newcomer is None:
        return
    people.press_at(newcomer, table, "Join")
    if table.host is not None and people.odds(0.9):
        people.press_at(table.host, table, "Accept" if people.odds(0.7) else "Decline")
    people.press_at(newcomer, table, "Join")
    playing.play(people, table, people.pick((5, 50)))


def remove_and_return(people, table):
    if (
        table.host is None
        or not (options := people.press_at(table.host, table, "Options"))
        or not options.answer
    ):
        return
    message, seen = options.answer.message, options.answer.seen
    people.press(table.host, message, people.pick(seen.offering("close") * people.odds(0.2)), seen)
    people.answer(people.press(table.host, message, people.pick(seen.offering("remove")), seen), "Yes")
    for person in table.seats:
        if person not in people.latest(table).present:
            if people.odds(0.5):
                forget(people, person)
            people.press_at(person, table, "Join")


def forget_and_return(people, table):
    forget(people, person := people.someone_at(table))
    people.press_at(person, table, "Join")
    if people.odds(0.3):
        people.follow_through(_end(people, person, table))


def outlast_and_play_on(people, table):
    *quitters, last = people.chance.sample(list(table.seats), len(table.seats))
    for person in quitters:
        people.answer(people.answer(_end(people, person, table), "Resign"), "Yes")
    if played_on := playing.opened_by(people, people.press_at(last, table, "Play on")):
        playing.play(people, played_on, people.pick((3, 25)))
        people.command(last, table.place, "crazy8 leave")
        playing.play(people, played_on, people.pick((0, 3, 60)))


def pause_again_and_again(people, table):
    for _ in range(4):
        person = people.someone_at(table)
        people.press_at(person, table, "Pause")
        wait(people, 5, 100, 310)
        people.press_at(people.pick((person, people.someone_at(table))), table, "Resume")


def trade_resignations(people, place):
    """Two people try to move their ratings more often than a day allows, being forgotten on the way."""
    one, other = people.chance.sample(PLAYERS, 2)
    for _ in range(7):
        if (table := playing.open_table(people, one, place, seats=2, length="match")) is None:
            return
        people.press_at(other, table, "Join")
        people.press_at(one, table, "Deal")
        asked = _end(people, one, table)
        people.answer(people.answer(asked, "Resign") or asked, "Yes")
        if people.odds(0.2):
            forget(people, people.pick((one, other)))


def flood(people, place):
    """Open tables and threads, and bury the table, as fast as one person can."""
    wants_threads, ends_them = people.odds(0.5), people.odds(0.4)
    for _ in range(14 if ends_them else 5):
        people.world.discord.chat_in(place)
        request = people.command(STRANGER, place, "crazy8 start")
        if wants_threads:
            people.answer(request, "New table")
        if ends_them and request.answer is None:
            people.command(STRANGER, place, "crazy8 end")


def fail_and_retry(people, person):
    if people.odds(0.5):
        table = playing.play_the_daily(people, person)
        attempt = table and (lambda: people.press_at(person, table, "Share"))
    else:
        place = people.pick(CHANNELS)
        people.command(person, place, "crazy8 start")
        offer = people.command(person, place, "crazy8 start")
        attempt = lambda: people.answer(offer, "New table")  # noqa: E731
    if attempt:
        with people.world.troubled_by(people.pick((Trouble.POSTS_FAIL, Trouble.MESSAGES_FAIL))):
            attempt()
        attempt()
        attempt()


def set_a_default(people, place):
    request = people.command(MODERATOR, place, "crazy8 settings")
    for _ in range(2):
        request = people.answer(request)


def turn_a_page(people, person):
    """Six people fill no second page, so this is the button of a leaderboard that has since shrunk."""
    if answer := people.command(person, people.pick(CHANNELS), "crazy8 leaderboard").answer:
        people.press(person, answer.message, Control("Next page", "c8:page:0:2"))

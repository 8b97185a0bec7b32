"""Runs of steps that interfere with a table. Each is something that chance alone would seldom get to the end of."""

from contextlib import nullcontext

from bot.model.options import OPTIONS, SERVER_OPTIONS
from bot.ui.reactions import FACES
from tests.promises import playing
from tests.promises.cast import CHANNELS, MODERATOR, PEOPLE, PLAYERS, STRANGER
from tests.promises.ledger import DAY, MINUTE
from tests.promises.screens import Control
from tests.promises.step import Trouble


def _end(people, person, table):
    return people.command(person, table.place, "crazy8 end")


def leave(people, person, table):
    """A slow rated match asks first."""
    people.answer(people.command(person, table.place, "crazy8 leave"), "Yes")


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
        leave(people, person, table)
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
            leave(people, person, table)
            wait(people, 1, 2 * MINUTE)
            people.press_at(person, table, "Resume")
        wait(people, 1, 1, 5 * MINUTE, 5 * MINUTE, DAY, 8 * DAY)


def park_two_and_choose(people, person):
    place = people.pick(CHANNELS)
    for _ in range(2):
        if table := playing.open_table(people, person, place):
            people.press_at(person, table, "Deal")
            leave(people, person, table)
    people.answer(people.command(person, place, "crazy8 resume"))


def join_late(people, table):
    newcomer = people.pick(person for person in PEOPLE if person not in table.seats)
    if newcomer is None:
        return
    people.press_at(newcomer, table, "Join")
    if table.host is not None and people.odds(0.9):
        people.press_at(table.host, table, "Accept" if people.odds(0.7) else "Decline")
    people.press_at(newcomer, table, "Join")
    # With only the newcomer there, one commit ends this deal and seats them for the next.
    for person in table.present if people.odds(0.5) else ():
        leave(people, person, table)
    playing.play(people, table, people.pick((5, 50)))


def remove_and_return(people, table):
    if (
        table.host is None
        or not (options := people.press_at(table.host, table, "Options"))
        or not options.answer
    ):
        return
    options = people.answer(options, "Players") or options
    if not options.answer:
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
        leave(people, last, table)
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
    values = playing.any_rules(people, MODERATOR, place) if people.odds(0.4) else {}
    values |= playing.any_values(people, playing.TABLE_OPTIONS, 0.1) | playing.any_values(
        people, SERVER_OPTIONS, 0.6
    )
    playing.set_on_pages(people, request, values)


def try_every_option(people, host):
    """Some are on offer only after others."""
    if table := playing.open_table(people, host, people.pick(CHANNELS)):
        chosen = playing.any_values(people, OPTIONS, 1)
        opening = {"countdown": 0, "short_pack": False, "jokers": True, "length": "match"}
        playing.choose(people, table, rules="bicycle", blocked=chosen["blocked"])
        playing.choose(people, table, rules="classic", **opening)
        playing.choose(
            people, table, **{name: chosen[name] for name in OPTIONS if name not in (*opening, "rules")}
        )
        playing.choose(people, table, **{name: chosen[name] for name in (*reversed(opening), "rules")})
        playing.play(people, table, 3)


def _react(people, person, table):
    face = people.pick(FACES.values())
    if people.odds(0.5):
        return people.press_at(person, table, face)
    return people.answer(people.press_at(person, table, "More"), face)


def react(people, table):
    """In bursts, and from a More that is kept open while its person goes quiet and tokens die."""
    person = people.someone_at(table)
    more, face = people.press_at(person, table, "More"), people.pick(FACES.values())
    for _ in range(people.pick((3, 8))):
        if people.odds(0.5):
            people.answer(more, face)
        else:
            _react(people, people.pick((person, people.someone_at(table))), table)
        if people.odds(0.3):
            playing.play(people, table, 3, idle=person)
        elif people.odds(0.6):
            wait(people, 2, 4, 22, 22)
        elif people.odds(0.3):
            people.take(people.world.restart(1, crash=people.odds(0.5)))
            people.press_at(person, table, "Hint")
            people.answer(more, face)


def react_in_a_slow_game(people, table):
    """Nobody presses on the table, so its token runs out."""
    person = people.someone_at(table)
    more = people.press_at(person, table, "More")
    for _ in range(20):
        playing.play(people, table, 1)
        wait(people, 50)
        people.answer(more, people.pick(FACES.values()))


def react_against_the_settings(people, table):
    for allowed in (False, True):
        settings = people.command(MODERATOR, table.place, "crazy8 settings")
        playing.set_on_pages(people, settings, {"reactions": allowed})
        _react(people, people.someone_at(table), table)


def look_around(people, table):
    """More, a second hand, and the Details of deals that are over, under way and still to come."""
    for _ in range(3):
        table = people.latest(table)
        person = table.on_turn or people.someone_at(table)
        people.answer(people.press_at(person, table, "More"), people.pick((None, "My hand")))
        people.command(person, table.place, "hint")
        playing.play(people, table, people.pick((2, 12)))
        table, curious = people.latest(table), people.someone_at(table)
        for message in people.on_show(curious, table)[:1] if table.match else ():
            deal = people.chance.randint(0, table.match.deal_number + 1)
            people.press(curious, message, Control("Details", f"c8:details:{table.id}:{deal}"))


def share_again_and_again(people, person):
    for _ in range(5):
        shown = people.command(
            person, people.somewhere(person), people.pick(("crazy8 stats", "crazy8 leaderboard"))
        )
        with people.world.troubled_by(Trouble.POSTS_FAIL) if people.odds(0.1) else nullcontext():
            people.answer(shown, "Share")
        people.answer(shown, "Share")
        if people.odds(0.1):
            forget(people, person)
        wait(people, 1, 1, 3 * MINUTE)


def turn_a_page(people, person):
    """Six people fill no second page, so this is the button of a leaderboard that has since shrunk."""
    if answer := people.command(person, people.pick(CHANNELS), "crazy8 leaderboard").answer:
        people.press(person, answer.message, Control("Next page", "c8:page:0:2"))

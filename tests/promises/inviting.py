"""Runs of steps that ask particular people to a table: challenges, and lobbies that are invitation-only."""

from tests.promises import disturbing, playing
from tests.promises.cast import BOT, CHANNELS, PEOPLE
from tests.promises.ledger import DAY, HOUR, MINUTE


def challenge(people, person, rival, place, **typed):
    name = "crazy8 challenge" if typed or people.odds(0.6) else "Challenge"
    return playing.opened_by(people, people.command(person, place, name, player=rival, **typed))


def challenge_and_answer(people):
    person, rival = people.chance.sample(PEOPLE, 2)
    typed = people.pick(({}, {}, {"length": "single"}, {"length": "three"}, {"pace": "slow"}))
    table = challenge(people, person, BOT if people.odds(0.1) else rival, people.somewhere(person), **typed)
    if table is None:
        return
    if table.challenged:
        for label in people.chance.sample(("Accept", "Decline", "Join", "Deal"), people.pick((0, 2))):
            people.press_at(people.pick(PEOPLE), table, label)
        if people.odds(0.2):
            disturbing.forget(people, people.pick((person, rival)))
        elif people.odds(0.2):
            disturbing.wait(people, 9 * MINUTE, 11 * MINUTE, 3 * DAY + MINUTE if table.slow else MINUTE)
        people.press_at(rival, table, "Accept" if people.odds(0.8) else "Decline")
    playing.play(people, table, people.pick((2, 25)))


def pester(people):
    """One person tries everyone, or everyone tries one, twice over and with some forgotten on the way."""
    one, outward = people.pick(PEOPLE), people.odds(0.5)
    for other in [person for person in PEOPLE if person != one] * 2:
        person, rival = (one, other) if outward else (other, one)
        if table := challenge(people, person, rival, people.pick(CHANNELS)):
            people.press_at(rival, table, "Decline")
        if people.odds(0.15):
            disturbing.forget(people, people.pick((person, rival)))
        if people.odds(0.1):
            disturbing.wait(people, HOUR)


def switch_challenges(people):
    person, rival = people.chance.sample(PEOPLE, 2)
    switched = people.answer(
        people.command(rival, people.somewhere(rival), "crazy8 games"), "Turn challenges"
    )
    if people.odds(0.3):
        disturbing.forget(people, rival)
    challenge(people, person, rival, people.pick(CHANNELS))
    if people.odds(0.8):
        people.answer(switched, "Turn challenges on")


def hold_a_private_party(people):
    host, *guests = people.chance.sample(PEOPLE, people.pick((2, 3)))
    table = playing.open_table(people, host, people.pick(CHANNELS), length="single")
    if table is None:
        return
    options = people.press_at(host, table, "Options")
    page = people.answer(people.answer(options, "Players") or options, "Make it invitation-only")
    page = people.answer(page, "Who may join", *guests)
    if people.odds(0.2):
        people.answer(page, "Let anyone join")
    elif people.odds(0.2):
        disturbing.forget(people, people.pick(guests))
    for person in people.chance.sample(PEOPLE, 4):
        people.press_at(person, table, "Join")
    people.press_at(host, table, "Deal")
    people.press_at(people.pick(PEOPLE), table, "Join")
    people.answer(people.command(host, table.place, "crazy8 end"), "Yes")
    if again := playing.opened_by(people, people.press_at(host, table, "Rematch")):
        for person in people.chance.sample(PEOPLE, 3):
            people.press_at(person, again, "Join")

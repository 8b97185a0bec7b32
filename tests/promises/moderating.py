"""Runs of steps by a moderator: bars, voided matches, chosen channels and erased records."""

from tests.promises import disturbing, inviting, playing
from tests.promises.cast import CHANNELS, MODERATOR, PEOPLE
from tests.promises.ledger import DAY
from tests.promises.step import Trouble


def _moderate(people, place, person=None):
    if person is not None and people.odds(0.5):
        return people.command(MODERATOR, place, "crazy8 moderate", player=person)
    shown = people.command(MODERATOR, place, "crazy8 moderate")
    return shown if person is None else people.answer(shown, "Bar someone", person)


def _confirm(people, asked):
    """Now and then the first try meets trouble, or the button is pressed twice."""
    if people.odds(0.15):
        with people.world.troubled_by(people.pick(Trouble)):
            people.answer(asked, "Yes")
    people.answer(asked, "Yes")


def read_the_records(people, place, person):
    people.command(person, place, "crazy8 stats")
    season = people.answer(people.command(person, place, "crazy8 leaderboard"), "This month")
    if people.odds(0.3):
        people.answer(season, "Share")


def bar_for_a_while(people, place):
    person, other = people.chance.sample(PEOPLE, 2)
    if lobby := people.odds(0.5) and playing.open_table(people, other, place):
        people.press_at(person, lobby, "Join")
    _confirm(people, people.answer(_moderate(people, place, person), "Bar"))
    read_the_records(people, place, other)
    if people.odds(0.3):
        disturbing.forget(people, person)
    if lobby:
        people.press_at(person, lobby, "Join")
    inviting.challenge(people, other, person, place)
    playing.open_table(people, person, people.pick((place, *CHANNELS)))
    if people.odds(0.9):
        _confirm(people, people.answer(_moderate(people, place, person), "Lift the bar"))


def _finished_rated_match(people, place):
    table = people.table(lambda table: table.rated and table.ending and table.seats)
    if table is None and (table := playing.gather(people, 2, place=place, rated=True, cards_each=3)):
        playing.play(people, table, 25)
        disturbing.outlast_and_play_on(people, table)
    return table


def void_a_match(people, place):
    table = _finished_rated_match(people, place)
    if (
        table is None
        or (dossier := _moderate(people, table.place, person := people.pick(table.seats))) is None
    ):
        return
    if dossier.answer:
        match = people.pick(dossier.answer.seen.offering("void"))
        _confirm(people, people.press(MODERATOR, dossier.answer.message, match))
    people.command(person, table.place, "score")
    read_the_records(people, table.place, person)


def confine_for_a_while(people, place):
    _confirm(people, people.answer(_moderate(people, place), "Add or drop", place))
    for _ in range(2):
        person, rival = people.chance.sample(PEOPLE, 2)
        playing.open_table(people, person, people.somewhere(person))
        inviting.challenge(people, person, rival, people.pick(CHANNELS))
    neighbours = [channel for channel in CHANNELS if channel.guild_id == place.guild_id and channel != place]
    for channel in [*neighbours, place] * people.odds(0.7):
        _confirm(people, people.answer(_moderate(people, place), "Add or drop", channel))
    _confirm(people, people.answer(_moderate(people, place), "Allow every channel"))


def erase_the_records(people, place):
    _confirm(people, people.answer(_moderate(people, place), "Erase records"))
    read_the_records(people, people.pick(CHANNELS), people.pick(PEOPLE))


def end_the_season(people, place):
    """The bot is down over the month's end, and people are barred or forgotten on either side of it."""
    table = _finished_rated_match(people, place)
    for seconds in (1, 31 * DAY) if table else ():
        people.take(people.world.restart(seconds, crash=False))
        if people.odds(0.3):
            disturbing.forget(people, people.pick(PEOPLE))
        elif people.odds(0.5):
            _confirm(people, people.answer(_moderate(people, table.place, people.pick(PEOPLE)), "Bar"))
    for person in table.seats if table else ():
        read_the_records(people, table.place, person)
    for person in PEOPLE if table else ():
        _confirm(people, people.answer(_moderate(people, table.place, person), "Lift the bar"))


WAYS = (
    end_the_season,
    bar_for_a_while,
    bar_for_a_while,
    void_a_match,
    void_a_match,
    confine_for_a_while,
    erase_the_records,
)

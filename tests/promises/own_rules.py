"""Runs of steps about a server's saved rule sets, and about the moves that only some rules have."""

from contextlib import nullcontext

from bot.model.rule_choices import RULE_OPTIONS
from tests.promises import playing
from tests.promises.cast import CHANNELS, GUEST_CHANNEL, MODERATOR, PLAYERS, SET_NAME, set_name
from tests.promises.people import QUICKLY
from tests.promises.rule_words import PRESETS
from tests.promises.step import Trouble

SERVERS = (*CHANNELS, GUEST_CHANNEL)


def list_of_sets(people, place):
    return people.answer(people.command(MODERATOR, place, "crazy8 settings"), "Saved rule sets")


def _on_page(people, request, label):
    """Press on the request's message as it is now."""
    page = request and request.answer and request.answer.message
    return page and people.press(request.person, page, page.seen.find(label))


def _a_set(people, place, name=None):
    """The page of one set, which is made if the server has none."""
    listed = list_of_sets(people, place)
    choices = [c for c in listed.answer.seen.offering("sets") if name in (None, c.label)] if listed else ()
    return (
        people.press(MODERATOR, listed.answer.message, people.pick(choices))
        if choices
        else save(people, place)
    )


def _draft(people, request, **texts):
    if request and request.answer and people.odds(0.7):
        starts = [c for c in request.answer.seen.controls if c.arguments[-1:] == ["start"]]
        people.press(MODERATOR, request.answer.message, people.pick(starts))
    playing.set_on_pages(
        people,
        request,
        playing.any_values(people, RULE_OPTIONS, 0.1) | {"cards_each": people.pick((3, 4, 5))},
    )
    form = _on_page(people, request, "Save")
    if people.odds(0.15):
        with people.world.troubled_by(Trouble.DATABASE_LOCKED):
            people.fill_in(form, **texts)
    return people.fill_in(form, **texts)


def save(people, place, **texts):
    return _draft(people, people.answer(list_of_sets(people, place), "New set"), **texts)


def edit(people, place, name=None):
    return _draft(people, people.answer(_a_set(people, place, name), "Edit"))


def rename(people, place, name=None):
    return people.fill_in(people.answer(_a_set(people, place, name), "Rename"))


def make_default(people, place, name=None):
    return people.answer(_a_set(people, place, name), "Make default")


def delete(people, place, name=None):
    asked = people.answer(_a_set(people, place, name), "Delete")
    with people.world.troubled_by(Trouble.DATABASE_LOCKED) if people.odds(0.1) else nullcontext():
        return people.answer(asked, "Yes" if people.odds(0.8) else "Cancel")


def paste(people, place):
    """The code is one that has been seen anywhere, or is damaged."""
    _a_set(people, people.pick(SERVERS))
    sent = people.fill_in(people.answer(list_of_sets(people, place), "Paste a code"))
    people.fill_in(people.answer(sent, "Choose another name"))


def save_from_a_lobby(people, place):
    if table := playing.open_table(people, MODERATOR, place):
        playing.choose(people, table, **playing.any_rules(people, MODERATOR, place) | {"draw_limit": 3})
        options = people.press_at(MODERATOR, table, "Options")
        people.fill_in(people.answer(options, "Save as a set"))
        _on_page(people, options, "Undo changes")
        playing.play(people, table, 3)


def fill_the_list(people, place):
    """One form, sent until there is no room, and then every menu that lists the sets."""
    form = people.answer(people.answer(list_of_sets(people, place), "New set"), "Save")
    for number in range(10, 30):
        people.fill_in(form, Name=set_name(number, place.guild_id))
    playing.gather(people, 1, place=place, **playing.any_rules(people, MODERATOR, place))
    for _ in range(3):
        delete(people, place)


def start_by_typing(people, place):
    """With what was suggested here or in another server, picked from the list or typed out."""
    host, typed = people.pick(PLAYERS), people.pick(("", "mau", "S", SET_NAME, SET_NAME, "no such"))
    offered = people.type_rules(host, people.pick((place, people.pick(SERVERS))), typed)
    text = people.pick((*offered, *offered.values())) or typed
    if table := playing.open_table(people, host, place, rules=text):
        playing.play(people, table, 3)


def change_a_set_in_use(people, place):
    """Its table plays on through that and a restart, and then has a rematch."""
    name = set_name(people.chance.randrange(9), place.guild_id)
    save(people, place, Name=name)
    if people.odds(0.6):
        make_default(people, place, name)
    if table := playing.open_table(people, people.pick(PLAYERS), place, rules=name, seats=2):
        playing.choose(people, table, length="single")
        people.press_at(people.pick(PLAYERS), table, "Join")
        playing.play(people, table, 3)
        people.pick((edit, edit, rename, delete, delete))(people, place, name)
        people.take(people.world.restart(1, crash=people.odds(0.5)))
        playing.play(people, table, 40)
        people.press_at(people.someone_at(table), table, "Review")
        people.press_at(people.someone_at(table), table, "Rematch")


def play_a_preset(people):
    """To its end. A Countdown is short, or just long enough to be rated."""
    key, count = people.pick((*PRESETS, "countdown")), people.pick((1, 2, 2, 3))
    short = (
        {"countdown": people.pick((2, 4, 5, 5))} if key == "countdown" else {"length": "match", "target": 50}
    )
    if table := playing.gather(people, count, rules=key, **short):
        playing.play(people, table, 400)


def stop_a_rated_countdown(people, stop):
    """Someone pauses and votes on each side of a going-out, and then `stop` has its way."""
    table = playing.gather(
        people, people.pick((2, 3)), rated=True, rules="countdown", countdown=5, practice=False
    )
    person = table and people.pick(table.seats)
    for goings_out in (1, 2) if person else ():
        people.press_at(person, table, "Pause")
        people.press_at(person, table, "Resume")
        people.answer(people.command(person, table.place, "crazy8 end"), "Vote to call")
        asked = people.answer(people.command(person, table.place, "crazy8 end"), "Resign")
        for _ in range(60):
            if people.latest(table).scored < goings_out:
                playing.play(people, table, 1)
        if goings_out == 1:
            people.answer(asked, "Yes")
    if person:
        stop(people, people.latest(table))


def race_for_last_cards(people):
    """Small hands, and every Last card and Catch that was ever lit is pressed again later."""
    rules = {"rules": people.pick(("mau-mau", "pesten", "switch")), "cards_each": 3, "countdown": 0}
    table = playing.gather(people, people.pick((2, 3)), **rules, last_card=1, seats=4, length="five")
    lit = {}
    for _ in range(70 if table else 0):
        if people.latest(table).ending:
            return
        playing.play(people, table, 1)
        for person in table.seats:
            for hand in people.on_show(person, table)[:1]:
                lit |= {(person, hand, control): hand.seen for control in hand.seen.offering("last", "catch")}
        if lit and people.odds(0.6 if people.latest(table).forgotten else 0.1):
            old = people.pick(lit)
            people.press(*old, lit[old], then=QUICKLY)


def play_runs(people):
    """With ten cards each from a short pack, every hand holds two of a rank."""
    rules = {"rules": "switch", "countdown": 0, "short_pack": True, "cards_each": 10, "runs": True}
    table = playing.gather(people, people.pick((2, 3)), **rules)
    for _ in range(30 if table else 0):
        table = people.latest(table)
        if table.on_turn and table.match.deal.run and people.odds(0.5):
            people.press_at(
                people.someone_at(table), table, people.pick(("My hand", "Hint", "Pause", "Done"))
            )
            people.take(people.world.wait(people.pick((1, 1, 1, table.options.turn_seconds))))
        elif not table.ending:
            playing.play(people, table, 1)

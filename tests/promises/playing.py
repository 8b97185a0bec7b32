"""Runs of steps that get a table somewhere: to the deal, through a match, and to its result."""

from bot.model.options import OPTIONS, TYPED_OPTIONS
from bot.model.rule_choices import RULE_OPTIONS
from tests.promises.cast import CHANNELS, DIRECT, GUEST_CHANNEL, MODERATOR, PEOPLE, PLAYERS
from tests.promises.ledger import HOUR
from tests.promises.people import QUICKLY
from tests.promises.rule_words import PRESETS

TABLE_OPTIONS = [name for name in OPTIONS if name not in (*RULE_OPTIONS, "rules", "pace")]
_TYPED = [name for name in TYPED_OPTIONS if name != "pace"]


def opened_by(people, request):
    table = request and people.world.tables.get(request.interaction.id)
    return table and people.focus_on(table)


def open_table(people, host, place, **options):
    request = people.command(host, place, "crazy8 start", **options)
    if request.interaction.id not in people.world.tables:
        request = people.answer(request, "New table") or people.answer(request, "Play solo")
    return opened_by(people, request)


def choose(people, table, **values):
    request = people.press_at(table.host, table, "Options")
    set_on_pages(people, request, values)


def set_on_pages(people, request, values):
    """Find each option's menu in a table's options, a server's settings or a draft, and pick its value."""
    if request is None or request.answer is None:
        return
    page = request.answer.message

    def press(argument, value=None):
        wanted = (c for c in page.seen.controls if c.value == value and c.arguments[-1:] == [argument])
        return people.press(request.person, page, next(wanted, None))

    def pick(name, value):
        return press(name, value) or ((press("card", name) or press("rule", name)) and press(name, value))

    for name, value in values.items():
        if not pick(name, str(value)) and press(OPTIONS[name].subject):
            pick(name, str(value))


def any_values(people, names, share):
    return {name: people.pick(OPTIONS[name].values) for name in names if people.odds(share)}


def any_rules(people, host, place):
    """The choices that lead to a preset or a saved set, perhaps changed. Countdowns are mostly short enough to end."""
    offered = list(people.type_rules(host, place, "").values())
    saved = people.odds(0.3) and people.pick(key for key in offered if key not in PRESETS)
    chosen = {"rules": saved or people.pick(PRESETS)} | any_values(
        people, RULE_OPTIONS, people.pick((0, 0, 0.1, 0.3))
    )
    if chosen["rules"] == "countdown":
        chosen["countdown"] = people.pick((2, 2, 3, 5, 5, 8))
    return chosen


def gather(people, count, *, place=None, rated=None, pace=None, **wanted):
    """Open a table, seat some people and deal. Most matches are short, so that many are finished."""
    host, *guests = people.chance.sample([*PLAYERS, MODERATOR] if people.odds(0.3) else PLAYERS, count)
    places = [*CHANNELS, CHANNELS[0], *[GUEST_CHANNEL, GUEST_CHANNEL, DIRECT[host]] * (count == 1)]
    typed = {"seats": max(2, count + people.pick((0, 0, 1, 2)))} | any_values(people, _TYPED, 0.12)
    if pace or (count > 1 and people.odds(0.08)):
        typed |= {"pace": pace or "slow", "length": people.pick(("match", "match", "single"))}
    table = open_table(people, host, place or people.pick(places), **typed)
    if table is None or table.private:
        return table
    chosen = {"length": people.pick(("three", "three", "five"))} if people.odds(0.2) else {"target": 50}
    chosen |= any_values(people, TABLE_OPTIONS, 0.06) | ({"practice": True} if people.odds(0.1) else {})
    if people.odds(0.6):
        chosen = any_rules(people, host, table.place) | chosen
    choose(people, table, **chosen | wanted | ({} if rated is None else {"rated": rated}))
    for guest in guests:
        people.press_at(guest, table, "Join")
    if people.odds(0.9):
        people.press_at(host, table, "Deal")
    return people.latest(table)


def play_a_fixed_number_of_deals(people):
    length = people.pick(("three", "five"))
    if table := gather(people, people.pick((1, 2, 2)), length=length, seats=2):
        play(people, table, 200)


def play(people, table, steps, *, idle=None):
    """Do what the table waits for, except that `idle` does nothing at all."""
    for _ in range(steps):
        table = people.latest(table)
        if table.ending:
            read_the_result(people, table)
            return
        if table.phase == "Lobby":
            went_on = people.press_at(table.host, table, "Deal")
        elif table.parked:
            person = people.pick(p for p in table.seats if p != idle and p not in table.exits)
            went_on = person and people.press_at(person, table, "Resume")
        elif table.forgotten and people.odds(0.6):
            went_on = shout(people, table, idle)
        elif table.on_turn not in (None, idle):
            went_on = people.move(table.on_turn, table)
        else:
            went_on = _between_turns(people, table, idle)
        if not went_on:
            return


def shout(people, table, idle=None):
    """Someone has forgotten their last card. They call late, are caught, both at once, or leave it to the AI."""
    presses = [
        people.world.press(person, hand, hand.seen, control)
        for person in table.present
        if person != idle
        for hand in people.on_show(person, table)[:1]
        for control in hand.seen.offering("last", "catch")
    ]
    if not presses or people.odds(0.3):
        return people.take(people.world.wait(people.pick((2, 6))))
    chosen = people.chance.sample(presses, people.pick((1, 1, len(presses))))
    return people.take(people.world.send(*chosen, then=QUICKLY))


def _between_turns(people, table, idle):
    if table.phase == "BetweenDeals":
        if people.odds(0.3):
            people.press_at(people.someone_at(table), table, people.pick(("Details", "Details", "Review")))
        for person in table.present:
            if person != idle and people.press_at(person, table, "Next deal", then=QUICKLY):
                return True
    if table.slow:
        return people.take(people.world.wait(table.options.turn_hours * HOUR + 1))
    return people.take(people.world.wait(people.pick((21, table.options.turn_seconds + 1))))


def read_the_result(people, table):
    person = people.pick(table.seats)
    if person is None:
        return
    people.command(person, table.place, "score")
    for player in table.seats:
        stats = people.command(person, table.place, "crazy8 stats", player=player)
        if people.odds(0.3):
            people.answer(stats, "Share")
    ranking = people.command(person, table.place, "crazy8 leaderboard")
    if people.odds(0.3):
        ranking = people.answer(ranking, "This month")
    if people.odds(0.3):
        people.answer(ranking, "Share")
    curious = people.pick(PEOPLE)
    elsewhere = DIRECT[curious] if table.place.owner else people.somewhere(curious)
    people.command(curious, elsewhere, "crazy8 stats", player=person)
    label = people.pick(("Rematch", "Review", "Details", "Share"))
    for player in table.seats:
        if played_on := opened_by(people, people.press_at(player, table, "Play on")):
            play(people, played_on, people.pick((3, 30)))
            return
    people.press_at(person, table, label)


def learn(people, person):
    """From the help or from a lobby, to a practice deal."""
    lobby = people.odds(0.5) and open_table(people, person, people.pick(CHANNELS))
    if not (asked := lobby and people.press_at(person, lobby, "Practice deal")):
        helped = people.command(person, lobby.place if lobby else people.somewhere(person), "crazy8 help")
        people.answer(helped, "Tips")
        asked = people.answer(helped, "Practice deal")
    if table := opened_by(people, asked):
        play(people, table, people.pick((2, 10, 50)))
    if lobby:
        people.press_at(person, lobby, "Deal")


def play_the_daily(people, person):
    """It is carried from place to place."""
    for steps in (people.pick((0, 3)), 60)[: 1 + people.odds(0.8)]:
        answer = people.command(person, people.somewhere(person), "crazy8 daily").answer
        if answer is None or answer.seen.table is None:
            return None
        play(people, table := people.focus_on(answer.seen.table), steps)
    return table

"""What people do on the tour. `tour.py` names the goals of each errand."""

from bot.model.option import Subject
from tests.promises import (
    competing,
    disturbing,
    inviting,
    moderating,
    own_rules,
    playing,
    slow_games,
)
from tests.promises.cast import (
    BOT,
    CHANNELS,
    GUEST_CHANNEL,
    MODERATOR,
    PEOPLE,
    PLAYERS,
    SET_NAME,
    set_name,
)
from tests.promises.ledger import DAY, HOUR, MINUTE
from tests.promises.people import CODE
from tests.promises.step import Trouble

ANN, BERTIL = PLAYERS[:2]
HERE = CHANNELS[0]


def dealt_table(people, count=2, *, place=HERE, rules="classic", pace="live", **options):
    """Unlike `playing.gather`, it leaves nothing to chance but the cards."""
    table = playing.open_table(people, ANN, place, seats=max(2, count), pace=pace, length="match")
    playing.choose(people, table, **{"rules": rules, "cards_each": 3, "target": 50} | options)
    for guest in PLAYERS[1:count]:
        people.press_at(guest, table, "Join")
    people.press_at(ANN, table, "Deal")
    return people.latest(table)


def play_out(people, table):
    playing.play(people, table, 600)
    for person in table.seats:
        people.press_at(person, table, "Review")


def _press(people, person, table, command, *labels):
    request = people.command(person, table.place, command)
    for label in labels:
        request = people.answer(request, label)


def _finish_a_deal(people, table):
    for _ in range(200):
        if people.latest(table).phase == "InPlay":
            playing.play(people, table, 1)


def go_through_each_phase(people, table):
    _finish_a_deal(people, table)
    people.press_at(ANN, table, "Details")
    people.press_at(ANN, table, "Review")
    disturbing.wait(people, 30 * MINUTE)
    people.press_at(ANN, table, "End")
    disturbing.wait(people, 40 * DAY)


def play_on(people):
    _press(people, BERTIL, table := dealt_table(people, target=500), "crazy8 end", "Resign", "Yes")
    go_through_each_phase(people, playing.opened_by(people, people.press_at(ANN, table, "Play on")))


def play_solo(people):
    request = people.command(ANN, GUEST_CHANNEL, "crazy8 start")
    go_through_each_phase(people, playing.opened_by(people, people.answer(request, "Play solo")))


def park_and_finish_the_daily(people):
    people.command(ANN, HERE, "crazy8 daily")
    disturbing.wait(people, 30 * MINUTE)
    if table := playing.play_the_daily(people, ANN):
        people.press_at(ANN, table, "Share")


def moderate(people, table):
    asked = people.command(MODERATOR, HERE, "crazy8 end")
    people.answer(people.answer(asked, BERTIL.name), "Cancel")
    people.answer(people.answer(people.command(MODERATOR, HERE, "crazy8 end"), BERTIL.name), "Yes")
    _press(people, MODERATOR, table, "crazy8 end", "Call the match off", "Yes")


def walk_away(people, table):
    people.press_at(BERTIL, table, "Pause")
    people.press_at(BERTIL, table, "Resume")
    people.command(BERTIL, HERE, "crazy8 leave")
    for _ in range(16):
        people.press_at(ANN, table, "My hand")
        playing.play(people, table, 1)
        disturbing.wait(people, 25)


def come_back_late(people, table):
    for person in table.seats:
        _press(people, person, table, "crazy8 end", "Vote to continue")
    for person in table.seats:
        people.command(person, HERE, "crazy8 resume")
        disturbing.wait(people, 5 * MINUTE)


def lose_a_thread(people):
    people.command(BERTIL, HERE, "crazy8 start")
    people.take(people.world.delete_thread(dealt_table(people).place))


def use_a_lobby(people):
    table = playing.open_table(people, ANN, HERE)
    for label in ("Join", "Rules", "Leave"):
        people.press_at(BERTIL, table, label)
    people.press_at(ANN, table, "Practice deal")
    people.press_at(ANN, table, "Deal")
    people.answer(people.press_at(ANN, table, "My hand"), "Hint")
    _press(people, ANN, table, "crazy8 end", "Yes")
    people.press_at(ANN, table, "Rematch")


def turn_every_page(people):
    table = playing.open_table(people, MODERATOR, HERE)
    for request in (
        people.press_at(MODERATOR, table, "Options"),
        people.command(MODERATOR, HERE, "crazy8 settings"),
    ):
        for page in Subject:
            people.answer(request, page.title())
    playing.set_on_pages(people, request, {"language": "de", "reactions": True})
    playing.open_table(people, ANN, CHANNELS[1])
    disturbing.turn_a_page(people, ANN)


def type_every_command_in_every_trouble(people):
    world = people.world
    for name in world.commands:
        people.answer(people.command(ANN, HERE, name, **people.any_options(name)), "Cancel")
    for trouble in Trouble:
        with world.troubled_by(trouble):
            people.take(world.send(people.any_command(ANN, HERE), people.any_command(BERTIL, HERE)))
    disturbing.forget(people, ANN)
    people.take(world.restart(1, crash=False))


def close_and_remove(people, table):
    options = people.press_at(ANN, table, "Options")
    people.answer(options, "Close")
    people.answer(people.answer(options, BERTIL.name), "Yes")


def _play_until(people, table, holds, calls=0):
    """The table, if it comes to that within a match."""
    for _ in range(100):
        table = people.latest(table)
        if table.ending or (table.on_turn and holds(table)):
            return None if table.ending else table
        if table.on_turn:
            people.move(table.on_turn, table, calls)
        else:
            playing.play(people, table, 1)
    return None


def _until_ann_forgets(people, table):
    return _play_until(people, table, lambda table: table.seats[ANN] in table.forgotten)


def shout_twice(people, table):
    """Bertil catches Ann. When she next forgets, both press the buttons of that first time, and she calls late."""
    first = []
    if _until_ann_forgets(people, table):
        for person, action in (BERTIL, "catch"), (ANN, "last"):
            hand = people.press_at(person, table, "My hand").answer.message
            first += [(person, hand, control, hand.seen) for control in hand.seen.offering(action)]
    for press in first:
        people.press(*press)
    if first and _until_ann_forgets(people, table):
        for press in first:
            people.press(*press)
        people.press_at(ANN, table, "Last card")


def be_caught_by_the_ai(people, table):
    _play_until(people, table, lambda table: table.seats[ANN] in table.match.deal.last_calls, calls=1)
    for _ in range(3):
        if _until_ann_forgets(people, table):
            disturbing.wait(people, 6)
            _play_until(people, table, lambda table: not table.forgotten)


def leave_runs_open(people, table):
    def open_run():
        return _play_until(people, table, lambda table: table.match.deal.run)

    if open_run():
        disturbing.wait(people, table.options.turn_seconds + 1)
    if found := open_run():
        people.press_at(found.on_turn, table, "Done")
    playing.play(people, table, 15)


def paste_next_door(people):
    people.answer(own_rules.save(people, HERE, Name=set_name(1, HERE.guild_id)), "Make default")
    [code] = CODE.findall(people.answer(own_rules.list_of_sets(people, HERE), SET_NAME).told)
    form = people.answer(own_rules.list_of_sets(people, CHANNELS[2]), "Paste a code")
    people.fill_in(form, Name=set_name(1, CHANNELS[2].guild_id), Code=code)
    for text in people.type_rules(ANN, HERE, SET_NAME).values():
        people.type_rules(ANN, CHANNELS[2], SET_NAME)
        for place in CHANNELS[2], HERE:
            people.command(ANN, place, "crazy8 start", rules=text)


def sit_out_a_slow_turn(people, table):
    """The bot is down twice in one turn, which then runs out, and the next two go the same way."""
    slow_games.move_from_the_list(people, table)
    idle = people.latest(table).on_turn
    for crash in (False, True):
        disturbing.wait(people, 3 * HOUR)
        people.take(people.world.restart(DAY, crash=crash))
        people.press_at(idle, table, "My hand")
    slow_games.turn_a_page(people, idle)
    playing.play(people, table, 30, idle=idle)


def abandon_a_slow_game(people, table):
    disturbing.wait(people, 30 * DAY + HOUR)


def challenge_in_every_way(people):
    inviting.challenge(people, ANN, BERTIL, HERE)
    disturbing.wait(people, 11 * MINUTE)
    inviting.challenge(people, ANN, BERTIL, HERE)
    people.press_at(ANN, inviting.challenge(people, BERTIL, ANN, HERE), "Accept")
    inviting.challenge(people, ANN, BOT, HERE)
    inviting.switch_challenges(people)
    inviting.pester(people)


def _tournament(people, entrants=PEOPLE, **typed):
    playing.set_on_pages(people, people.command(MODERATOR, HERE, "crazy8 settings"), {"cards_each": 3})
    tournament = competing.sign_up(people, HERE, entrants, **{"length": "single", "rounds": 1} | typed)
    people.press_at(ANN, tournament, "Rules")
    if "hours" in typed:
        disturbing.wait(people, HOUR)
    else:
        people.press_at(MODERATOR, tournament, "Start")
    return tournament


def win_a_tournament(people):
    tournament = _tournament(people, hours=1, rounds=2)
    for idle in None, BERTIL, None:
        competing.play_a_round(people, tournament, 2, idle)
        competing.crash(people, tournament)
        competing.play_a_round(people, tournament, 100, idle)
        people.press_at(ANN, tournament, "My place")
    for person in PEOPLE:
        people.command(person, HERE, "crazy8 stats")


def break_up_a_tournament(people):
    tournament = _tournament(people, length="three")
    competing.dawdle(people, tournament)
    competing.play_a_round(people, tournament, 25)
    people.press_at(ANN, tournament, "Leave")
    competing.remove(people, tournament, BERTIL)
    competing.lose_a_thread(people, tournament)
    competing.call_off(people, tournament)


def lose_the_final(people):
    tournament = _tournament(people, PLAYERS)
    for steps in 100, 1:
        competing.play_a_round(people, tournament, steps)
    competing.lose_a_thread(people, tournament)
    competing.play_a_round(people, tournament, 100)


def fail_to_hold_a_tournament(people):
    with people.world.troubled_by(Trouble.POSTS_FAIL):
        competing.sign_up(people, HERE, ())
    _tournament(people, PEOPLE[:2], hours=1)
    competing.sign_up(people, HERE, ())
    disturbing.wait(people, 7 * DAY + MINUTE)
    tournament = competing.sign_up(people, HERE, PEOPLE[:3])
    with people.world.troubled_by(Trouble.POSTS_FAIL):
        people.press_at(MODERATOR, tournament, "Join")
        people.press_at(MODERATOR, tournament, "Start")
        disturbing.wait(people, HOUR + 5 * MINUTE)


def find_a_thread_by_name(people):
    """It is made, but the bot cannot note that before it crashes."""
    tournament = competing.sign_up(people, HERE, PEOPLE[:3])
    with people.world.troubled_by(Trouble.POSTS_FAIL):
        people.press_at(MODERATOR, tournament, "Join")
    with people.world.troubled_by(Trouble.DATABASE_LOCKED):
        disturbing.wait(people, MINUTE + 5)
    competing.crash(people, tournament)
    people.press_at(MODERATOR, tournament, "Start")
    competing.play_a_round(people, tournament, 1)


def win_a_season_and_lose_it(people, table):
    playing.play(people, table, 600)
    moderating.bar_for_a_while(people, HERE)
    for seconds in 1, 31 * DAY:
        people.take(people.world.restart(seconds, crash=False))
        for person in table.seats:
            moderating.read_the_records(people, HERE, person)
    moderating.void_a_match(people, HERE)
    for person in table.seats:
        moderating.read_the_records(people, HERE, person)


def forget_while_barred(people):
    people.answer(people.answer(people.command(MODERATOR, HERE, "crazy8 moderate", player=ANN), "Bar"), "Yes")
    people.answer(people.command(ANN, HERE, "crazy8 forget"), "Yes")
    for place in HERE, CHANNELS[2]:
        playing.open_table(people, ANN, place)
    people.command(ANN, HERE, "crazy8 games")


def erase_after(people, table):
    playing.play(people, table, 600)
    moderating.confine_for_a_while(people, HERE)
    moderating.erase_the_records(people, HERE)

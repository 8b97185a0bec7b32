"""Errands that between them reach all that `coverage` requires, whatever the cards.

Each begins on an empty database and is aimed at its goals. It is run again, with other luck, until they are reached.
"""

from collections import Counter
from contextlib import closing

from bot.model.option import Subject
from bot.model.options import OPTIONS, SERVER_OPTIONS
from tests.promises import (
    competing,
    coverage,
    disturbing,
    inviting,
    moderating,
    oracles,
    own_rules,
    playing,
    slow_games,
)
from tests.promises.cast import (
    BOT,
    CHANNELS,
    DIRECT,
    GUEST_CHANNEL,
    MODERATOR,
    PEOPLE,
    PLAYERS,
    SET_NAME,
    set_name,
)
from tests.promises.ledger import DAY, HOUR, MINUTE
from tests.promises.people import CODE
from tests.promises.rule_words import PRESETS
from tests.promises.step import Trouble
from tests.promises.trial import Trial

# An errand that works one time in three fails this often once in ten million tours.
MOST_TRIES = 40
ANN, BERTIL = PLAYERS[:2]
HERE = CHANNELS[0]


def _table(people, count=2, *, place=HERE, rules="classic", pace="live", **options):
    """Unlike `playing.gather`, it leaves nothing to chance but the cards."""
    table = playing.open_table(people, ANN, place, seats=max(2, count), pace=pace, length="match")
    playing.choose(people, table, **{"rules": rules, "cards_each": 3, "target": 50} | options)
    for guest in PLAYERS[1:count]:
        people.press_at(guest, table, "Join")
    people.press_at(ANN, table, "Deal")
    return people.latest(table)


def _at(run, count=2, **options):
    return lambda people: run(people, _table(people, count, **options))


def _play_out(people, table):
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


def _go_through_each_phase(people, table):
    _finish_a_deal(people, table)
    people.press_at(ANN, table, "Details")
    people.press_at(ANN, table, "Review")
    disturbing.wait(people, 30 * MINUTE)
    people.press_at(ANN, table, "End")
    disturbing.wait(people, 40 * DAY)


def _play_on(people):
    _press(people, BERTIL, table := _table(people, target=500), "crazy8 end", "Resign", "Yes")
    _go_through_each_phase(people, playing.opened_by(people, people.press_at(ANN, table, "Play on")))


def _play_solo(people):
    request = people.command(ANN, GUEST_CHANNEL, "crazy8 start")
    _go_through_each_phase(people, playing.opened_by(people, people.answer(request, "Play solo")))


def _park_and_finish_the_daily(people):
    people.command(ANN, HERE, "crazy8 daily")
    disturbing.wait(people, 30 * MINUTE)
    if table := playing.play_the_daily(people, ANN):
        people.press_at(ANN, table, "Share")


def _moderate(people, table):
    asked = people.command(MODERATOR, HERE, "crazy8 end")
    people.answer(people.answer(asked, BERTIL.name), "Cancel")
    people.answer(people.answer(people.command(MODERATOR, HERE, "crazy8 end"), BERTIL.name), "Yes")
    _press(people, MODERATOR, table, "crazy8 end", "Call the match off", "Yes")


def _walk_away(people, table):
    people.press_at(BERTIL, table, "Pause")
    people.press_at(BERTIL, table, "Resume")
    people.command(BERTIL, HERE, "crazy8 leave")
    for _ in range(16):
        people.press_at(ANN, table, "My hand")
        playing.play(people, table, 1)
        disturbing.wait(people, 25)


def _come_back_late(people, table):
    for person in table.seats:
        _press(people, person, table, "crazy8 end", "Vote to continue")
    for person in table.seats:
        people.command(person, HERE, "crazy8 resume")
        disturbing.wait(people, 5 * MINUTE)


def _lose_a_thread(people):
    people.command(BERTIL, HERE, "crazy8 start")
    people.take(people.world.delete_thread(_table(people).place))


def _use_a_lobby(people):
    table = playing.open_table(people, ANN, HERE)
    for label in ("Join", "Rules", "Leave"):
        people.press_at(BERTIL, table, label)
    people.press_at(ANN, table, "Practice deal")
    people.press_at(ANN, table, "Deal")
    people.answer(people.press_at(ANN, table, "My hand"), "Hint")
    _press(people, ANN, table, "crazy8 end", "Yes")
    people.press_at(ANN, table, "Rematch")


def _turn_every_page(people):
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


def _type_every_command_in_every_trouble(people):
    world = people.world
    for name in world.commands:
        people.answer(people.command(ANN, HERE, name, **people.any_options(name)), "Cancel")
    for trouble in Trouble:
        with world.troubled_by(trouble):
            people.take(world.send(people.any_command(ANN, HERE), people.any_command(BERTIL, HERE)))
    disturbing.forget(people, ANN)
    people.take(world.restart(1, crash=False))


def _close_and_remove(people, table):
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


def _shout_twice(people, table):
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


def _be_caught_by_the_ai(people, table):
    _play_until(people, table, lambda table: table.seats[ANN] in table.match.deal.last_calls, calls=1)
    for _ in range(3):
        if _until_ann_forgets(people, table):
            disturbing.wait(people, 6)
            _play_until(people, table, lambda table: not table.forgotten)


def _leave_runs_open(people, table):
    def open_run():
        return _play_until(people, table, lambda table: table.match.deal.run)

    if open_run():
        disturbing.wait(people, table.options.turn_seconds + 1)
    if found := open_run():
        people.press_at(found.on_turn, table, "Done")
    playing.play(people, table, 15)


def _paste_next_door(people):
    people.answer(own_rules.save(people, HERE, Name=set_name(1, HERE.guild_id)), "Make default")
    [code] = CODE.findall(people.answer(own_rules.list_of_sets(people, HERE), SET_NAME).told)
    form = people.answer(own_rules.list_of_sets(people, CHANNELS[2]), "Paste a code")
    people.fill_in(form, Name=set_name(1, CHANNELS[2].guild_id), Code=code)
    for text in people.type_rules(ANN, HERE, SET_NAME).values():
        people.type_rules(ANN, CHANNELS[2], SET_NAME)
        for place in CHANNELS[2], HERE:
            people.command(ANN, place, "crazy8 start", rules=text)


def _sit_out_a_slow_turn(people, table):
    """The bot is down twice in one turn, which then runs out, and the next two go the same way."""
    slow_games.move_from_the_list(people, table)
    idle = people.latest(table).on_turn
    for crash in (False, True):
        disturbing.wait(people, 3 * HOUR)
        people.take(people.world.restart(DAY, crash=crash))
        people.press_at(idle, table, "My hand")
    slow_games.turn_a_page(people, idle)
    playing.play(people, table, 30, idle=idle)


def _abandon_a_slow_game(people, table):
    disturbing.wait(people, 30 * DAY + HOUR)


def _challenge_in_every_way(people):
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


def _win_a_tournament(people):
    tournament = _tournament(people, hours=1, rounds=2)
    for idle in None, BERTIL, None:
        competing.play_a_round(people, tournament, 2, idle)
        competing.crash(people, tournament)
        competing.play_a_round(people, tournament, 100, idle)
        people.press_at(ANN, tournament, "My place")
    for person in PEOPLE:
        people.command(person, HERE, "crazy8 stats")


def _break_up_a_tournament(people):
    tournament = _tournament(people, length="three")
    competing.dawdle(people, tournament)
    competing.play_a_round(people, tournament, 25)
    people.press_at(ANN, tournament, "Leave")
    competing.remove(people, tournament, BERTIL)
    competing.lose_a_thread(people, tournament)
    competing.call_off(people, tournament)


def _lose_the_final(people):
    tournament = _tournament(people, PLAYERS)
    for steps in 100, 1:
        competing.play_a_round(people, tournament, steps)
    competing.lose_a_thread(people, tournament)
    competing.play_a_round(people, tournament, 100)


def _fail_to_hold_a_tournament(people):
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


def _find_a_thread_by_name(people):
    """It is made, but the bot cannot note that before it crashes."""
    tournament = competing.sign_up(people, HERE, PEOPLE[:3])
    with people.world.troubled_by(Trouble.POSTS_FAIL):
        people.press_at(MODERATOR, tournament, "Join")
    with people.world.troubled_by(Trouble.DATABASE_LOCKED):
        disturbing.wait(people, MINUTE + 5)
    competing.crash(people, tournament)
    people.press_at(MODERATOR, tournament, "Start")
    competing.play_a_round(people, tournament, 1)


def _win_a_season_and_lose_it(people, table):
    playing.play(people, table, 600)
    moderating.bar_for_a_while(people, HERE)
    for seconds in 1, 31 * DAY:
        people.take(people.world.restart(seconds, crash=False))
        for person in table.seats:
            moderating.read_the_records(people, HERE, person)
    moderating.void_a_match(people, HERE)
    for person in table.seats:
        moderating.read_the_records(people, HERE, person)


def _forget_while_barred(people):
    people.answer(people.answer(people.command(MODERATOR, HERE, "crazy8 moderate", player=ANN), "Bar"), "Yes")
    people.answer(people.command(ANN, HERE, "crazy8 forget"), "Yes")
    for place in HERE, CHANNELS[2]:
        playing.open_table(people, ANN, place)
    people.command(ANN, HERE, "crazy8 games")


def _erase_after(people, table):
    playing.play(people, table, 600)
    moderating.confine_for_a_while(people, HERE)
    moderating.erase_the_records(people, HERE)


def _of(run, *arguments, **named):
    return lambda people: run(people, *arguments, **named)


_RANKS_AND_RULES = [
    f"option {name}" for name in OPTIONS if name not in (*SERVER_OPTIONS, "pace", "turn_hours")
]
_PAGES = [goal for goal in sorted(coverage.REQUIRED) if " page " in goal]
_COMMANDS = [goal for goal in sorted(coverage.REQUIRED) if goal.startswith("/") and ":" not in goal]

ERRANDS = (
    (
        _of(own_rules.fill_the_list, HERE),
        "a full list suggested",
        "a set refused",
        "a set deleted",
        "/crazy8 start rules:",
    ),
    (_of(own_rules.edit, HERE), "a set saved", "a set edited", "sets", "draft", "nameset", "saveset"),
    (_of(own_rules.rename, HERE), "a set renamed"),
    (_paste_next_door, "a set pasted", "a set made the default", "a saved set typed"),
    (_of(own_rules.save_from_a_lobby, HERE), "a set saved from a lobby", "changes undone"),
    (
        _of(own_rules.change_a_set_in_use, HERE),
        "a saved set played out",
        "a set changed while in use",
        "a review under a saved set",
    ),
    (
        _at(_shout_twice, last_card=1, target=500),
        "a catch by a person",
        "a late call",
        "a stale last",
        "a stale catch",
        "a Catch from an earlier lapse",
    ),
    (_at(_be_caught_by_the_ai, 1, last_card=1, target=500), "a call in good time", "a catch by the AI"),
    (
        _at(_leave_runs_open, runs=True, short_pack=True, cards_each=10),
        "Done",
        "a card added to a run",
        "a run ended by the clock",
    ),
    (
        _of(own_rules.stop_a_rated_countdown, disturbing.outlast_and_play_on),
        "a rated Countdown cut short",
        "a pause after a going-out",
    ),
    (
        _at(_play_out, rules="countdown", countdown=5),
        "a rated Countdown played out",
        "changed rules played out",
        "a review under changed rules",
    ),
    (
        _at(_play_out, 3, rules="mau-mau"),
        "a rated match for own points played out",
        "a rated match of three played out",
        "length match played out",
    ),
    (
        _at(_play_out, length="three"),
        "a rated match of a fixed number of deals played out",
        "length three played out",
        "a review of a whole match",
    ),
    (
        _at(_play_out, 1, length="five", place=DIRECT[ANN]),
        "length five played out",
        "a match played out in a DM",
    ),
    *(
        (
            _at(_play_out, rules=key, length="single"),
            f"{key} played out",
            f"a review under {key}",
            "length single played out",
            "call",
        )
        for key in PRESETS
    ),
    (_of(disturbing.try_every_option, ANN), *_RANKS_AND_RULES),
    (_turn_every_page, *_PAGES, "option language", "option reactions", "a table in another language", "page"),
    (_type_every_command_in_every_trouble, *_COMMANDS, "keep", "forget", "a restart", "two requests at once"),
    (_use_a_lobby, "rules", "leave", "a practice deal ended by a real one", "hint", "rematch"),
    (_of(playing.learn, ANN), "tips", "a practice deal"),
    (
        _at(_go_through_each_phase, 1, cards_each=None, target=500),
        "Casual BetweenDeals",
        "Casual Parked",
        "details",
        "review",
        "end",
    ),
    (_play_solo, "Solo BetweenDeals", "Solo Parked", "Solo Over"),
    (_play_on, "PlayedOn BetweenDeals", "PlayedOn Parked", "PlayedOn Over", "RESIGNED", "LAST_ONE_IN"),
    (_park_and_finish_the_daily, "Daily Parked", "Daily Over", "share"),
    (_at(_moderate, 3), "PUT_OUT", "CALLED_OFF", "no"),
    (_at(_walk_away, target=500), "ABSENT", "pause", "resume"),
    (_at(_walk_away, target=500, rated=False), "LEFT"),
    (_at(_come_back_late), "Rated Parked", "Rated Recalling", "Expected", "vote", "a mention"),
    (_lose_a_thread, "a table in a thread", "CHANNEL_GONE"),
    (_at(disturbing.join_late, 1), "Asking", "Joining", "admit"),
    (_at(_close_and_remove, rated=False), "REMOVED", "close"),
    (_at(disturbing.react), "a reaction on the table", "a reaction behind More"),
    (_of(disturbing.park_two_and_choose, ANN), "unpark"),
    (_at(_play_out, length="three"), "sharestats posted", "shareranking posted"),
    (
        _at(_sit_out_a_slow_turn, pace="slow", turn_hours=12, target=500),
        "option pace",
        "option turn_hours",
        "a move from another channel",
        "a slow deadline put off",
        "a slow turn's reminder",
        "a slow turn that ran out",
        "out of a slow game",
        "games",
    ),
    (_at(_play_out, 3, pace="slow", length="three"), "a slow game played out"),
    (
        _at(slow_games.leave_after_missing_two, pace="slow", turn_hours=12, cards_each=7),
        "a slow match forfeited by leaving",
    ),
    (_forget_while_barred, "a barred person refused"),
    (_lose_the_final, "a final played again"),
    (_find_a_thread_by_name, "a thread made in a locked moment"),
    (_at(_abandon_a_slow_game, 1, pace="slow"), "a slow game that expired"),
    (
        _challenge_in_every_way,
        "a challenge that lapsed",
        "a challenge refused for a limit",
        "a challenge accepted",
        "a challenge to the bot",
        "challenges",
        "decline",
    ),
    (inviting.hold_a_private_party, "guests", "invite", "a guest who joined"),
    (
        _win_a_tournament,
        "a tournament that started itself",
        "a round of two tables scored",
        "entrant NO_SHOW",
        "a tournament's title",
        "myplace",
        "mytable",
    ),
    (
        _break_up_a_tournament,
        "TimeSpent",
        "InTournament BetweenDeals",
        "entrant LEFT",
        "entrant REMOVED",
        "tournament CALLED_OFF",
    ),
    (
        _fail_to_hold_a_tournament,
        "tournament TOO_FEW",
        "tournament LAPSED",
        "tournament NO_THREADS",
        "tournament NEVER_SHOWN",
    ),
    (
        _at(_win_a_season_and_lose_it, length="three"),
        "a season's title",
        "shareseason posted",
        "act bar",
        "act lift",
        "act void",
        "moderate",
    ),
    (_at(_erase_after, length="three"), "act add", "act drop", "act everywhere", "act erase"),
)


def tour(seed, reached=None, **options):
    """Run each errand that has goals left, and count what they reach."""
    reached = Counter() if reached is None else reached
    for number, (errand, *goals) in enumerate(ERRANDS):
        for attempt in range(MOST_TRIES):
            if all(reached[goal] for goal in goals):
                break
            with closing(Trial(f"{seed}/{number}/{attempt}", reached, **options)) as trial:
                trial.run(errand)
                for promise in oracles.ALL:
                    trial.check(promise)
    return reached

"""Errands that between them reach all that `coverage` requires, whatever the cards.

Each begins on an empty database and is aimed at its goals. It is run again, with other luck, until they are reached.
"""

from collections import Counter
from contextlib import closing

from bot.model.options import OPTIONS, SERVER_OPTIONS
from tests.promises import (
    coverage,
    disturbing,
    errands,
    inviting,
    oracles,
    own_rules,
    playing,
    slow_games,
)
from tests.promises.cast import (
    DIRECT,
)
from tests.promises.errands import ANN, HERE
from tests.promises.rule_words import PRESETS
from tests.promises.trial import Trial

# An errand that works one time in three fails this often once in ten million tours.
MOST_TRIES = 40


def _at(run, count=2, **options):
    return lambda people: run(people, errands.dealt_table(people, count, **options))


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
    (errands.paste_next_door, "a set pasted", "a set made the default", "a saved set typed"),
    (_of(own_rules.save_from_a_lobby, HERE), "a set saved from a lobby", "changes undone"),
    (
        _of(own_rules.change_a_set_in_use, HERE),
        "a saved set played out",
        "a set changed while in use",
        "a review under a saved set",
    ),
    (
        _at(errands.shout_twice, last_card=1, target=500),
        "a catch by a person",
        "a late call",
        "a stale last",
        "a stale catch",
        "a Catch from an earlier lapse",
    ),
    (
        _at(errands.be_caught_by_the_ai, 1, last_card=1, target=500),
        "a call in good time",
        "a catch by the AI",
    ),
    (
        _at(errands.leave_runs_open, runs=True, short_pack=True, cards_each=10),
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
        _at(errands.play_out, rules="countdown", countdown=5),
        "a rated Countdown played out",
        "changed rules played out",
        "a review under changed rules",
    ),
    (
        _at(errands.play_out, 3, rules="mau-mau"),
        "a rated match for own points played out",
        "a rated match of three played out",
        "length match played out",
    ),
    (
        _at(errands.play_out, length="three"),
        "a rated match of a fixed number of deals played out",
        "length three played out",
        "a review of a whole match",
    ),
    (
        _at(errands.play_out, 1, length="five", place=DIRECT[ANN]),
        "length five played out",
        "a match played out in a DM",
    ),
    *(
        (
            _at(errands.play_out, rules=key, length="single"),
            f"{key} played out",
            f"a review under {key}",
            "length single played out",
            "call",
        )
        for key in PRESETS
    ),
    (_of(disturbing.try_every_option, ANN), *_RANKS_AND_RULES),
    (
        errands.turn_every_page,
        *_PAGES,
        "option language",
        "option reactions",
        "a table in another language",
        "page",
    ),
    (
        errands.type_every_command_in_every_trouble,
        *_COMMANDS,
        "keep",
        "forget",
        "a restart",
        "two requests at once",
    ),
    (errands.use_a_lobby, "rules", "leave", "a practice deal ended by a real one", "hint", "rematch"),
    (_of(playing.learn, ANN), "tips", "a practice deal"),
    (
        _at(errands.go_through_each_phase, 1, cards_each=None, target=500),
        "Casual BetweenDeals",
        "Casual Parked",
        "details",
        "review",
        "end",
    ),
    (errands.play_solo, "Solo BetweenDeals", "Solo Parked", "Solo Over"),
    (errands.play_on, "PlayedOn BetweenDeals", "PlayedOn Parked", "PlayedOn Over", "RESIGNED", "LAST_ONE_IN"),
    (errands.park_and_finish_the_daily, "Daily Parked", "Daily Over", "share"),
    (_at(errands.moderate, 3), "PUT_OUT", "CALLED_OFF", "no"),
    (_at(errands.walk_away, target=500), "ABSENT", "pause", "resume"),
    (_at(errands.walk_away, target=500, rated=False), "LEFT"),
    (_at(errands.come_back_late), "Rated Parked", "Rated Recalling", "Expected", "vote", "a mention"),
    (errands.lose_a_thread, "a table in a thread", "CHANNEL_GONE"),
    (_at(disturbing.join_late, 1), "Asking", "Joining", "admit"),
    (_at(errands.close_and_remove, rated=False), "REMOVED", "close"),
    (_at(disturbing.react), "a reaction on the table", "a reaction behind More"),
    (_of(disturbing.park_two_and_choose, ANN), "unpark"),
    (_at(errands.play_out, length="three"), "sharestats posted", "shareranking posted"),
    (
        _at(errands.sit_out_a_slow_turn, pace="slow", turn_hours=12, target=500),
        "option pace",
        "option turn_hours",
        "a move from another channel",
        "a slow deadline put off",
        "a slow turn's reminder",
        "a slow turn that ran out",
        "out of a slow game",
        "games",
    ),
    (_at(errands.play_out, 3, pace="slow", length="three"), "a slow game played out"),
    (
        _at(slow_games.leave_after_missing_two, pace="slow", turn_hours=12, cards_each=7),
        "a slow match forfeited by leaving",
    ),
    (errands.forget_while_barred, "a barred person refused"),
    (errands.lose_the_final, "a final played again"),
    (errands.find_a_thread_by_name, "a thread made in a locked moment"),
    (_at(errands.abandon_a_slow_game, 1, pace="slow"), "a slow game that expired"),
    (
        errands.challenge_in_every_way,
        "a challenge that lapsed",
        "a challenge refused for a limit",
        "a challenge accepted",
        "a challenge to the bot",
        "challenges",
        "decline",
    ),
    (inviting.hold_a_private_party, "guests", "invite", "a guest who joined"),
    (
        errands.win_a_tournament,
        "a tournament that started itself",
        "a round of two tables scored",
        "entrant NO_SHOW",
        "a tournament's title",
        "myplace",
        "mytable",
    ),
    (
        errands.break_up_a_tournament,
        "TimeSpent",
        "InTournament BetweenDeals",
        "entrant LEFT",
        "entrant REMOVED",
        "tournament CALLED_OFF",
    ),
    (
        errands.fail_to_hold_a_tournament,
        "tournament TOO_FEW",
        "tournament LAPSED",
        "tournament NO_THREADS",
        "tournament NEVER_SHOWN",
    ),
    (
        _at(errands.win_a_season_and_lose_it, length="three"),
        "a season's title",
        "shareseason posted",
        "act bar",
        "act lift",
        "act void",
        "moderate",
    ),
    (_at(errands.erase_after, length="three"), "act add", "act drop", "act everywhere", "act erase"),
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

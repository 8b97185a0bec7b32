"""The tables that each network trains at: rules, seats and opponents."""

from collections.abc import Mapping, Sequence
from random import Random

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from engine.ai.expert import Speciality
from engine.ai.training.experience import Playground
from engine.ai.training.records import SETTING, TABLE, setting_for
from engine.ai.training.scripted import EASY, FIRST, LEARNER, NORMAL, RANDOM
from engine.presets import BICYCLE, CLASSIC, POWER_CARDS, PRESETS, STANDARD
from engine.random_rules import held_out_rules, random_rules
from engine.rules import Rules

_RANDOM_SETS = 1500
_POWER = CLASSIC.with_effects(POWER_CARDS)
_FAMILIES = [rules for rules in PRESETS.values() if rules not in STANDARD]
_SWITCHES = sorted(STANDARD - {CLASSIC, BICYCLE}, key=repr)
_GROUPS = (3, 3, 4, 4, 4, 5, 6, 7, 8)


class Lesson(Struct, frozen=True):
    """A share of all the learner's moves. With no rule sets, they are random ones."""

    share: float
    rule_sets: Sequence[Rules]
    seats: Sequence[int]


class Course(Struct, frozen=True):
    lessons: Sequence[Lesson]
    # Each table has one kind of opponent, except that the learner's own kind is mixed with the others.
    opponents: Mapping[int, float]


COURSES = {
    Speciality.DUEL: Course(
        lessons=[
            Lesson(40, [CLASSIC], [2]),
            Lesson(26, [BICYCLE], [2]),
            Lesson(3, [_POWER, replace(_POWER, stacking=True)], [2]),
            Lesson(2, _SWITCHES, [2]),
            *(Lesson(2.8, [rules], [2]) for rules in _FAMILIES),
            Lesson(15, [], [2]),
        ],
        opponents={LEARNER: 15, NORMAL: 70, FIRST: 5, EASY: 7, RANDOM: 3},
    ),
    Speciality.GROUP: Course(
        lessons=[
            Lesson(30, [CLASSIC], [4]),
            Lesson(26, [CLASSIC], [3, 5, 6, 6, 6, 7, 8, 8, 8, 8, 8]),
            Lesson(7, [BICYCLE], [4] * 16 + [3, 5, 6, 8]),
            Lesson(2, _SWITCHES, _GROUPS),
            *(Lesson(3.4, [rules], [4] * 9 + list(_GROUPS)) for rules in _FAMILIES),
            Lesson(18, [], _GROUPS),
        ],
        opponents={LEARNER: 7, NORMAL: 80, FIRST: 6, EASY: 6, RANDOM: 1},
    ),
}


def tables_of(lesson: Lesson) -> list[tuple[Rules, int]]:
    if lesson.rule_sets:
        return [(rules, seats) for rules in lesson.rule_sets for seats in lesson.seats]
    chance, held_out = Random("training"), held_out_rules()
    drawn = [(random_rules(chance).in_effect, chance.choice(lesson.seats)) for _ in range(_RANDOM_SETS)]
    return [(rules, seats) for rules, seats in drawn if rules not in held_out]


def playground_for(course: Course, deals: int) -> Playground:
    """Each table keeps to one lesson, so long deals take no more than their share."""
    settings = [[setting_for(*table) for table in tables_of(lesson)] for lesson in course.lessons]
    counts = np.array([len(each) for each in settings])
    shares = np.cumsum([lesson.share for lesson in course.lessons])
    lessons = np.searchsorted(shares, (np.arange(deals) + 0.5) / deals * shares[-1])
    tables = np.zeros(deals, TABLE)
    tables["first_setting"], tables["settings"] = (np.cumsum(counts) - counts)[lessons], counts[lessons]
    opponents = np.cumsum([course.opponents[player] for player in sorted(course.opponents)], dtype=float)
    return Playground(tables, np.array([each for lesson in settings for each in lesson], SETTING), opponents)

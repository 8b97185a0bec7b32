"""The tables that each network trains at: rules, seats, scores and opponents."""

from collections.abc import Mapping
from random import Random
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from engine.ai.expert import Speciality
from engine.ai.normal import normal_player
from engine.ai.players import Player
from engine.ai.simple import easy_player, first_player, random_player
from engine.cards import Shuffler
from engine.match import Match, new_match
from engine.presets import BICYCLE, CLASSIC, POWER_CARDS
from engine.rules import TARGETS, Blocked, Rules, Terms, default_target

_Choice = TypeVar("_Choice")

_SINGLE_DEALS = 0.2
_OTHER_TARGETS = 0.1
_FIRST_DEALS = 0.25
_SEATS_WITH_A_SCORE = 0.65

_BICYCLE_SCORED = replace(BICYCLE, blocked=Blocked.LOWEST_HAND_WINS)
_POWER = CLASSIC.with_effects(POWER_CARDS)
_STACKING = replace(_POWER, stacking=True)
_HOUSE_RULES: dict[Rules, float] = {_POWER: 7, _STACKING: 3} | {
    replace(rules, draw_limit=limit): share
    for rules, share in ((CLASSIC, 1.5), (_POWER, 0.5), (_STACKING, 0.5))
    for limit in (3, None)
}


class Course(Struct, frozen=True, kw_only=True):
    """How one network trains. The mappings give relative shares."""

    batches: int
    rules: Mapping[Rules, float]
    seats: Mapping[int, float]
    # A table has one kind of scripted player, and the learner takes each other seat with the chance below.
    opponents: Mapping[Player, float]
    self_play: float
    # Charged for every move of a deal, so that hoarding has to earn its time.
    move_cost: float
    single_deal_move_cost: float


_DUEL_OPPONENTS: dict[Player, float] = {normal_player: 84, first_player: 6, easy_player: 5, random_player: 5}
COURSES = {
    Speciality.CLASSIC_DUEL: Course(
        batches=4200,
        rules={CLASSIC: 75, **_HOUSE_RULES},
        seats={2: 1},
        opponents=_DUEL_OPPONENTS | {random_player: 10},
        self_play=0.1,
        move_cost=0.001,
        single_deal_move_cost=0.0025,
    ),
    Speciality.BICYCLE_DUEL: Course(
        batches=2600,
        rules={BICYCLE: 90, _BICYCLE_SCORED: 10},
        seats={2: 1},
        opponents=_DUEL_OPPONENTS,
        self_play=0.1,
        move_cost=0.0032,
        single_deal_move_cost=0.004,
    ),
    Speciality.GROUP: Course(
        batches=5200,
        rules={CLASSIC: 100, BICYCLE: 9, _BICYCLE_SCORED: 1, **_HOUSE_RULES},
        seats={3: 9, 4: 78, 5: 5, 6: 3, 7: 2, 8: 3},
        opponents={normal_player: 58, first_player: 37, easy_player: 3, random_player: 2},
        self_play=0.2,
        move_cost=0.0004,
        single_deal_move_cost=0.0008,
    ),
}


def random_match(course: Course, chance: Random, shuffle: Shuffler) -> Match:
    """The start of a deal somewhere in a match."""
    seats = _pick(course.seats, chance)
    target = None
    if chance.random() >= _SINGLE_DEALS:
        target = (
            chance.choice(TARGETS) if chance.random() < _OTHER_TARGETS else default_target(CLASSIC, seats)
        )
    match = new_match(Terms(_pick(course.rules, chance), seats, target), chance.randrange(seats), shuffle)
    if target is None or chance.random() < _FIRST_DEALS:
        return match
    scores = [chance.randrange(target) if chance.random() < _SEATS_WITH_A_SCORE else 0 for _ in range(seats)]
    return replace(match, scores=tuple(scores))


def random_seating(course: Course, seats: int, chance: Random) -> list[Player | None]:
    """None stands for the learner, which always has seat 0."""
    scripted = _pick(course.opponents, chance)
    return [None, *(None if chance.random() < course.self_play else scripted for _ in range(seats - 1))]


def move_cost(course: Course, terms: Terms, seating: list[Player | None]) -> float:
    cost = course.single_deal_move_cost if terms.target is None else course.move_cost
    # Two hoarders drag a deal out far more than one does.
    return cost if any(seating) else 3 * cost


def _pick(shares: Mapping[_Choice, float], chance: Random) -> _Choice:
    return chance.choices(list(shares), list(shares.values()))[0]

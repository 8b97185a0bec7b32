"""The tables that the expert trains at: rules, seats, scores and opponents."""

from random import Random

from msgspec.structs import replace

from engine.ai.normal import normal_player
from engine.ai.players import Player
from engine.ai.simple import easy_player, first_player, random_player
from engine.cards import Shuffler
from engine.match import Match, new_match
from engine.rules import BICYCLE, CLASSIC, MAX_SEATS, MIN_SEATS, Blocked, Rules, Terms, default_target
from engine.rules import TARGETS as OFFERED_TARGETS

# A seat with no scripted player is played by the network that is learning.
Seating = list[Player | None]

_SEATS = range(MIN_SEATS, MAX_SEATS + 1)
# The usual tables get the most practice.
_CLASSIC_SEAT_SHARES = (30, 6, 56, 3, 2, 1, 2)
_OTHER_SEAT_SHARES = (45, 14, 24, 6, 4, 3, 4)
_OPPONENT_SHARES: dict[Player | None, int] = {
    normal_player: 56,
    first_player: 20,
    None: 15,
    easy_player: 4,
    random_player: 5,
}
_MIXED_TABLES = 0.15
_SINGLE_DEALS = 0.2
_FIRST_DEALS = 0.3
_OTHER_TARGETS = 0.15


def random_table(chance: Random, shuffle: Shuffler) -> tuple[Match, Seating]:
    """One deal from somewhere in a match. The learner has seat 0 and perhaps others."""
    rules = _random_rules(chance)
    seats = chance.choices(_SEATS, _CLASSIC_SEAT_SHARES if rules is CLASSIC else _OTHER_SEAT_SHARES)[0]
    target = None
    if chance.random() >= _SINGLE_DEALS:
        target = chance.choice(OFFERED_TARGETS) if chance.random() < _OTHER_TARGETS else default_target(seats)
    match = new_match(Terms(rules, seats, target), chance.randrange(seats), shuffle)
    if target is not None and chance.random() >= _FIRST_DEALS:
        scores = tuple(chance.randrange(target) if chance.random() < 0.65 else 0 for _ in range(seats))
        match = replace(match, scores=scores)
    opponents = chance.choices(list(_OPPONENT_SHARES), list(_OPPONENT_SHARES.values()), k=seats - 1)
    if chance.random() >= _MIXED_TABLES:
        opponents = opponents[:1] * (seats - 1)
    return match, [None, *opponents]


def _random_rules(chance: Random) -> Rules:
    lot = chance.random()
    if lot < 0.72:
        return CLASSIC
    if lot < 0.85:
        return BICYCLE
    if lot < 0.87:
        return replace(BICYCLE, blocked=Blocked.LOWEST_HAND_WINS)
    power_cards = chance.random() < 0.75
    return replace(
        CLASSIC,
        power_cards=power_cards,
        twos_stack=power_cards and chance.random() < 0.4,
        draw_limit=chance.choice((1, 1, 1, 3, None) if power_cards else (3, None)),
    )

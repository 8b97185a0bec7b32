"""About how long a match takes, from a few deals that `normal` plays under its rules."""

from functools import lru_cache
from random import Random

from msgspec import Struct

from engine.ai.normal import normal_player
from engine.cards import shuffler
from engine.match import apply, new_match
from engine.presets import PRESETS, STANDARD
from engine.rules import Rules, Terms
from engine.view import seat_view

# These are assumptions. The AI takes no time, and a person alone waits for nobody.
SECONDS_A_TURN, SECONDS_A_TURN_ALONE, SECONDS_BETWEEN_DEALS = 7, 4, 15
# The bot waits for this many moves, once for each rule set and size of table. House rules are endless, so get fewer.
MOVES_FOR_A_PRESET, MOVES_FOR_HOUSE_RULES = 5000, 1500
MATCHES_SAMPLED, LONGEST_MATCH = 50, 200


class _Sample(Struct, frozen=True):
    turns_a_deal: float
    gains: tuple[tuple[int, ...], ...]


@lru_cache(maxsize=1024)
def _sample(rules: Rules, seats: int) -> _Sample:
    chance, turns, moves, gains = Random(1), 0, 0, []
    shuffle = shuffler(chance)
    built_in = rules in STANDARD or rules in PRESETS.values()
    while moves < (MOVES_FOR_A_PRESET if built_in else MOVES_FOR_HOUSE_RULES):
        match = new_match(Terms(rules, seats), 0, shuffle)
        while match.deal.outcome is None:
            match, _ = apply(match, normal_player(seat_view(match, match.deal.turn), chance), shuffle)
        turns, moves = turns + match.deal.turn_count, moves + match.deal.move_count
        gains.append(match.deal.outcome.gains)
    return _Sample(turns / len(gains), tuple(gains))


@lru_cache(maxsize=1024)
def _deals_to(target: int, sample: _Sample) -> float:
    """Matches are put together from the sampled deals, with the seats shuffled."""
    chance, deals, seats = Random(1), 0, len(sample.gains[0])
    for _ in range(MATCHES_SAMPLED):
        scores = [0] * seats
        for _ in range(LONGEST_MATCH):
            gains, turned = chance.choice(sample.gains), chance.randrange(seats)
            scores = [score + gains[seat - turned] for seat, score in enumerate(scores)]
            deals += 1
            if max(scores) >= target:
                break
    return deals / MATCHES_SAMPLED


def minutes(terms: Terms, people: int) -> int:
    """Rounded as coarsely as it is known."""
    sample = _sample(terms.rules, terms.seats)
    deals = terms.deals if terms.target is None else _deals_to(terms.target, sample)
    practice = terms.practice / (terms.rules.countdown or 1)
    peoples_turns = sample.turns_a_deal * people / terms.seats
    a_deal = peoples_turns * (SECONDS_A_TURN if people > 1 else SECONDS_A_TURN_ALONE) + SECONDS_BETWEEN_DEALS
    exact = (deals + practice) * a_deal / 60
    step = 1 if exact < 10 else 2 if exact < 20 else 5 if exact < 60 else 15
    return max(1, step * round(exact / step))

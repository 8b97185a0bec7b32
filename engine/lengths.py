"""How many turns a deal takes and how many deals a match, from deals that `normal` plays."""

from collections.abc import Sequence
from random import Random

from msgspec import Struct

from engine.ai.normal import normal_player
from engine.cards import shuffler
from engine.match import apply, new_match
from engine.rules import TARGETS, Rules, Terms
from engine.view import seat_view

LONGEST_MATCH = 200


class Lengths(Struct, frozen=True, array_like=True):
    turns_a_deal: float
    # In the order of TARGETS.
    deals_to_targets: tuple[float, ...]


def measure(rules: Rules, seats: int, moves: int) -> Lengths:
    """Whole deals are played until they come to so many moves."""
    chance, turns, played, gains = Random(1), 0, 0, []
    shuffle = shuffler(chance)
    while played < moves:
        match = new_match(Terms(rules, seats), 0, shuffle)
        while match.deal.outcome is None:
            match, _ = apply(match, normal_player(seat_view(match, match.deal.turn), chance), shuffle)
        turns, played = turns + match.deal.turn_count, played + match.deal.move_count
        gains.append(match.deal.outcome.gains)
    matches = [] if rules.countdown else [_leading_scores(gains, chance) for _ in range(moves // 100)]
    deals = [sum(score < target for scores in matches for score in scores) for target in TARGETS]
    return Lengths(
        round(turns / len(gains), 1), tuple(round(each / (len(matches) or 1), 1) for each in deals)
    )


def _leading_scores(gains: Sequence[tuple[int, ...]], chance: Random) -> list[int]:
    """The highest score before each deal of a long match, put together from the deals with their seats turned."""
    scores, highest = [0] * len(gains[0]), list[int]()
    while max(scores) < max(TARGETS) and len(highest) < LONGEST_MATCH:
        highest.append(max(scores))
        deal, turned = chance.choice(gains), chance.randrange(len(scores))
        scores = [score + deal[seat - turned] for seat, score in enumerate(scores)]
    return highest

"""What the expert makes of a table's terms and score: its fixed inputs, its race, and its haste."""

from functools import lru_cache
from math import sqrt

from engine.ai.stakes import COLLECT, COUNT_DOWN, GO_OUT, KEEP_LOW, Race, stake_inputs, yardstick
from engine.rules import MAX_SEATS, MIN_SEATS, PRACTICE_DEAL, Blocked, Rules
from engine.scoring import keeps_own_points
from engine.view import PublicView


@lru_cache(maxsize=128)
def rule_inputs(rules: Rules, seats: int) -> bytes:
    roles, pack = rules.roles, rules.pack
    counted = roles.wild, roles.skipping, roles.reversing, roles.playing_again, roles.cancelling
    shares = [100 * sum(card in cards for card in pack) // len(pack) for cards in counted]
    return bytes(
        (
            *(seats > fewer for fewer in range(MIN_SEATS, MAX_SEATS)),
            rules.packs(seats) > 1,
            rules.short_pack,
            rules.must_play,
            rules.draw_limit != 1,
            rules.draw_limit is None,
            rules.blocked is Blocked.NO_WINNER,
            rules.stacking,
            rules.runs,
            bool(rules.countdown),
            keeps_own_points(rules),
            bool(roles.powerful),
            bool(roles.drawing),
            *(min(share, 40) for share in shares),
            min(round(40 * _mean_draw(rules)), 60),
        )
    )


@lru_cache(maxsize=128)
def ordinary_hand(rules: Rules, seats: int) -> int:
    """Roughly the points that a loser is left with."""
    cards = (
        (1.55 + 1 / (seats - 1)) * (1 + 1.5 * min(_mean_draw(rules), 1)) * sqrt(rules.hand_size(seats) / 5.5)
    )
    return round(cards * rules.roles.worth(rules.pack) / len(rules.pack))


def _mean_draw(rules: Rules) -> float:
    return sum(rules.roles.effect[card].draws for card in rules.pack) / len(rules.pack)


def match_aim(rules: Rules) -> int:
    return COUNT_DOWN if rules.countdown else KEEP_LOW if keeps_own_points(rules) else COLLECT


def race_for(public: PublicView, seat: int) -> tuple[Race, tuple[int, ...]]:
    """With the scores that go with it."""
    terms, scores = public.terms, public.scores
    aim, hand = match_aim(terms.rules), ordinary_hand(terms.rules, terms.seats)
    if terms.single_deal or public.deal_number == PRACTICE_DEAL:
        return Race(GO_OUT, 0, hand, seat), (0,) * terms.seats
    if aim == COUNT_DOWN:
        return Race(aim, 0, hand, seat), tuple([-number for number in public.numbers])
    # A fixed number of deals is played as a race to what the highest score would be after gaining in them all.
    gain = hand * (terms.seats - 1) if aim == COLLECT else hand
    target = terms.target or max(scores) + (terms.deals - public.deal_number + 1) * gain
    return Race(aim, target, hand, seat), scores


@lru_cache(maxsize=512)
def stakes_by_winner(race: Race, scores: tuple[int, ...]) -> tuple[bytes, ...]:
    scale = yardstick(race, scores)
    return tuple(stake_inputs(race, scores, scale, winner) for winner in range(len(scores)))


def haste(rules: Rules, seats: int, aim: int) -> float:
    """What each further move of a deal costs, in worth. It makes hoarding cards earn its time."""
    if seats > MIN_SEATS:
        return 0.0008 if aim == GO_OUT else 0.0004
    if aim == COUNT_DOWN:
        return 0.001
    cost = 0.003 if rules.must_play or rules.roles.powerful else 0.0014
    return cost + 0.001 * (aim == GO_OUT)

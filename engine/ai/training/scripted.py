"""The other players again, for the simulator. A test holds `normal` and `first` to the real ones."""

import numpy as np

from engine.ai.masks import (
    JOKER_INDEX,
    NO_CALL,
    RANK_COUNT,
    SUIT_COUNT,
    fitting,
    rank_mask,
    suit_mask,
    suit_to_follow,
)
from engine.ai.normal import NEARLY_OUT
from engine.ai.training.compiled import compiled
from engine.ai.training.records import Record
from engine.ai.training.simulator import kit_of, step_for

LEARNER, NORMAL, FIRST, EASY, RANDOM = range(5)


@compiled
def choice(deal: Record, player: int) -> int:
    """A place in the list of legal moves."""
    plays = deal.legal_count - (deal.legal_cards[deal.legal_count - 1] < 0)
    if player == RANDOM:
        return int(np.random.random() * deal.legal_count)
    if not plays:
        return 0
    if player == NORMAL:
        return _normal(deal, plays)
    place = 0
    while player == EASY:
        place = int(np.random.random() * plays)
        if deal.legal_calls[place] <= 0:
            break
    longest = 0
    for suit in range(SUIT_COUNT if deal.legal_calls[place] != NO_CALL else 0):
        if _suit_length(deal, suit) > _suit_length(deal, longest):
            longest = suit
    return place + longest


@compiled
def _held(deal: Record, wanted: int) -> int:
    held = 0
    for place in range(deal.sizes[deal.turn]):
        held += wanted >> deal.hands[deal.turn, place] & 1
    return held


@compiled
def _suit_length(deal: Record, suit: int) -> int:
    return 0 if suit == SUIT_COUNT else _held(deal, suit_mask(suit) & ~kit_of(deal, deal.turn).wild)


@compiled
def _normal(deal: Record, plays: int) -> int:
    kit, playable = kit_of(deal, deal.turn), 0
    for place in range(plays):
        playable |= 1 << deal.legal_cards[place]
    only_cancels = deal.run_size and not playable & ~kit.cancelling and _held(deal, ~playable)
    if only_cancels and step_for(deal, -1, NO_CALL).owed:
        return plays
    best, best_liking = 0, -1
    for place in range(plays if plays > 1 else 0):
        liking = _liking(deal, deal.legal_cards[place], deal.legal_calls[place])
        if liking > best_liking:
            best, best_liking = place, liking
    return best


@compiled
def _liking(deal: Record, card: int, call: int) -> int:
    """The points of the strategy as the digits of one number, the weightiest first."""
    setting, kit, suit = deal.setting, kit_of(deal, deal.turn), suit_to_follow(card, call)
    threatened = deal.sizes[(deal.turn + deal.direction) % setting.seats] <= NEARLY_OUT
    wild, stops = kit.wild >> card & 1, (kit.drawing | kit.skipping) >> card & 1
    twice = run = discarded = 0
    if setting.standard:
        power = stops if threatened else 1 - stops
    elif deal.run_size:
        power = kit.cancelling >> card & 1
    else:
        twice = _keeps_the_turn(deal, card) and _held(deal, fitting(card, NO_CALL, kit.wild)) > 1
        power = stops if threatened else not kit.answers >> card & 1 and card != JOKER_INDEX
        if setting.runs:
            run = 1 if wild else _held(deal, rank_mask(card) & ~kit.wild)
    held = _suit_length(deal, suit)
    if threatened and held:
        discarded = 1
        for place in range(deal.discard_size):
            discarded += deal.discard[place] // RANK_COUNT == suit
    liking = 0
    for digit in (1 - wild, int(twice), int(power), run, discarded, held, kit.points[card]):
        liking = liking << 7 | digit
    return liking


@compiled
def _keeps_the_turn(deal: Record, card: int) -> bool:
    done = step_for(deal, card, NO_CALL)
    victims = done.skips + (done.owed > 0 and not deal.setting.kits[0].answers)
    return not deal.owed and (done.again or victims == deal.setting.seats - 1)

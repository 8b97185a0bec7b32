"""Sets of cards as integers, one bit a card, and what a rule set's cards do in those terms.

Training compiles this module's functions, and those of `reading`, `stakes`, `outlook` and `features`,
with Numba. That is why they keep to numbers, tuples and plain attributes.
"""

from collections.abc import Iterable
from functools import lru_cache

from engine.cards import JOKER, KING, PACK, SUITS, TEN, Card
from engine.roles import Roles

SUIT_COUNT = len(SUITS)
RANK_COUNT = KING
JOKER_INDEX = JOKER.index
JOKER_BIT = 1 << JOKER_INDEX
EVERY_CARD = 2 * JOKER_BIT - 1
FIRST_SUIT = (1 << RANK_COUNT) - 1
FIRST_RANK = sum(1 << suit * RANK_COUNT for suit in range(SUIT_COUNT))
# In place of a suit that a move calls, when it calls none.
NO_CALL = -1


def mask_of(cards: Iterable[Card]) -> int:
    return sum({1 << card.index for card in cards})


def two_masks(cards: Iterable[Card]) -> tuple[int, int]:
    """The cards that are there, and those that are there again, as with two packs."""
    once = twice = 0
    for card in cards:
        bit = 1 << card.index
        twice |= once & bit
        once |= bit
    return once, twice


_ONES, _TWOS, _FOURS, _EIGHTS = (mask_of(card for card in PACK if card.points & bit) for bit in (1, 2, 4, 8))


class Kit:
    """A seat's `Roles` as masks."""

    __slots__ = ("again", "answers", "cancelling", "drawing", "plain", "reversing", "skipping", "wild")

    def __init__(self, roles: Roles) -> None:
        self.wild, self.drawing, self.answers = map(mask_of, (roles.wild, roles.drawing, roles.answers))
        self.skipping, self.reversing = mask_of(roles.skipping), mask_of(roles.reversing)
        self.again, self.cancelling = mask_of(roles.playing_again), mask_of(roles.cancelling)
        self.plain = mask_of(roles.effect.keys() - roles.wild - roles.powerful)


kit_for = lru_cache(maxsize=32)(Kit)


def suit_mask(suit: int) -> int:
    return FIRST_SUIT << suit * RANK_COUNT & EVERY_CARD


def rank_mask(card: int) -> int:
    return JOKER_BIT if card == JOKER_INDEX else FIRST_RANK << card % RANK_COUNT


def ranks_of(cards: int) -> int:
    """As a mask within the first suit."""
    return (cards | cards >> RANK_COUNT | cards >> 2 * RANK_COUNT | cards >> 3 * RANK_COUNT) & FIRST_SUIT


def suit_to_follow(top: int, call: int) -> int:
    return top // RANK_COUNT if call == NO_CALL else call


def fitting(top: int, call: int, wild: int) -> int:
    if call != NO_CALL:
        return suit_mask(call) | wild | JOKER_BIT
    if top == JOKER_INDEX:
        return EVERY_CARD
    return suit_mask(top // RANK_COUNT) | rank_mask(top) | wild | JOKER_BIT


def face_value(card: int) -> int:
    return min(card % RANK_COUNT + 1, TEN)


def face_values(cards: int) -> int:
    return (
        (cards & _ONES).bit_count()
        + 2 * (cards & _TWOS).bit_count()
        + 4 * (cards & _FOURS).bit_count()
        + 8 * (cards & _EIGHTS).bit_count()
    )


def count(once: int, twice: int, wanted: int) -> int:
    return (once & wanted).bit_count() + (twice & wanted).bit_count()

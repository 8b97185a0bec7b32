"""Cards, their points and their text notation."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from random import Random


class Suit(IntEnum):
    CLUBS = 0
    DIAMONDS = 1
    HEARTS = 2
    SPADES = 3

    @property
    def symbol(self) -> str:
        return "♣♦♥♠"[self]

    @property
    def letter(self) -> str:
        return "CDHS"[self]


SUITS = tuple(Suit)
ACE, TWO, EIGHT, TEN, JACK, QUEEN, KING = 1, 2, 8, 10, 11, 12, 13
RANK_NAMES = dict(enumerate(["A", *map(str, range(2, 11)), "J", "Q", "K"], start=ACE))


@dataclass(frozen=True, slots=True, eq=False)
class Card:
    """One of the 52 cards in PACK. No others are made, so identity is equality and hashing is free."""

    rank: int
    suit: Suit
    points: int
    index: int
    label: str
    code: str

    def __repr__(self) -> str:
        return self.label

    def __reduce__(self) -> tuple[Callable[[str], "Card"], tuple[str]]:
        return parse_card, (self.code,)


Cards = tuple[Card, ...]
Shuffler = Callable[[Sequence[Card]], Cards]

PACK: Cards = tuple(
    Card(
        rank,
        suit,
        points=50 if rank == EIGHT else min(rank, TEN),
        index=suit * len(RANK_NAMES) + rank - ACE,
        label=name + suit.symbol,
        code=name + suit.letter,
    )
    for suit in SUITS
    for rank, name in RANK_NAMES.items()
)
_BY_CODE = {card.code: card for card in PACK}


def parse_card(code: str) -> Card:
    """Read one card, such as ``10H`` or ``QS``."""
    try:
        return _BY_CODE[code]
    except KeyError:
        raise ValueError(f"{code!r} is not a card") from None


def parse_cards(codes: str) -> Cards:
    return tuple(map(parse_card, codes.split()))


def card_codes(cards: Iterable[Card]) -> str:
    return " ".join([card.code for card in cards])


def points(cards: Iterable[Card]) -> int:
    return sum([card.points for card in cards])


def in_order(cards: Iterable[Card]) -> list[Card]:
    """Sort by suit, then rank, with the eights last because they belong to no suit in play."""
    return sorted(cards, key=lambda card: (card.rank == EIGHT, card.index))


def shuffler(chance: Random) -> Shuffler:
    def shuffle(cards: Sequence[Card]) -> Cards:
        return tuple(chance.sample(cards, len(cards)))

    return shuffle

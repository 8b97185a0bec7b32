"""Cards and their text notation."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from random import Random


class Suit(IntEnum):
    CLUBS = 0
    DIAMONDS = 1
    HEARTS = 2
    SPADES = 3
    # The joker's.
    NONE = 4

    @property
    def symbol(self) -> str:
        return "♣♦♥♠"[self]

    @property
    def letter(self) -> str:
        return "CDHS"[self]


SUITS = tuple(Suit)[: Suit.NONE]
ACE, SEVEN, TEN, JACK, QUEEN, KING = 1, 7, 10, 11, 12, 13
RANK_NAMES = dict(enumerate(["A", *map(str, range(2, 11)), "J", "Q", "K"], start=ACE))


@dataclass(frozen=True, slots=True, eq=False)
class Card:
    """One of CARDS. No others are made, so identity is equality and hashing is free."""

    rank: int
    suit: Suit
    # Its face value. `Roles.points` has what it is worth under a table's rules.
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
        points=min(rank, TEN),
        index=suit * len(RANK_NAMES) + rank - ACE,
        label=name + suit.symbol,
        code=name + suit.letter,
    )
    for suit in SUITS
    for rank, name in RANK_NAMES.items()
)
JOKER = Card(rank=0, suit=Suit.NONE, points=50, index=len(PACK), label="Joker", code="JK")
CARDS = (*PACK, JOKER)
_BY_CODE = {card.code: card for card in CARDS}


def parse_card(code: str) -> Card:
    """Read one card, such as ``10H``, ``QS`` or ``JK``, the joker."""
    try:
        return _BY_CODE[code]
    except KeyError:
        raise ValueError(f"{code!r} is not a card") from None


def parse_cards(codes: str) -> Cards:
    return tuple(map(parse_card, codes.split()))


def card_codes(cards: Iterable[Card]) -> str:
    return " ".join([card.code for card in cards])


def shuffler(chance: Random) -> Shuffler:
    def shuffle(cards: Sequence[Card]) -> Cards:
        return tuple(chance.sample(cards, len(cards)))

    return shuffle

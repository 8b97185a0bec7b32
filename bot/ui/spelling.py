"""How a card or a suit is written, in messages, labels and menus alike."""

from collections.abc import Collection

from engine.cards import JOKER, PACK, RANK_NAMES, SUITS, Card, Suit
from engine.groups import MEMBERS, RANKS

# As emoji, ♣ and ♠ are black on a dark theme. Marked as text, they take the colour of the words around them.
_SUITS = {suit: suit.symbol + "\ufe0e" * (suit in (Suit.CLUBS, Suit.SPADES)) for suit in SUITS}
_SPELLINGS = {card: card.label[:-1] + _SUITS[card.suit] for card in PACK} | {JOKER: JOKER.label}


def symbol(suit: Suit) -> str:
    return _SUITS[suit]


def spelt(*cards: Card) -> str:
    return " ".join([_SPELLINGS[card] for card in cards])


def rank_of(card: Card) -> str:
    return RANK_NAMES.get(card.rank, card.label)


def kinds(cards: Collection[Card]) -> str:
    """Part of the pack in short, as inline code: a rank stands for all four of its cards."""
    names: list[str] = []
    for group in RANKS:
        held = [card for card in MEMBERS[group] if card in cards]
        names += [group] if len(held) == len(SUITS) else map(spelt, held)
    return f"`{', '.join(names + [JOKER.label] * (JOKER in cards))}`"


def card_text(*cards: Card, call: Suit | None = None) -> str:
    """As inline code, in which Discord puts no emoji of its own."""
    return f"`{spelt(*cards)}`" if call is None else f"`{spelt(*cards)}→{symbol(call)}`"

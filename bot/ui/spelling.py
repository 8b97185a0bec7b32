"""How a card or a suit is written, in messages, labels and menus alike."""

from engine.cards import PACK, SUITS, Card, Suit

# As emoji, ♣ and ♠ are black on a dark theme. Marked as text, they take the colour of the words around them.
_SUITS = {suit: suit.symbol + "\ufe0e" * (suit in (Suit.CLUBS, Suit.SPADES)) for suit in SUITS}
_SPELLINGS = {card: card.label[:-1] + _SUITS[card.suit] for card in PACK}


def symbol(suit: Suit) -> str:
    return _SUITS[suit]


def spelt(*cards: Card) -> str:
    return " ".join([_SPELLINGS[card] for card in cards])


def card_text(*cards: Card, call: Suit | None = None) -> str:
    """As inline code, in which Discord puts no emoji of its own."""
    return f"`{spelt(*cards)}`" if call is None else f"`{spelt(*cards)}→{symbol(call)}`"

"""How one reader is shown things: their language, and the card pictures if there are any."""

from collections.abc import Iterable, Mapping

from discord import PartialEmoji
from msgspec import Struct

from bot.i18n import Language, mark
from bot.model.table import Presence, Table
from bot.ui.names import safe
from engine.cards import PACK, Card, Suit

AI_NAMES = ("Pip", "Bolt", "Cog", "Dot", "Echo", "Gizmo", "Nova", "Zip")
_SUIT_NAMES = (mark("clubs"), mark("diamonds"), mark("hearts"), mark("spades"))
_AS_TEXT = {card: card.label + "\ufe0e" * (card.suit in (Suit.CLUBS, Suit.SPADES)) for card in PACK}


class Formatter(Struct, frozen=True):
    say: Language
    # Uploaded pictures by card code, suit letter or BACK. Text alone always tells the whole story.
    art: Mapping[str, PartialEmoji]

    def card(self, card: Card) -> str:
        return self.pictured(card.code, card_text(card))

    def pictured(self, key: str, text: str) -> str:
        found = self.art.get(key)
        return text if found is None else f"{found} {text}"

    def suit(self, suit: Suit) -> str:
        return f"{suit.symbol} {self.suit_name(suit)}"

    def suit_name(self, suit: Suit) -> str:
        return self.say(_SUIT_NAMES[suit])

    def cards_count(self, count: int) -> str:
        return self.say.plural("{count} card", "{count} cards", count)

    def points(self, count: int) -> str:
        return self.say.plural("{count} point", "{count} points", count)

    def name(self, table: Table, number: int) -> str:
        seat = table.seats[number]
        if seat.presence is Presence.AI:
            return f"{AI_NAMES[number]} 🤖"
        return safe(seat.name) if seat.name else self.say("Seat {number}", number=number + 1)

    def names(self, table: Table, numbers: Iterable[int]) -> str:
        return self.say.listing([self.name(table, number) for number in numbers])


def card_text(*cards: Card) -> str:
    """Cards as inline code, with ♣ and ♠ marked as text. As emoji they vanish on a dark theme."""
    return f"`{' '.join([_AS_TEXT[card] for card in cards])}`"

"""How one reader is shown things: their language, and the card pictures if there are any."""

from collections.abc import Iterable, Mapping

from discord import PartialEmoji
from msgspec import Struct

from bot.i18n import Language, mark
from bot.model.player import Exit
from bot.model.table import Table
from bot.ui.names import AI_NAMES, LONGEST_NAME, SHORT_NAME, escaped, told_apart
from bot.ui.spelling import card_text, symbol
from engine.cards import Card, Suit
from engine.rules import PRACTICE_DEAL
from engine.view import PublicView

_SUIT_NAMES = (mark("clubs"), mark("diamonds"), mark("hearts"), mark("spades"))


class Formatter(Struct, frozen=True):
    say: Language
    # Uploaded pictures by card code, suit letter or BACK. Text alone always tells the whole story.
    art: Mapping[str, PartialEmoji]
    longest_name: int = LONGEST_NAME

    def with_short_names(self, longest: int = SHORT_NAME) -> "Formatter":
        return Formatter(self.say, self.art, longest)

    def card(self, card: Card) -> str:
        return self.pictured(card.code, card_text(card))

    def pictured(self, key: str, text: str) -> str:
        found = self.art.get(key)
        return text if found is None else f"{found}\N{NO-BREAK SPACE}{text}"

    def suit(self, suit: Suit) -> str:
        return f"{symbol(suit)} {self.suit_name(suit)}"

    def suit_name(self, suit: Suit) -> str:
        return self.say(_SUIT_NAMES[suit])

    def cards_count(self, count: int) -> str:
        return self.say.plural("{count} card", "{count} cards", count)

    def points(self, count: int) -> str:
        return self.say.plural("{count} point", "{count} points", count)

    def score(self, public: PublicView, seat: int) -> str | None:
        """Short, for a list of seats. Countdown has a number in place of points."""
        if start := public.terms.rules.countdown:
            return self.say("on {number}", number=start - public.scores[seat]).replace(
                " ", "\N{NO-BREAK SPACE}"
            )
        return self.say("{count} pts", count=public.scores[seat]) if public.gains else None

    def label(self, table: Table, seat: int) -> str:
        """A seat's person, for a menu or a button."""
        names = tuple([player.person.name if player and player.person else "" for player in table.seats])
        return told_apart(names, self.longest_name)[seat] or self.say("Seat {number}", number=seat + 1)

    def person(self, table: Table, seat: int) -> str:
        return escaped(self.label(table, seat))

    def name(self, table: Table, seat: int) -> str:
        """Whose seat it is now."""
        player = table.seats[seat]
        if player is None or not player.dealt_in:
            return ai_name(seat)
        return self._stand_in(table, seat) if player.exit is Exit.REMOVED else self.person(table, seat)

    def name_in_deal(self, table: Table, seat: int, deal: int) -> str:
        """Who really had the seat in a finished deal."""
        player = table.seats[seat]
        if deal == PRACTICE_DEAL:
            return self.name(table, seat)
        if player is None or not player.dealt_in or deal < player.first_deal:
            return ai_name(seat)
        return self.person(table, seat) if player.sat_through(deal) else self._stand_in(table, seat)

    def _stand_in(self, table: Table, seat: int) -> str:
        return self.say("🤖 for {name}", name=self.person(table, seat))

    def people(self, table: Table, seats: Iterable[int]) -> str:
        return self.say.listing([self.person(table, seat) for seat in seats])


def ai_name(seat: int) -> str:
    return f"{AI_NAMES[seat]} 🤖"

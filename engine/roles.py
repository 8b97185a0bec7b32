"""What each card does and is worth under one rule set. Everything that needs to know asks here."""

from collections.abc import Iterable, Mapping

from engine.cards import CARDS, JOKER, SUITS, Card, Suit
from engine.effects import Effect

WILD_POINTS = 50
JOKER_EFFECT = Effect.DRAW_5


class Roles:
    def __init__(self, effects: Mapping[Card, Effect], *, stacking: bool) -> None:
        """`effects` has every card of the pack in use."""
        self.effect = effects
        self.wild = self._doing(Effect.WILD)
        # Cards that change the order of play, or what is owed.
        self.powerful = frozenset(effects) - self.wild - self._doing(Effect.NOTHING)
        self.drawing = frozenset(card for card, effect in effects.items() if effect.draws)
        self.cancelling = self._doing(Effect.CANCEL)
        # What can be played by a seat that owes a draw.
        self.answers = self.cancelling | self.drawing if stacking else self.cancelling
        self.points = {card: WILD_POINTS if card in self.wild else card.points for card in effects}
        always = self.wild | {JOKER}
        self._called = {suit: always | {card for card in effects if card.suit is suit} for suit in SUITS}
        self._on = {
            top: self._called[top.suit] | {card for card in effects if card.rank == top.rank}
            for top in effects
            if top is not JOKER
        } | {JOKER: frozenset(CARDS)}

    def _doing(self, wanted: Effect) -> frozenset[Card]:
        return frozenset(card for card, effect in self.effect.items() if effect is wanted)

    def fitting(self, top: Card, called: Suit | None = None) -> frozenset[Card]:
        """Every card that fits on this top card, while no draw is owed."""
        return self._on[top] if called is None else self._called[called]

    def worth(self, cards: Iterable[Card]) -> int:
        return sum(map(self.points.__getitem__, cards))

    def in_order(self, cards: Iterable[Card]) -> list[Card]:
        """Sort by suit, then rank, with the wild cards last because they belong to no suit in play."""
        return sorted(cards, key=lambda card: (card in self.wild, card.index))

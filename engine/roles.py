"""What each card does and is worth under one rule set. Everything that needs to know asks here."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache

from engine.cards import JOKER, SUITS, Card, Suit
from engine.effects import Effect

WILD_POINTS = 50
JOKER_EFFECT = Effect.DRAW_5


@lru_cache(maxsize=32)
def _fits(pack: frozenset[Card], wild: frozenset[Card]) -> dict[Card | Suit, frozenset[Card]]:
    """By top card and by called suit. It is most of a rule set's memory, and many sets can share one."""

    def matching(suit: Suit, rank: int | None) -> frozenset[Card]:
        return frozenset(
            [card for card in pack if card in wild or card is JOKER or card.suit is suit or card.rank == rank]
        )

    called: dict[Card | Suit, frozenset[Card]] = {suit: matching(suit, None) for suit in SUITS}
    return called | {top: pack if top is JOKER else matching(top.suit, top.rank) for top in pack}


class Roles:
    def __init__(self, effects: Mapping[Card, Effect], *, stacking: bool) -> None:
        """`effects` has every card of the pack in use."""
        self.effect = effects
        self.wild = self._doing(lambda effect: effect is Effect.WILD)
        # Cards that change the order of play, or what is owed.
        self.powerful = self._doing(lambda effect: effect not in (Effect.NOTHING, Effect.WILD))
        self.drawing = self._doing(lambda effect: effect.draws)
        self.skipping = self._doing(lambda effect: effect.power.skips)
        self.reversing = self._doing(lambda effect: effect.power.reverses)
        self.playing_again = self._doing(lambda effect: effect.power.again)
        self.cancelling = self._doing(lambda effect: effect.power.cancels)
        # What can be played by a seat that owes a draw.
        self.answers = self.cancelling | self.drawing if stacking else self.cancelling
        self.points = {card: WILD_POINTS if card in self.wild else card.points for card in effects}
        self._fits = _fits(frozenset(effects), self.wild)

    def _doing(self, wanted: Callable[[Effect], int]) -> frozenset[Card]:
        return frozenset(card for card, effect in self.effect.items() if wanted(effect))

    def fitting(self, top: Card, called: Suit | None = None) -> frozenset[Card]:
        """Every card that fits on this top card, while no draw is owed."""
        return self._fits[top if called is None else called]

    def worth(self, cards: Iterable[Card]) -> int:
        return sum(map(self.points.__getitem__, cards))

    def in_order(self, cards: Iterable[Card]) -> list[Card]:
        """Sort by suit, then rank, with the wild cards last because they belong to no suit in play."""
        return sorted(cards, key=lambda card: (card in self.wild, card.index))

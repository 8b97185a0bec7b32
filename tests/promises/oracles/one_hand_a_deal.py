"""7. A hand is shown only to its own player, nobody holds two in one deal, and no screen names a hidden card."""

import re

from engine.cards import PACK
from engine.events import Played, Turned
from tests.promises.oracles.oracle import Oracle

_CARDS = {card.label: card for card in PACK}
_CARD = re.compile(r"(?:10|[2-9JQKA])[♣♦♥♠]")


class OneHandADeal(Oracle):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        self._seats_seen = {}
        self._previous = {}

    def on_change(self, change):
        self._previous[change.after.id] = change.before

    def on_write(self, write):
        table, viewer, words = write.seen.table, write.message.viewer, write.seen.words
        if table is None or table.match is None or table.match.deal.outcome is not None:
            return
        named = {_CARDS[label] for label in _CARD.findall(words)}
        if hidden := self._hidden(named, table, viewer):
            # A screen is drawn just before it is sent, and another commit may come between.
            previous = self._previous[table.id]
            stale = previous and previous.match and not self._hidden(named, previous, viewer)
            self.require(stale, "a hidden card is named", table, viewer, hidden, words)
        if (
            "Top card" in words
            and write.seen.controls[-1].action in ("hand", "cancel")
            and viewer is not None
        ):
            deal = self.ledger[table].origin, table.match.deal_number, viewer
            seat = table.seats.get(viewer)
            self.require(self._seats_seen.setdefault(deal, seat) == seat, "a second hand", table, viewer)

    def _hidden(self, named, table, viewer):
        deal = table.match.deal
        if deal.outcome is not None:
            return set()
        named = named.difference(deal.discard)
        if viewer in table.seats and table.presence[viewer] not in ("Asking", "Joining"):
            named = named.difference(deal.hands[table.seats[viewer]])
        # Cards that were once face up have been shuffled back.
        for event in deal.history if named else ():
            if isinstance(event, Played):
                named.discard(event.card)
            elif isinstance(event, Turned):
                named.difference_update((event.card, *event.eights))
        return named

"""7. A hand is shown only to its own player, nobody holds two in one deal, and no screen names a hidden card.

Nor is a person left with a hand that wrongly says "Your turn", while the bot could still edit or delete it.
"""

import re
from collections import Counter, defaultdict

from engine.cards import JOKER, PACK
from engine.events import Played, Turned
from tests.promises.ledger import MINUTE
from tests.promises.oracles.oracle import Oracle

_CARDS = {card.label: card for card in (*PACK, JOKER)}
_CARD = re.compile(r"(?:10|[2-9JQKA])[♣♦♥♠]|Joker\b")
# A legend or a lesson names the cards of the pack that do something. Only these are not named by their rank.
_ABOUT_THE_PACK = re.compile(r"`[^`\n]+` (?:\+\d|wild|skip|reverse|again|cancel)\b|💡 `[^`\n]+`")
_SINGLED_OUT = re.compile(r"[JQ][♣♦♥♠]|Joker")
_MOMENT = re.compile(r"(deal ?|on )(\d*) · your turn \d+\n.*\nYour hand: (.*)")
# The bot gives a token up a little before Discord does.
TOKEN_IN_USE = 14 * MINUTE
SECONDS_TO_REDRAW = 1


class OneHandADeal(Oracle):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        self._seats_seen = {}
        self._previous, self._changed_at = {}, {}
        # By message, the write that last made it say "Your turn".
        self._on_turn = {}
        # By deal and person, each hand that they made a move from.
        self._moved_from = defaultdict(list)

    def on_change(self, change):
        self._previous[change.after.id] = change.before
        self._changed_at[change.after.id] = change.at
        if change.by("move", "call") and change.before.on_turn == change.request.person:
            match = change.before.match
            deal = self.ledger[change.after].origin, match.deal_number, change.request.person
            self._moved_from[deal].append(Counter(card.label for card in match.deal.hands[match.deal.turn]))

    def on_write(self, write):
        table, viewer, words = write.seen.table, write.message.viewer, write.seen.words
        self._on_turn.pop(write.message.id, None)
        if write.seen.is_hand and words.startswith("## Your turn"):
            self._on_turn[write.message.id] = write
        if table is None or table.match is None or table.match.deal.outcome is not None:
            return
        words = _ABOUT_THE_PACK.sub(lambda found: _SINGLED_OUT.sub("", found[0]), words)
        named = {_CARDS[label] for label in _CARD.findall(words)}
        if hidden := self._hidden(named, table, viewer):
            # A screen is drawn just before it is sent, and another commit may come between.
            previous = self._previous[table.id]
            stale = previous and previous.match and not self._hidden(named, previous, viewer)
            self.require(stale, "a hidden card is named", table, viewer, hidden, words)
        if write.seen.is_hand:
            deal = self.ledger[table].origin, table.match.deal_number, viewer
            seat = table.seats.get(viewer)
            self.require(self._seats_seen.setdefault(deal, seat) == seat, "a second hand", table, viewer)

    def on_downtime(self, downtime):
        # Tokens are kept in memory alone.
        self._on_turn.clear()

    def after_step(self, step):
        for request in step.requests:
            if request.action == "details":
                self._check_details(request)
            elif request.action == "review":
                self._check_review(request)
        self._on_turn = {
            message_id: write
            for message_id, write in self._on_turn.items()
            if message_id in self.world.discord.messages and step.ended - write.token.made_at < TOKEN_IN_USE
        }
        held = set()
        for write in self._on_turn.values():
            table, viewer = self.world.tables[write.seen.table_id], write.message.viewer
            self.require((table.id, viewer) not in held, 'two hands say "Your turn"', table, viewer)
            held.add((table.id, viewer))
            if step.ended - self._changed_at[table.id] > SECONDS_TO_REDRAW:
                current = table.on_turn == viewer and table.turn == write.seen.table.turn
                self.require(current, 'a stale hand says "Your turn"', table, viewer)

    def _check_details(self, request):
        """They have no button to name their table, and show just what was left when their own deal ended."""
        history = self.ledger.histories[request.control.table_id]
        deal, match = int(request.control.arguments[0]), history.table.match
        if deal not in history.left_over and match is not None and deal < match.deal_number:
            # The commit that ended it also dealt the next, so its last cards were never seen from here.
            return
        hands = history.left_over.get(deal, ())
        named, due = (
            Counter(_CARD.findall(request.told)),
            Counter(card.label for hand in hands for card in hand),
        )
        self.require(not named or named == due, "Details show other cards", request, named - due, due - named)

    def _check_review(self, request):
        """It shows only the reader's own moves, in deals that are over."""
        history, moments = self.ledger.histories[request.control.table_id], _MOMENT.findall(request.told)
        self.require(len(moments) == request.told.count("Your hand:"), "a moment names no deal", request)
        for part, number, hand in moments:
            # Countdown is one deal, which goes by the reader's number.
            deal, match = 1 if part == "on " else int(number or 0), history.table.match
            over = deal < match.deal_number or match.deal.outcome is not None
            self.require(over, "a review of an unfinished deal", request, deal)
            own = Counter(_CARD.findall(hand)) in self._moved_from[history.origin, deal, request.person]
            self.require(own, "a review of another's move", request, deal, hand)

    def _hidden(self, named, table, viewer):
        deal = table.match.deal
        if deal.outcome is not None:
            return set()
        # Others see a turn only when it has ended.
        if viewer is not None and viewer == table.at(deal.turn):
            named = named.difference(deal.run)
        if viewer in table.seats and table.presence[viewer] not in ("Asking", "Joining"):
            named = named.difference(deal.hands[table.seats[viewer]])
        # Whatever was once face up, though it may have been shuffled back.
        for event in deal.history if named else ():
            if isinstance(event, Played):
                named.discard(event.card)
            elif isinstance(event, Turned):
                named.difference_update((event.card, *event.set_aside))
        return named

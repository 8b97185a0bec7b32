"""The whole truth about a position, worked out with the real engine and the oracle and none of the coach's code."""

from collections import Counter
from functools import cached_property
from itertools import islice
from math import inf

from msgspec import json
from msgspec.structs import replace

from engine.cards import JOKER, card_codes
from engine.events import CountedDown, Penalised, Skipped
from engine.legality import legal_moves
from engine.match import apply
from engine.moves import DRAW
from engine.rules import PRACTICE_DEAL
from engine.view import seat_view
from tests.engine import oracle


def suit_to_follow(deal):
    """None on a joker."""
    top = deal.discard[-1]
    return None if top is JOKER else top.suit if deal.called is None else deal.called


def without(cards, taken):
    return list((Counter(cards) - Counter(taken)).elements())


class Position:
    """A match with a seat on turn. `log` has each earlier move of the deal, with the deal before it."""

    def __init__(self, match, log=()):
        self.match, self.deal, self.log = match, match.deal, tuple(log)
        self.seat, self.rules = self.deal.turn, self.deal.rules
        self.view = seat_view(match, self.seat)
        self.hand, self.legal = self.deal.hands[self.seat], legal_moves(self.deal)
        self.others = {seat: hand for seat, hand in enumerate(self.deal.hands) if seat != self.seat}
        self.unseen = sum(self.others.values(), self.deal.stock)
        self.fitting = [card for card in self.hand if oracle.fits(self.deal, card)]

    def __str__(self):
        deal, terms = self.deal, self.match.terms
        return (
            f"rules {json.encode(self.rules).decode()}, target {terms.target}, deals {terms.deals}, "
            f"deal {self.match.deal_number}: seat {self.seat} holds {card_codes(self.hand)} on "
            f"{deal.discard[-1].code}, called {deal.called!r}, owed {deal.owed}, "
            f"drawn {deal.drawn}, run {deal.run}, hands {[len(hand) for hand in deal.hands]}, "
            f"stock {len(deal.stock)}, direction {deal.direction}, numbers {deal.numbers}"
        )

    @property
    def points_count(self):
        terms = self.match.terms
        return self.match.deal_number != PRACTICE_DEAL and (terms.target is not None or terms.deals > 1)

    def effect(self, card):
        return oracle.effect(self.deal, self.seat, card)

    def is_wild(self, card):
        return self.effect(card) == "wild"

    def has_power(self, card):
        return self.effect(card) not in ("wild", "nothing")

    def plain(self, cards):
        return [card for card in cards if not self.is_wild(card)]

    @property
    def _stock_is_known(self):
        """Whether every card of it was seen to go in, when the discard was last shuffled."""
        deals = [before for before, _ in self.log] + [self.deal]
        for (before, move), after in reversed(list(zip(self.log, deals[1:], strict=True))):
            laid = len(before.discard) + (move.card is not None) - len(after.discard)
            if laid:
                return laid == len(self.deal.stock)
        return False

    def reshuffled(self, chance):
        """The match with the unseen cards dealt afresh."""
        piles = (
            (self.unseen[len(self.deal.stock) :], self.deal.stock) if self._stock_is_known else (self.unseen,)
        )
        cards = iter([card for pile in piles for card in chance.sample(pile, len(pile))])
        hands = tuple(
            hand if seat == self.seat else tuple(islice(cards, len(hand)))
            for seat, hand in enumerate(self.deal.hands)
        )
        return replace(self.match, deal=replace(self.deal, hands=hands, stock=tuple(cards)))

    def turns_of(self, seat):
        """The seat's turns with its present hand, the latest first: the deal as each began, and its moves."""
        turns = []
        for before, move in self.log:
            if before.turn == seat and before.numbers[seat : seat + 1] == self.deal.numbers[seat : seat + 1]:
                if before.began is None or not turns:
                    turns.append((before, []))
                turns[-1][1].append(move)
        return turns[::-1]

    def last_facing(self, seat, suit):
        """How many turns ago the seat last faced the suit, and its moves. A draw owed is no test of a suit."""
        turns = enumerate(self.turns_of(seat))
        facing = (
            (ago, moves) for ago, (began, moves) in turns if suit_to_follow(began) is suit and not began.owed
        )
        return next(facing, (inf, []))


class Line:
    """The position once the seat has made these moves. Nobody knows what a draw brings, so it ends the turn."""

    def __init__(self, at, moves):
        self.at, self.moves, self.events, self.match = at, tuple(moves), (), at.match
        for move in self.moves:
            self.match, events = apply(self.match, move, tuple)
            self.events += events
        self.deal = self.match.deal
        if self.moves[0] is DRAW:
            following = (at.seat + at.deal.direction) % len(at.deal.hands)
            self.deal = replace(at.deal, turn=following, owed=0, drawn=0, began=None)
        self.played = [move.card for move in self.moves if move.card is not None]
        self.kept = without(at.hand, self.played)
        self.plain = at.plain(self.kept)
        self.next_to_play, self.top = self.deal.turn, self.deal.discard[-1]
        # A seat that must draw until it can play leaves no telling what.
        self.is_known = not (self.moves[0] is DRAW and at.rules.must_play and not at.deal.owed)
        self.suit = suit_to_follow(self.deal) if self.is_known else None
        self.skipped = [event.seat for event in self.events if isinstance(event, Skipped)]
        self.counts_down = any(isinstance(event, CountedDown) for event in self.events)

    def held(self, suit):
        return [card for card in self.plain if card.suit is suit]

    @property
    def suits_held(self):
        return {card.suit for card in self.plain if card is not JOKER}

    @property
    def points_shed(self):
        return sum(oracle.worth(self.at.deal, card) for card in self.played)

    @cached_property
    def followers(self):
        """The unseen cards that the next to play could play."""
        return [card for card in self.at.unseen if oracle.fits(self.deal, card)]

    def draws_for(self, seat):
        """What the seat owes, or has been made to take."""
        if self.deal.owed and self.deal.turn == seat:
            return self.deal.owed
        return sum(
            event.count for event in self.events if isinstance(event, Penalised) and event.seat == seat
        )

    def fits_on(self, card, top):
        """Whether the seat could play the card on that one."""
        return oracle.fits(replace(self.at.deal, discard=(top,), called=None, owed=0, run=()), card)

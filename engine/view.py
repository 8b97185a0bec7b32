"""What can be seen of a match. Players, hints and screens get these and never the match itself."""

from collections import Counter
from functools import cache
from itertools import chain, repeat

from msgspec import Struct

from engine.cards import JOKER, SUITS, Card, Cards, Suit
from engine.deal import Deal
from engine.events import Events
from engine.legality import legal_moves
from engine.match import Match
from engine.moves import Move
from engine.roles import Roles
from engine.rules import PRACTICE_DEAL, Terms
from engine.scoring import Outcome
from engine.shouts import open_shouts


class PublicView(Struct, frozen=True):
    """What a spectator knows. A turn in progress shows as it began, so a pause within it tells nothing."""

    terms: Terms
    deal_number: int
    dealer: int
    scores: tuple[int, ...]
    gains: tuple[tuple[int, ...], ...]
    winners: tuple[int, ...] | None
    hand_sizes: tuple[int, ...]
    stock_size: int
    discard: Cards
    called: Suit | None
    turn: int
    direction: int
    owed: int
    idle_passes: int
    turn_count: int
    history: Events
    outcome: Outcome | None
    last_calls: tuple[int, ...]
    exposed: tuple[int, ...]
    numbers: tuple[int, ...]

    def roles(self, seat: int) -> Roles:
        return self.terms.rules.roles_for(self.numbers, seat)

    def seats_after(self, seat: int) -> list[int]:
        """The others, in the order of play."""
        count = len(self.hand_sizes)
        return [(seat + step * self.direction) % count for step in range(1, count)]

    @property
    def last_number(self) -> int:
        """In Countdown, the number at which going out wins."""
        return self.terms.rules.countdown if self.deal_number == PRACTICE_DEAL else 1

    @property
    def top(self) -> Card:
        return self.discard[-1]

    @property
    def next_seat(self) -> int:
        return (self.turn + self.direction) % len(self.hand_sizes)


class SeatView(Struct, frozen=True):
    """What one seat knows. On its own turn, `public` includes what it has done in that turn."""

    public: PublicView
    seat: int
    hand: Cards
    # How many cards were drawn this turn. Until one is played, they are at the end of the hand.
    drawn: int
    # Empty unless it is this seat's turn.
    legal: tuple[Move, ...]
    roles: Roles
    # The cards it has played in a turn that is still open.
    run: Cards = ()
    # The moves that it can make whoever is on turn.
    shouts: tuple[Move, ...] = ()

    def unseen(self) -> list[Card]:
        """The cards in the other hands and the stock, in the pack's order."""
        terms = self.public.terms
        copies = _copies(terms.rules.pack, terms.rules.packs(terms.seats)).copy()
        for card in self.hand + self.public.discard:
            copies[card] -= 1
        return list(chain.from_iterable(map(repeat, copies, copies.values())))


@cache
def _copies(pack: Cards, packs: int) -> dict[Card, int]:
    return dict(Counter(pack * packs))


def public_view(match: Match) -> PublicView:
    return _seen(match, match.deal.began or match.deal)


def seat_view(match: Match, seat: int) -> SeatView:
    deal = match.deal
    on_turn = seat == deal.turn
    seen = deal if on_turn else deal.began or deal
    legal = legal_moves(deal) if on_turn else ()
    hand, shouts = deal.hands[seat], open_shouts(seen, seat)
    return SeatView(_seen(match, seen), seat, hand, seen.drawn, legal, deal.roles(seat), seen.run, shouts)


def _seen(match: Match, deal: Deal) -> PublicView:
    return PublicView(
        match.terms,
        match.deal_number,
        match.dealer,
        match.scores,
        match.gains,
        match.winners,
        tuple(map(len, deal.hands)),
        len(deal.stock),
        deal.discard,
        deal.called,
        deal.turn,
        deal.direction,
        deal.owed,
        deal.idle_passes,
        deal.turn_count,
        deal.history,
        deal.outcome,
        deal.last_calls,
        deal.exposed,
        deal.numbers,
    )


def playable_cards(view: SeatView) -> list[Card]:
    return list(dict.fromkeys(move.card for move in view.legal if move.card is not None))


def suit_lengths(view: SeatView) -> dict[Suit, int]:
    """How many cards of each suit the seat holds. Wild cards and jokers count for none."""
    lengths, wild = dict.fromkeys(SUITS, 0), view.roles.wild
    for card in view.hand:
        if card not in wild and card is not JOKER:
            lengths[card.suit] += 1
    return lengths

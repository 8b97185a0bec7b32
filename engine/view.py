"""What can be seen of a match. Players, hints and screens get these and never the match itself."""

from msgspec import Struct

from engine.cards import Card, Cards, Suit
from engine.deal import Deal, legal_moves
from engine.events import Events
from engine.match import Match
from engine.moves import Move
from engine.rules import Terms
from engine.scoring import Outcome


class PublicView(Struct, frozen=True):
    """What a spectator knows. A turn in progress shows as it began, so a pause after a draw tells nothing."""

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

    @property
    def top(self) -> Card:
        return self.discard[-1]

    @property
    def suit_to_follow(self) -> Suit:
        return self.top.suit if self.called is None else self.called

    @property
    def next_seat(self) -> int:
        return (self.turn + self.direction) % len(self.hand_sizes)


class SeatView(Struct, frozen=True):
    """What one seat knows. On its own turn, `public` includes the cards it has just drawn."""

    public: PublicView
    seat: int
    hand: Cards
    # How many cards at the end of the hand were drawn this turn.
    drawn: int
    # Empty unless it is this seat's turn.
    legal: tuple[Move, ...]


def public_view(match: Match) -> PublicView:
    return _seen(match, match.deal.before_drawing or match.deal)


def seat_view(match: Match, seat: int) -> SeatView:
    deal = match.deal
    if seat == deal.turn:
        return SeatView(_seen(match, deal), seat, deal.hands[seat], deal.drawn, legal_moves(deal))
    return SeatView(public_view(match), seat, deal.hands[seat], 0, ())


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
    )

"""Where a move leaves things once the turn is over, as far as the seat can tell beforehand."""

from collections.abc import Callable
from itertools import islice

from msgspec import Struct

from engine.cards import Card, Cards, Suit
from engine.deal import Deal
from engine.events import Penalised, Skipped
from engine.match import Match, apply
from engine.moves import DRAW, Move
from engine.view import SeatView, seat_view


class TurnEnd(Struct, frozen=True):
    # The move, and in a run those that follow it.
    line: tuple[Move, ...]
    played: Cards
    kept: Cards
    # None after a draw that must lead on to a card.
    top: Card | None
    called: Suit | None
    # The seat that plays next, which can be the same one.
    facing: int
    # The seat that owes or has paid a draw, and for how many cards.
    victim: int | None = None
    draws: int = 0
    skipped: tuple[int, ...] = ()

    @property
    def suit(self) -> Suit | None:
        """The suit to follow, if there is one."""
        if self.top is None or self.top.suit is Suit.NONE:
            return None
        return self.top.suit if self.called is None else self.called


def turn_end(view: SeatView, move: Move, go_on: Callable[[SeatView], Move]) -> TurnEnd:
    """`go_on` finishes a run. A draw is taken to end the turn."""
    public = view.public
    if move is DRAW:
        top = None if public.terms.rules.must_play and not public.owed else public.top
        return TurnEnd((move,), (), view.hand, top, public.called, public.next_seat)
    match, events = apply(_imagined(view), move, tuple)
    line, kept = [move], list(view.hand)
    while match.deal.run:
        line.append(go_on(seat_view(match, view.seat)))
        match, events = apply(match, line[-1], tuple)
    deal, played = match.deal, tuple(each.card for each in line if each.card is not None)
    for card in played:
        kept.remove(card)
    owing = (deal.turn if deal.owed else None, deal.owed)
    victim, draws = next(((each.seat, each.count) for each in events if isinstance(each, Penalised)), owing)
    skipped = tuple(event.seat for event in events if isinstance(event, Skipped))
    return TurnEnd(
        tuple(line), played, tuple(kept), deal.discard[-1], deal.called, deal.turn, victim, draws, skipped
    )


def _imagined(view: SeatView) -> Match:
    """The unseen cards lie anywhere, since nothing that is read from it depends on where."""
    public, unseen = view.public, iter(view.unseen())
    hands = [
        view.hand if seat == view.seat else tuple(islice(unseen, size))
        for seat, size in enumerate(public.hand_sizes)
    ]
    deal = Deal(
        public.terms.rules,
        tuple(hands),
        tuple(unseen),
        public.discard,
        view.seat,
        public.history,
        public.called,
        public.direction,
        public.owed,
        view.drawn,
        view.run,
        numbers=public.numbers,
        last_number=public.last_number,
        turn_count=public.turn_count,
    )
    return Match(public.terms, deal, public.dealer, public.deal_number, public.scores)

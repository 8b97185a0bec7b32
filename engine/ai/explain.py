"""Find the clearest fact that speaks for one move over another."""

from collections import Counter
from collections.abc import Iterator

from engine.ai import reasons
from engine.ai.reasons import Reason
from engine.ai.simple import playable_cards, suit_lengths
from engine.cards import Card, Suit
from engine.events import Drew, Played, Turned
from engine.moves import Move
from engine.rules import PRACTICE_DEAL
from engine.view import PublicView, SeatView

# A seat with this many cards or fewer is close to going out.
FEW_CARDS = 3
# A smaller difference in unseen cards is not worth a player's attention.
CLEAR_GAP = 2


def explain(view: SeatView, move: Move, rival: Move) -> Reason:
    if move.card is None:
        facts = _for_waiting(view, rival.card) if rival.card is not None else iter(())
    elif rival.card is None:
        facts = _for_playing(view, move.card, _suit_left(move))
    else:
        facts = _for_card(view, move.card, _suit_left(move), rival.card, _suit_left(rival))
    return next(facts, reasons.Judgement())


def _for_waiting(view: SeatView, card: Card) -> Iterator[Reason]:
    """For drawing or passing although this card fits."""
    public = view.public
    held = suit_lengths(view)
    if all(fit in view.roles.wild for fit in playable_cards(view)):
        yield reasons.WaitsToKeepWild()
    if card in view.roles.wild:
        yield reasons.KeepsWild()
    if _has_power(public, card):
        yield reasons.KeepsPowerCard(card)
    suit = public.suit_to_follow
    # Where a seat must play after drawing, the suit may not stay as it is.
    if not public.terms.rules.must_play and held[suit] and (times := _draws_on(public, suit)):
        yield reasons.WaitsOnSuitDrawnOn(public.next_seat, suit, times, held[suit])
    if held[card.suit] == 1:
        yield reasons.WaitsToKeepSuit(card)
    if (fewest := public.hand_sizes[_nearest_to_out(view)]) > FEW_CARDS:
        yield reasons.NoHurry(fewest)


def _for_playing(view: SeatView, card: Card, suit: Suit) -> Iterator[Reason]:
    """For playing rather than drawing or passing."""
    public = view.public
    yield from _against_a_threat(view, card)
    if suit is not public.suit_to_follow:
        yield from _from_history(view, card, suit, public.suit_to_follow)
    yield reasons.PlayRatherThanWait(len(view.hand) - 1)


def _for_card(view: SeatView, card: Card, suit: Suit, other: Card, other_suit: Suit) -> Iterator[Reason]:
    """For one card, or one call, over another. The most telling facts come first."""
    public = view.public
    wild = view.roles.wild
    spends_wild = card in wild and other not in wild
    if other in wild and card not in wild:
        yield reasons.KeepsWild()
    if spends_wild or (_has_power(public, card) and not _has_power(public, other)):
        yield from _against_a_threat(view, card)
    unseen = _unseen(view)
    if suit is not other_suit:
        yield from _from_history(view, card, suit, other_suit)
        held = _held_after(view, card)
        if held[suit] == max(held.values()) > _held_after(view, other)[other_suit]:
            yield reasons.LongestSuit(suit, held[suit])
    if _has_power(public, other) and not _has_power(public, card):
        yield reasons.KeepsPowerCard(other)
    # A fact with a narrow margin is only used when none has a clear one.
    for gap in (CLEAR_GAP, 1):
        if wild.isdisjoint((card, other)):
            fits, other_fits = _fits_after(view, card, unseen), _fits_after(view, other, unseen)
            if fits >= other_fits + gap:
                yield reasons.KeepsMoreFits(fits, other, other_fits)
            if _points_count(public) and card.points >= other.points + gap:
                yield reasons.ShedsPoints(card.points, other)
        left, other_left = (sum(each.suit is wanted for each in unseen) for wanted in (suit, other_suit))
        if left + gap <= other_left:
            yield reasons.ScarceSuit(suit, left, other_suit, other_left)
    if spends_wild and _points_count(public):
        yield _spends_wild(view)


def _against_a_threat(view: SeatView, card: Card) -> Iterator[Reason]:
    public = view.public
    if _has_power(public, card) and (cards := public.hand_sizes[public.next_seat]) <= FEW_CARDS:
        yield reasons.StopsNextSeat(public.next_seat, cards)
    if (
        card in view.roles.wild
        and _points_count(public)
        and (reason := _spends_wild(view)).cards <= FEW_CARDS
    ):
        yield reason


def _spends_wild(view: SeatView) -> reasons.SpendsWild:
    seat = _nearest_to_out(view)
    return reasons.SpendsWild(seat, view.public.hand_sizes[seat])


def _from_history(view: SeatView, card: Card, suit: Suit, other_suit: Suit) -> Iterator[Reason]:
    public = view.public
    if _has_power(public, card):
        # The next seat may never face this suit.
        return
    if (times := _draws_on(public, suit)) > _draws_on(public, other_suit):
        yield reasons.NextSeatDrewOn(public.next_seat, suit, times, _held_after(view, card)[suit])
    if _standing_call(public) is other_suit:
        yield reasons.AvoidsCalledSuit(public.next_seat, other_suit)


def _next_seats_acts(public: PublicView) -> Iterator[tuple[Played | Drew, Suit]]:
    """The next seat's plays and draws in order, each with the suit that it faced."""
    seat = public.next_seat
    suit = public.suit_to_follow
    for event in public.history:
        if isinstance(event, Played | Drew) and event.seat == seat:
            yield event, suit
        if isinstance(event, Turned):
            suit = event.card.suit
        elif isinstance(event, Played):
            suit = event.card.suit if event.call is None else event.call


def _draws_on(public: PublicView, suit: Suit) -> int:
    """In how many turns the next seat has drawn on a suit since it last played or called it."""
    times = 0
    for act, faced in _next_seats_acts(public):
        if isinstance(act, Drew):
            times += faced is suit
        elif suit in (act.card.suit, act.call):
            times = 0
    return times


def _standing_call(public: PublicView) -> Suit | None:
    """The suit that the next seat last called, unless it has since played it or drawn on it."""
    called = None
    for act, faced in _next_seats_acts(public):
        if isinstance(act, Played) and act.call is not None:
            called = act.call
        elif called is (faced if isinstance(act, Drew) else act.card.suit):
            called = None
    return called


def _suit_left(move: Move) -> Suit:
    assert move.card is not None
    return move.card.suit if move.call is None else move.call


def _has_power(public: PublicView, card: Card) -> bool:
    return card in public.terms.rules.roles.powerful


def _points_count(public: PublicView) -> bool:
    return not public.terms.single_deal and public.deal_number != PRACTICE_DEAL


def _nearest_to_out(view: SeatView) -> int:
    sizes = view.public.hand_sizes
    return min((seat for seat in range(len(sizes)) if seat != view.seat), key=sizes.__getitem__)


def _held_after(view: SeatView, card: Card) -> dict[Suit, int]:
    held = suit_lengths(view)
    held[card.suit] -= card not in view.roles.wild
    return held


def _unseen(view: SeatView) -> list[Card]:
    """The unseen cards other than wild ones."""
    terms = view.public.terms
    cards = Counter(terms.rules.pack * terms.rules.packs(terms.seats)) - Counter(
        view.hand + view.public.discard
    )
    return [card for card in cards.elements() if card not in view.roles.wild]


def _fits_after(view: SeatView, card: Card, tops: list[Card]) -> int:
    kept = [held for held in view.hand if held not in view.roles.wild]
    kept.remove(card)
    return sum(not view.roles.fitting(top).isdisjoint(kept) for top in tops)

"""What a seat last showed about each suit, in terms that a player could have noticed."""

from enum import IntEnum

from engine.cards import Suit
from engine.events import Cancelled, CountedDown, Drew, Passed, Penalised, Played, Took, Turned
from engine.view import PublicView

# A sign is stale once the seat has taken more cards than this, or had more turns.
MOST_CARDS_SINCE, MOST_TURNS_SINCE = 2, 4
# Those turns lie within so many events, and reading more would make long deals slow.
RECENT_EVENTS = 120


class Sign(IntEnum):
    """The higher, the likelier that the seat holds the suit."""

    DREW_ON = -2
    MOVED_AWAY = -1
    NONE = 0
    PLAYED = 1
    CALLED = 2


def signs_of(public: PublicView, seat: int) -> dict[Suit, Sign]:
    """A card that was played straight after a draw shows nothing about the hand."""
    signs: dict[Suit, tuple[Sign, int, int]] = {}
    suit, taken, turns, drew, owed = Suit.NONE, 0, 0, False, False
    drawing, answers = public.terms.rules.roles.drawing, public.terms.rules.roles.answers
    for event in public.history[-RECENT_EVENTS:]:
        if isinstance(event, Took) and event.seat == seat:
            taken += event.count
            if isinstance(event, Drew):
                turns += 1
                signs[suit] = (Sign.DREW_ON, taken, turns)
            elif isinstance(event, CountedDown):
                signs.clear()
            elif isinstance(event, Penalised) and answers:
                # Where a draw can be answered, paying it is the seat's turn.
                turns += 1
        elif isinstance(event, Passed) and event.seat == seat and not drew:
            turns += 1
            signs.pop(suit, None)
        elif isinstance(event, Played) and event.seat == seat:
            left = event.card.suit if event.call is None else event.call
            turns += not (drew or event.added)
            if not (drew or event.added or owed):
                signs[suit] = (Sign.NONE if left is Suit.NONE else Sign.MOVED_AWAY, taken, turns)
            if event.call is not None or not drew:
                signs[left] = (Sign.PLAYED if event.call is None else Sign.CALLED, taken, turns)
            elif left is not suit:
                signs.pop(left, None)
        if isinstance(event, Played | Turned):
            suit = event.call if isinstance(event, Played) and event.call is not None else event.card.suit
        if isinstance(event, Played | Took | Passed):
            drew = isinstance(event, Drew)
        if isinstance(event, Played):
            owed = (owed and event.added) or (event.call is None and event.card in drawing)
        elif isinstance(event, Penalised | Cancelled):
            owed = False
    return {
        suit: sign
        for suit, (sign, taken_then, turn) in signs.items()
        if taken - taken_then <= MOST_CARDS_SINCE and turns - turn <= MOST_TURNS_SINCE
    }

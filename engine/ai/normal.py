"""The published strategy. Each point narrows the choice, and the one that settles it is the reason."""

from collections.abc import Callable, Iterator
from enum import Enum, auto
from random import Random

from msgspec import Struct

from engine.ai.simple import suit_lengths
from engine.cards import EIGHT, QUEEN, SUITS, TWO, Card, Suit
from engine.moves import Move
from engine.view import SeatView

NEARLY_OUT = 2


class Point(Enum):
    NOTHING_FITS = auto()
    GO_OUT = auto()
    ONLY_FIT = auto()
    KEEP_EIGHTS = auto()
    STOP_NEIGHBOUR = auto()
    KEEP_POWER_CARDS = auto()
    DISCARDED_SUIT = auto()
    LONGEST_SUIT = auto()
    SHED_POINTS = auto()
    ALL_EQUAL = auto()


class Choice(Struct, frozen=True):
    move: Move
    point: Point


# How much a point likes playing a card and leaving a suit to follow.
Liking = Callable[[Card, Suit], int]


def normal_player(view: SeatView, chance: Random) -> Move:
    return choose(view).move


def choose(view: SeatView) -> Choice:
    plays = [
        (move, move.card, move.card.suit if move.call is None else move.call)
        for move in view.legal
        if move.card is not None
    ]
    if not plays:
        return Choice(view.legal[0], Point.NOTHING_FITS)
    if len(plays) == 1:
        return Choice(plays[0][0], Point.GO_OUT if len(view.hand) == 1 else Point.ONLY_FIT)
    deciding = Point.ALL_EQUAL
    for point, liking in _strategy(view):
        likings = [liking(card, suit) for _, card, suit in plays]
        best = max(likings)
        if min(likings) < best:
            plays = [play for play, liked in zip(plays, likings, strict=True) if liked == best]
            deciding = point
        if len(plays) == 1:
            break
    return Choice(plays[0][0], deciding)


def _strategy(view: SeatView) -> Iterator[tuple[Point, Liking]]:
    public = view.public
    threatened = public.hand_sizes[public.next_seat] <= NEARLY_OUT
    yield Point.KEEP_EIGHTS, lambda card, suit: card.rank != EIGHT
    if public.terms.rules.power_cards:
        if threatened:
            yield Point.STOP_NEIGHBOUR, lambda card, suit: card.rank in (TWO, QUEEN)
        else:
            yield Point.KEEP_POWER_CARDS, lambda card, suit: card.rank not in (TWO, QUEEN)
    held = suit_lengths(view)
    if threatened:
        discarded = dict.fromkeys(SUITS, 0)
        for gone in public.discard:
            discarded[gone.suit] += 1
        # Calling a suit that the seat lacks would block itself as well.
        yield Point.DISCARDED_SUIT, lambda card, suit: discarded[suit] if held[suit] else -1
    yield Point.LONGEST_SUIT, lambda card, suit: held[suit]
    yield Point.SHED_POINTS, lambda card, suit: card.points

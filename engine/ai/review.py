"""A look back over one seat's moves, judged only by what it could see at the time."""

from collections.abc import Iterable
from heapq import nlargest

from msgspec import Struct

from engine.ai.coach import ABOUT_EQUAL, Advice, advise, costs
from engine.moves import Move
from engine.view import SeatView

MOST_SLIPS_SHOWN = 3


class Slip(Struct, frozen=True):
    view: SeatView
    made: Move
    # Its reason compares the better move with the one made.
    advice: Advice
    # For putting slips in order. It is neither points nor a chance, and is not for players to see.
    cost: float


class Review(Struct, frozen=True):
    # Decisions with more than one legal move, and in how many the move was one of the best.
    choices: int
    good: int
    # Costliest first.
    costliest: tuple[Slip, ...]


def review(choices: Iterable[tuple[SeatView, Move]]) -> Review:
    """Review legal moves, each with the view from which it was made."""
    judged = [(view, made, costs(view)[made]) for view, made in choices if len(view.legal) > 1]
    slips = [(view, made, cost) for view, made, cost in judged if cost > ABOUT_EQUAL]
    costliest = nlargest(MOST_SLIPS_SHOWN, slips, key=lambda slip: slip[2])
    return Review(
        len(judged),
        len(judged) - len(slips),
        tuple(Slip(view, made, advise(view, instead_of=made), cost) for view, made, cost in costliest),
    )


def is_among_best(view: SeatView, move: Move) -> bool:
    return costs(view)[move] <= ABOUT_EQUAL

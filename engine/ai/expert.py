"""The expert: it takes a certain win, gives none away, and otherwise makes the move that its network values most."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from functools import cache
from importlib.resources import files
from random import Random

import numpy as np
from msgspec import Struct

from engine.ai.network import MOVES_A_UNIT, Network, as_bytes, from_arrays, read_arrays
from engine.ai.normal import keeps_the_turn
from engine.ai.setting import haste, race_for
from engine.ai.sight import rows
from engine.ai.solver import settled_moves, sure_winners
from engine.ai.visible_costs import visible_cost
from engine.cards import Card
from engine.moves import DONE, DRAW, Move
from engine.rules import MIN_SEATS
from engine.view import SeatView

# From this turn on the expert plays whenever it can, unless it owes a draw.
PATIENCE = 80
# Countdown is one long deal, so there it also plays whenever it holds more cards than this.
MOST_HOARDED = 6
# What a move with a visible cost must gain. A smaller gain is within the network's error.
RELUCTANCE = 0.003
# In a duel where a seat must draw until it plays, hoarding would drag on unless it had to gain more.
RELUCTANCE_WITH_ENDLESS_DRAWS = 0.01


class Speciality(StrEnum):
    """Each has its own network, since a duel is so unlike a larger table."""

    DUEL = "duel"
    GROUP = "group"


def candidates(view: SeatView) -> Sequence[Move]:
    """The moves worth comparing."""
    legal, public = view.legal, view.public
    hurried = public.turn_count >= PATIENCE
    if public.numbers:
        hurried = len(view.hand) > MOST_HOARDED or public.turn_count >= PATIENCE * (1 + sum(public.scores))
    if hurried and not public.owed:
        legal = tuple(move for move in legal if move.card is not None or move is DONE) or legal
    wild = wild_to_weigh(view)
    return legal if wild is None else [move for move in legal if move.call is None or move.card is wild]


def wild_to_weigh(view: SeatView) -> Card | None:
    """One wild card is as good as another, so the first that can call a suit stands for them all."""
    return next((move.card for move in view.legal if move.call is not None), None)


class Appraisal(Struct, frozen=True):
    """On the scale of `engine.ai.stakes`."""

    worth: float
    # The same, less the cost of a longer deal and of looking odd.
    merit: float


class Verdict(Struct, frozen=True):
    move: Move
    winning: Sequence[Move] = ()
    # Moves that hand a seat the deal, with that seat, unless there is no way out.
    losing: Mapping[Move, int] = {}
    # Moves that were shown not to be sure of winning.
    unsure: Sequence[Move] = ()


def expert_player(view: SeatView, chance: Random) -> Move:
    """The same view always gets the same move."""
    return decide(view).move


def decide(view: SeatView, appraisals: Mapping[Move, Appraisal] | None = None, effort: int = 1) -> Verdict:
    """`effort` multiplies how far an ending is searched."""
    if len(view.legal) == 1:
        return Verdict(view.legal[0])
    moves, losing = candidates(view), dict[Move, int]()
    settled = settled_moves(view, moves, effort)
    if winning := [move for move, wins in settled.items() if wins]:
        moves = [move for move in winning if move.card is not None] or winning
    elif view.public.numbers and can_go_out(view):
        moves = [move for move in moves if move.card is not None]
    else:
        winners = sure_winners(view, moves, effort)
        safe = [move for move, winner in winners.items() if winner is None]
        # Where the stock is refilled, the solver cannot tell whether a draw only puts the loss off.
        vague = DRAW if view.public.terms.rules.restock and not view.public.owed else None
        if len(safe) < len(winners) and any(move is not vague for move in safe):
            moves, losing = safe, {move: winner for move, winner in winners.items() if winner is not None}
    best = moves[0]
    if len(moves) > 1:
        appraised = appraisals or dict(zip(moves, appraise(view, moves), strict=True))
        best = max(moves, key=lambda move: appraised[move].merit)
    if losing and _only_puts_off(view, best):
        losing = {}
    return Verdict(best, winning, losing, [move for move, wins in settled.items() if not wins])


def _only_puts_off(view: SeatView, move: Move) -> bool:
    """Whether the seat will have to choose again before the others move, perhaps among the same losing cards."""
    return keeps_the_turn(view, move.card) if move.card else move is DRAW and not view.public.owed


def can_go_out(view: SeatView) -> bool:
    card = view.legal[0].card
    return len(view.hand) == 1 and card is not None and card not in view.roles.playing_again


def appraise(view: SeatView, moves: Sequence[Move]) -> list[Appraisal]:
    terms = view.public.terms
    network = shipped_network(speciality_for(terms.seats))
    # Row by row, each product is too small for BLAS to wake its threads, and equal rows get equal worths.
    estimates = network.estimates(as_bytes(rows(view, moves))[:, np.newaxis])[:, 0].tolist()
    may_drag_on = terms.seats == MIN_SEATS and terms.rules.must_play
    reluctance = RELUCTANCE_WITH_ENDLESS_DRAWS if may_drag_on else RELUCTANCE
    unit_cost = MOVES_A_UNIT * haste(terms.rules, terms.seats, race_for(view.public, view.seat)[0].aim)
    return [
        Appraisal(worth, worth - unit_cost * length - reluctance * (visible_cost(view, move) is not None))
        for move, (worth, length) in zip(moves, estimates, strict=True)
    ]


def speciality_for(seats: int) -> Speciality:
    return Speciality.DUEL if seats == MIN_SEATS else Speciality.GROUP


@cache
def shipped_network(speciality: Speciality) -> Network:
    with (files(__package__) / "weights" / f"{speciality}.npz").open("rb") as file:
        return from_arrays(read_arrays(file))

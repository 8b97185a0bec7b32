"""The expert: it makes the move that leaves the position its network values most."""

from collections.abc import Sequence
from enum import StrEnum
from functools import cache
from importlib.resources import files
from random import Random

import numpy as np

from engine.ai.features import rows
from engine.ai.network import Network, as_bytes, from_arrays, read_arrays
from engine.ai.normal import normal_player
from engine.ai.reading import Reading
from engine.moves import Move
from engine.presets import STANDARD
from engine.rules import MIN_SEATS, Rules, Terms
from engine.view import SeatView

# From this turn on the expert plays whenever it can, so no flaw in the network can make it stall a deal.
PATIENCE = 80


class Speciality(StrEnum):
    """Each has its own network: the games differ so much that one network for all learns each more slowly."""

    CLASSIC_DUEL = "classic-duel"
    BICYCLE_DUEL = "bicycle-duel"
    GROUP = "group"


# What holding back a card that fits must gain, to be worth a longer deal. The other networks need no such brake.
RELUCTANCE = {Speciality.CLASSIC_DUEL: 0.004}


def speciality_for(terms: Terms) -> Speciality:
    if terms.seats > MIN_SEATS:
        return Speciality.GROUP
    return Speciality.BICYCLE_DUEL if terms.rules.must_play else Speciality.CLASSIC_DUEL


def expert_knows(rules: Rules) -> bool:
    """Its networks have learned these rule sets and no others."""
    return rules in STANDARD


def expert_player(view: SeatView, chance: Random) -> Move:
    """The same view always gets the same move. Under rules that it does not know, `normal` stands in."""
    if not expert_knows(view.public.terms.rules):
        return normal_player(view, chance)
    return best_move(view, network_for(view))


def best_move(view: SeatView, network: Network) -> Move:
    moves = candidates(view)
    if len(moves) == 1:
        return moves[0]
    worths = appraise(view, moves, network)
    return moves[worths.index(max(worths))]


def candidates(view: SeatView) -> Sequence[Move]:
    """The moves worth comparing. A seat that can go out does, and one wild card is as good as another."""
    legal = view.legal
    if len(legal) == 1 or can_go_out(view):
        return legal[:1]
    if view.public.turn_count >= PATIENCE:
        legal = tuple(move for move in legal if move.card is not None) or legal
    wild = next((move.card for move in legal if move.call is not None), None)
    return legal if wild is None else [move for move in legal if move.call is None or move.card is wild]


def can_go_out(view: SeatView) -> bool:
    return len(view.hand) == 1 and view.legal[0].card is not None


def appraise(view: SeatView, moves: Sequence[Move], network: Network) -> list[float]:
    """What each move is worth, on the scale of `engine.ai.stakes`."""
    inputs = as_bytes(rows(view, Reading(view.public), moves)).astype(np.float32)
    # Row by row, each product is too small for BLAS to wake its threads, and equal rows get equal worths.
    worths: list[float] = network.worths(inputs[:, np.newaxis]).tolist()
    if view.legal[0].card is None:
        return worths
    reluctance = RELUCTANCE.get(speciality_for(view.public.terms), 0)
    return [worth - reluctance * (move.card is None) for move, worth in zip(moves, worths, strict=True)]


def network_for(view: SeatView) -> Network:
    return shipped_network(speciality_for(view.public.terms))


@cache
def shipped_network(speciality: Speciality) -> Network:
    with (files(__package__) / "weights" / f"{speciality}.npz").open("rb") as file:
        return from_arrays(read_arrays(file))

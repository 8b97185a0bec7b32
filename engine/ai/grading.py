"""How much each legal move gives up beside the expert's."""

from enum import IntEnum

from msgspec import Struct

from engine.ai.expert import Verdict, appraise, decide, wild_to_weigh
from engine.moves import Move
from engine.view import SeatView


class Grade(IntEnum):
    GOOD = 0
    SLIP = 1
    MISTAKE = 2
    BLUNDER = 3


# The most that a move of each grade gives up. An ordinary win is worth 1 more than an ordinary loss.
ABOUT_EQUAL, MOST_FOR_A_SLIP, MOST_FOR_A_MISTAKE = 0.02, 0.08, 0.25
# Giving up a certainty is a blunder, whatever the network makes of it.
COST_OF_A_CERTAINTY = 0.3
# The coach is asked less often than the expert, so it can search an ending this many times further.
EFFORT = 8


class Graded(Struct, frozen=True):
    verdict: Verdict
    # Every legal move, the expert's first and the costliest last. It is not for players to see.
    costs: dict[Move, float]


def grade_of(cost: float) -> Grade:
    return Grade(sum(cost > most for most in (ABOUT_EQUAL, MOST_FOR_A_SLIP, MOST_FOR_A_MISTAKE)))


def graded(view: SeatView) -> Graded:
    if not view.legal:
        raise ValueError("the seat is not on turn")
    if len(view.legal) == 1:
        return Graded(decide(view), {view.legal[0]: 0.0})
    wild = wild_to_weigh(view)
    calls = {move.call: move for move in view.legal if move.card is wild}
    stand_ins = {move: move if move.call is None else calls[move.call] for move in view.legal}
    distinct = list(dict.fromkeys(stand_ins.values()))
    appraisals = dict(zip(distinct, appraise(view, distinct), strict=True))
    verdict = decide(view, appraisals, EFFORT)
    best = appraisals[verdict.move]

    def cost(move: Move) -> float:
        if move is verdict.move or move in verdict.winning:
            return 0.0
        # A move that is as strong, and only slower, is no worse.
        gap = max(0.0, min(best.merit - appraisals[move].merit, best.worth - appraisals[move].worth))
        gives_up_a_win = verdict.winning and (move in verdict.unsure or move.card is None)
        return max(gap, COST_OF_A_CERTAINTY) if gives_up_a_win or move in verdict.losing else gap

    costs = {move: cost(stand_in) for move, stand_in in stand_ins.items()}
    ranked = sorted(costs, key=lambda move: (move is not verdict.move, costs[move]))
    return Graded(verdict, {move: costs[move] for move in ranked})


def is_among_best(view: SeatView, move: Move) -> bool:
    return graded(view).costs[move] <= ABOUT_EQUAL

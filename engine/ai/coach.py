"""Hints: the expert's move, a reason for it, and whether another move is about as good."""

from msgspec import Struct

from engine.ai import reasons
from engine.ai.expert import appraise, can_go_out, candidates, expert_knows, network_for
from engine.ai.explain import explain
from engine.ai.explain_normal import explain_choice
from engine.ai.normal import choose
from engine.ai.reasons import Reason
from engine.moves import Move
from engine.view import SeatView

# Moves this close count as equally good. An ordinary win is worth 1 more than an ordinary loss.
ABOUT_EQUAL = 0.01
# The expert always goes out when it can, so its network has learned nothing about holding a last card back.
COST_OF_NOT_GOING_OUT = 0.25


class Advice(Struct, frozen=True):
    move: Move
    reason: Reason
    # A different move that is about as good. The same call with another wild card does not count as different.
    about_equal: Move | None = None
    # The move that the reason compares with, or None if the move is forced or goes out.
    instead_of: Move | None = None


def advise(view: SeatView, instead_of: Move | None = None) -> Advice:
    """Advise the seat on turn. The reason compares with `instead_of`, or else the natural alternative."""
    if not expert_knows(view.public.terms.rules):
        choice = choose(view)
        return Advice(choice.move, explain_choice(view, choice))
    ranked = costs(view)
    move = next(iter(ranked))
    if can_go_out(view):
        return Advice(move, reasons.GoesOut())
    others = [other for other in ranked if not _same(other, move)]
    if not others:
        return Advice(move, reasons.NothingFits() if move.card is None else reasons.OnlyMove())
    rival = instead_of if instead_of in others else _natural_alternative(view, others)
    about_equal = others[0] if ranked[others[0]] <= ABOUT_EQUAL else None
    return Advice(move, explain(view, move, rival), about_equal, rival)


def costs(view: SeatView) -> dict[Move, float]:
    """How much less each legal move is worth than the expert's, starting with the expert's own."""
    if not view.legal:
        raise ValueError("the seat is not on turn")
    if len(view.legal) == 1 or can_go_out(view):
        return {move: 0.0 if move is view.legal[0] else COST_OF_NOT_GOING_OUT for move in view.legal}
    worths = dict(zip(view.legal, appraise(view, view.legal, network_for(view)), strict=True))
    best = max(candidates(view), key=worths.__getitem__)
    ranked = sorted(worths, key=lambda move: (move is not best, -worths[move]))
    return {move: max(0.0, worths[best] - worths[move]) for move in ranked}


def _same(move: Move, other: Move) -> bool:
    return move is other or (move.call is not None and move.call is other.call)


def _natural_alternative(view: SeatView, others: list[Move]) -> Move:
    """What a player would wonder about: the best other card, and a plain one before a wild one."""
    plays = [other for other in others if other.card is not None]
    plain = [other for other in plays if other.card not in view.roles.wild]
    return (plain or plays or others)[0]

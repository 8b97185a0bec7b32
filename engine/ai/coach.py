"""Hints: the expert's move, a reason for it, what it costs, and whether another move is about as good."""

from msgspec import Struct

from engine.ai import reasons
from engine.ai.expert import can_go_out
from engine.ai.explain import explain
from engine.ai.grading import ABOUT_EQUAL, Graded, graded
from engine.ai.reasons import Reason
from engine.ai.turn_end import TurnEnd, turn_end
from engine.ai.visible_costs import Cost, visible_cost
from engine.moves import DRAW, Move
from engine.view import SeatView

MOST_RIVALS_TRIED = 3


class Advice(Struct, frozen=True):
    # The move, and in a run those that follow it.
    line: tuple[Move, ...]
    # Empty where every move is about as good, and nothing sets this one apart.
    reasons: tuple[Reason, ...]
    # What the reasons compare with. Empty if the move is forced or goes out.
    instead_of: tuple[Move, ...] = ()
    cost: Cost | None = None
    # A different move that is about as good. The same call with another wild card does not count as different.
    about_equal: Move | None = None

    @property
    def move(self) -> Move:
        return self.line[0]


def advise(view: SeatView, instead_of: Move | None = None, judged: Graded | None = None) -> Advice:
    """Advise the seat on turn. The reason compares with `instead_of`, or else with what a player would ask about."""
    judged = judged or graded(view)
    move, costs = judged.verdict.move, judged.costs
    if can_go_out(view) and move.card is not None:
        return Advice((move,), (_for_last_card(view),))
    others = [
        other for other in costs if other is not move and (move.call is None or other.call is not move.call)
    ]
    if not others:
        return Advice((move,), (reasons.NothingFits() if move.card is None else reasons.OnlyMove(),))
    cost, ending = visible_cost(view, move), _ending(view, move)
    about_equal = others[0] if costs[others[0]] <= ABOUT_EQUAL else None
    rivals = [instead_of] if instead_of in others else _rivals(view, cost, others, costs)
    rival_ends = (_ending(view, rival) for rival in rivals if rival)
    explained = ((end.line, _reasons(view, judged, ending, end)) for end in rival_ends)
    rival_line, found = next(((line, found) for line, found in explained if found), ((rivals[0],), ()))
    answers = bool(view.public.owed) and not view.run and move.card is not None
    if not found and not (answers and rival_line[0] is DRAW) and (cost or costs[rivals[0]] > ABOUT_EQUAL):
        found = (reasons.Judgement(),)
    if answers:
        found = (reasons.AnswersDraw(view.public.owed), *found)
    return Advice(ending.line, found, rival_line, cost, about_equal)


def _for_last_card(view: SeatView) -> Reason:
    numbers = view.public.numbers
    goes_on = numbers and numbers[view.seat] > view.public.last_number
    return reasons.CountsDown(numbers[view.seat] - 1) if goes_on else reasons.GoesOut()


def _ending(view: SeatView, move: Move) -> TurnEnd:
    return turn_end(view, move, lambda later: graded(later).verdict.move)


def _rivals(view: SeatView, cost: Cost | None, others: list[Move], costs: dict[Move, float]) -> list[Move]:
    """The moves that would avoid a visible cost, or else the likeliest of those that are clearly worse."""
    plays = [other for other in others if other.card is not None]
    natural = [other for other in plays if visible_cost(view, other) is None]
    if cost is Cost.CALLS_A_SUIT_NOT_HELD:
        natural = [
            other for other in plays if other.call is not None and visible_cost(view, other) is not cost
        ]
    if cost is None:
        natural = [other for other in natural if costs[other] > ABOUT_EQUAL] or natural
    return (natural or plays or others)[:MOST_RIVALS_TRIED]


def _reasons(view: SeatView, judged: Graded, better: TurnEnd, worse: TurnEnd) -> tuple[Reason, ...]:
    verdict, rival = judged.verdict, worse.line[0]
    if verdict.winning:
        keeps_one_wild = len(better.kept) == 1 and better.kept[0] in view.roles.wild and better.played
        return (reasons.SureWin(better.kept[0] if keeps_one_wild else None),)
    if rival in verdict.losing and rival is not DRAW:
        return (reasons.BlocksWin(verdict.losing[rival]),)
    fact = explain(view, better, worse)
    return () if fact is None else (fact,)

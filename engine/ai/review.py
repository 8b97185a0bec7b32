"""A look back over one seat's moves, judged only by what it could see at the time."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from msgspec import Struct

from engine.ai import reasons
from engine.ai.coach import Advice, advise
from engine.ai.grading import MOST_FOR_A_SLIP, Grade, grade_of, graded
from engine.ai.habits import Habit, habit_of
from engine.ai.normal import normal_move
from engine.moves import Move
from engine.rules import PRACTICE_DEAL
from engine.view import SeatView

MOMENTS_SHOWN = 3


class Choice(Struct, frozen=True):
    view: SeatView
    made: Move
    # Among the seat's own turns in that deal, from 1.
    turn: int
    hinted: bool = False


class Moment(Struct, frozen=True):
    choice: Choice
    grade: Grade
    # For an error it compares the better move with the one made, and for a good move that with the obvious one.
    advice: Advice
    # For putting moments in order. It is neither points nor a chance, and is not for players to see.
    weight: float


class Accuracy(Struct, frozen=True):
    """Decisions with more than one legal move, and in how many the move was one of the best."""

    choices: int
    good: int


class Review(Struct, frozen=True):
    # By `part_of`.
    by_deal: dict[int, Accuracy]
    grades: Counter[Grade]
    # The costliest first.
    errors: tuple[Moment, ...]
    praised: Moment | None
    # The habit that cost most, and how often it showed.
    habit: tuple[Habit, int] | None
    # How many of the choices followed a hint.
    hinted: int = 0


def review(choices: Iterable[Choice]) -> Review:
    grades, errors, praised = defaultdict[int, list[Grade]](list), list[Moment](), list[Moment]()
    hinted = 0
    for choice in choices:
        view, made = choice.view, choice.made
        if len(view.legal) == 1:
            continue
        judged = graded(view)
        grade, obvious = grade_of(judged.costs[made]), normal_move(view)
        grades[part_of(view)].append(grade)
        hinted += choice.hinted
        if grade is not Grade.GOOD:
            errors.append(Moment(choice, grade, advise(view, made, judged), judged.costs[made]))
        elif made is judged.verdict.move and judged.costs[obvious] > MOST_FOR_A_SLIP and not choice.hinted:
            praised.append(Moment(choice, grade, advise(view, obvious, judged), judged.costs[obvious]))
    # A slip that no fact explains would teach nothing.
    shown = [error for error in errors if error.grade > Grade.SLIP or _is_concrete(error)]
    return Review(
        {deal: Accuracy(len(each), each.count(Grade.GOOD)) for deal, each in grades.items()},
        Counter(grade for each in grades.values() for grade in each),
        tuple(sorted(shown, key=lambda error: -error.weight)[:MOMENTS_SHOWN]),
        max(filter(_is_concrete, praised), key=lambda moment: moment.weight, default=None),
        _costliest_habit(errors),
        hinted,
    )


def part_of(view: SeatView) -> int:
    """The deal's number, or in a game of Countdown the seat's own."""
    public = view.public
    counts_down = public.numbers and public.deal_number != PRACTICE_DEAL
    return public.numbers[view.seat] if counts_down else public.deal_number


def _is_concrete(moment: Moment) -> bool:
    return reasons.Judgement() not in moment.advice.reasons


def _costliest_habit(errors: list[Moment]) -> tuple[Habit, int] | None:
    """One that showed once counts only if none showed twice."""
    costs = defaultdict[Habit, list[float]](list)
    for error in errors:
        costs[habit_of(error.choice.view, error.choice.made, error.advice)].append(error.weight)
    habit = max(costs, key=lambda habit: (len(costs[habit]) > 1, sum(costs[habit])), default=None)
    return habit and (habit, len(costs[habit]))

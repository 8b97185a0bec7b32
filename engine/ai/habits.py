"""The kinds of error that a review adds up."""

from enum import Enum, auto

from engine.ai import reasons
from engine.ai.coach import Advice
from engine.moves import Move
from engine.view import SeatView


class Habit(Enum):
    MISSES_ENDINGS = auto()
    HOLDS_BACK = auto()
    RUSHES = auto()
    SPENDS_WILDS = auto()
    CLINGS_TO_WILDS = auto()
    WRONG_CALL = auto()
    SPENDS_POWER = auto()
    CLINGS_TO_POWER = auto()
    WRONG_SUIT = auto()
    KEEPS_POINTS = auto()
    WRONG_CARD = auto()


def habit_of(view: SeatView, made: Move, advice: Advice) -> Habit:
    played, better, roles = made.card, advice.move.card, view.roles
    if any(
        isinstance(each, reasons.SureWin | reasons.BlocksWin | reasons.GoesOut) for each in advice.reasons
    ):
        return Habit.MISSES_ENDINGS
    if played is None:
        return Habit.HOLDS_BACK
    if played in roles.wild:
        return Habit.WRONG_CALL if better in roles.wild else Habit.SPENDS_WILDS
    if better is None:
        return Habit.RUSHES
    if any(isinstance(each, reasons.KeepsAnswer | reasons.KeepsPowerCard) for each in advice.reasons):
        return Habit.SPENDS_POWER
    if better in roles.wild:
        return Habit.CLINGS_TO_WILDS
    if (played in roles.powerful) != (better in roles.powerful):
        return Habit.SPENDS_POWER if played in roles.powerful else Habit.CLINGS_TO_POWER
    if any(isinstance(each, reasons.ShedsPoints) for each in advice.reasons):
        return Habit.KEEPS_POINTS
    return (
        Habit.WRONG_CARD if played.suit is better.suit or view.public.terms.rules.runs else Habit.WRONG_SUIT
    )

"""Hints, and the review of a finished deal."""

from collections.abc import Iterator, Sequence

from bot.model.game import Game
from bot.model.refusal import Refusal, RefusedError
from bot.model.stamp import stamp
from bot.model.table import RATED_HINTS
from bot.service.play import own_turn
from engine import record
from engine.ai.review import Review, review
from engine.moves import Move
from engine.rules import PRACTICE_DEAL
from engine.view import SeatView, seat_view


def take_hint(game: Game, user_id: int) -> Game:
    """Asking again in the same position is free, and so is a hint for a forced move or in practice."""
    table = game.table
    if table.day is not None:
        raise RefusedError(Refusal.NO_HINTS_IN_DAILY)
    view = own_turn(game, user_id)
    seat = table.seats[view.seat]
    if len(view.legal) == 1 or seat.hinted_at == stamp(view):
        return game
    counted = table.rated and view.public.deal_number != PRACTICE_DEAL
    if counted and seat.hints_used >= RATED_HINTS:
        raise RefusedError(Refusal.NO_HINTS_LEFT, limit=RATED_HINTS)
    return game.with_seat(view.seat, hinted_at=stamp(view), hints_used=seat.hints_used + counted)


def require_finished(game: Game, deal_number: int) -> None:
    """A review shows what the expert would do, so it is no way round the limit on hints."""
    match = game.dealt
    if deal_number > match.deal_number or (deal_number == match.deal_number and match.deal.outcome is None):
        raise RefusedError(Refusal.NOTHING_TO_REVIEW)


def review_deal(lines: Sequence[tuple[str, bool]], seat: int, deal_number: int) -> Review:
    """`lines` is a match's record, each line with whether a person chose it."""
    return review(_choices(lines, seat, deal_number))


def _choices(
    lines: Sequence[tuple[str, bool]], seat: int, deal_number: int
) -> Iterator[tuple[SeatView, Move]]:
    before = None
    for (_, chosen), (made, match) in zip(lines, record.steps(line for line, _ in lines), strict=True):
        if chosen and made and before and (before.deal_number, before.deal.turn) == (deal_number, seat):
            yield seat_view(before, seat), made
        before = match

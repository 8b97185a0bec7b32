"""Who may have a hint or a review, and when."""

from bot.model.game import Game
from bot.model.kinds import RATED_HINTS, Daily
from bot.model.person import Person
from bot.model.position_id import position_id
from bot.model.refusal import Refusal, RefusedError
from bot.model.transitions.play import own_turn
from bot.model.typed_replace import replace
from engine.rules import PRACTICE_DEAL


def take_hint(game: Game, person: Person) -> Game:
    """Asking again in the same position is free, and so is a hint for a forced move or in practice."""
    table = game.table
    if isinstance(table.kind, Daily):
        raise RefusedError(Refusal.NO_HINTS_IN_DAILY)
    view = own_turn(game, person)
    player = table.player(view.seat)
    if player.hinted_at == position_id(view):
        return game
    counted = table.contested and view.public.deal_number != PRACTICE_DEAL and len(view.legal) > 1
    if counted and player.hints_used >= RATED_HINTS:
        raise RefusedError(Refusal.NO_HINTS_LEFT, limit=RATED_HINTS)
    hinted = replace(player, hinted_at=position_id(view), hints_used=player.hints_used + counted)
    return game.with_player(view.seat, hinted)


def seat_to_review(game: Game, person: Person, deal_number: int) -> int:
    """A review shows what the expert would do, so it is no way round the limit on hints."""
    seat = game.table.seat_ever_of(person)
    if seat is None:
        raise RefusedError(Refusal.NOT_SEATED)
    if not game.has_finished(deal_number):
        raise RefusedError(Refusal.NOTHING_TO_REVIEW)
    return seat


def deals_to_review(game: Game, seat: int, deal_number: int) -> range:
    """Once a match is over, its last finished deal stands for all that the seat's person was dealt into."""
    if game.table.ending is None or game.has_finished(deal_number + 1) or deal_number == PRACTICE_DEAL:
        return range(deal_number, deal_number + 1)
    return range(min(max(game.table.player(seat).first_deal, 1), deal_number), deal_number + 1)

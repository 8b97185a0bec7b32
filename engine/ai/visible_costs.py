"""What a move gives up in plain sight, so that a player would ask why."""

from enum import Enum, auto

from engine.cards import Suit
from engine.moves import Move
from engine.view import SeatView


class Cost(Enum):
    # It draws, passes or ends a run although a card can be played.
    HOLDS_BACK = auto()
    CALLS_A_SUIT_NOT_HELD = auto()
    # It plays a wild card although a plain one fits.
    SPENDS_A_WILD = auto()


def visible_cost(view: SeatView, move: Move) -> Cost | None:
    if move.card is None:
        return Cost.HOLDS_BACK if view.legal[0].card is not None else None
    if move.call is None:
        return None
    held = {card.suit for card in view.hand if card not in view.roles.wild} - {Suit.NONE}
    if held and move.call not in held:
        return Cost.CALLS_A_SUIT_NOT_HELD
    plain_fits = any(other.card is not None and other.call is None for other in view.legal)
    return Cost.SPENDS_A_WILD if plain_fits else None

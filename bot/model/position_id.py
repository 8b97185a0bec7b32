"""What ties a move's button to the position it was offered in."""

from engine.events import Took
from engine.view import SeatView


def position_id(view: SeatView) -> str:
    # It counts turns, because a count of moves would tell others whether a pass was chosen or forced.
    return f"{view.public.deal_number}.{view.public.turn_count}.{view.drawn + len(view.run)}"


def last_card_id(view: SeatView, seat: int) -> str:
    """The same for a shout. It lasts while others move, until the hand that it is about next grows."""
    history = view.public.history
    taken = sum([event.count for event in history if isinstance(event, Took) and event.seat == seat])
    return f"{view.public.deal_number}.{taken + view.drawn * (seat == view.seat)}"

"""What ties a move's button to the position it was offered in."""

from engine.view import SeatView


def position_id(view: SeatView) -> str:
    # It counts turns, because a count of moves would tell others whether a pass was chosen or forced.
    return f"{view.public.deal_number}.{view.public.turn_count}.{view.drawn}"

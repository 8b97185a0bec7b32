"""A person's unfinished tables in one place, in the order in which they need them."""

from enum import IntEnum

from msgspec import Struct

from bot.model.deadlines import next_deadline
from bot.model.person import Person
from bot.model.phases import BetweenDeals, InPlay, Timed
from bot.model.table import Table


class Need(IntEnum):
    ANSWER = 0
    MOVE = 1
    NOTHING = 2
    PARKED = 3


class Item(Struct, frozen=True):
    table: Table
    need: Need
    # The seat on turn.
    turn: int | None = None

    @property
    def urgency(self) -> tuple[Need, float]:
        """By when a turn ends, and not by its next mention."""
        phase = self.table.phase
        if isinstance(phase, InPlay) and isinstance(phase.clock, Timed):
            return self.need, phase.clock.ends_at
        return self.need, next_deadline(self.table).at


class Agenda(Struct, frozen=True):
    page: int
    pages: int
    items: list[Item]


def item_for(table: Table, turn: int | None, person: Person) -> Item | None:
    """Of a live table. None if it only lists them as a guest, or they have lost their seat."""
    phase, seat = table.phase, table.seat_of(person)
    if table.challenged is not None and table.challenged == table.seat_ever_of(person):
        return Item(table, Need.ANSWER)
    if seat is None:
        return None
    turn = turn if isinstance(phase, InPlay) else None
    between = isinstance(phase, BetweenDeals) and seat not in phase.ready and table.player(seat).plays
    return Item(table, Need.MOVE if turn == seat or between else Need.NOTHING, turn)

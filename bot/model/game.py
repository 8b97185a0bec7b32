"""A table together with its cards. Screens get the table and a view, never this."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from bot.model.career import Result
from bot.model.refusal import Refusal, RefusedError
from bot.model.table import Table
from engine.match import Match
from engine.view import PublicView, SeatView, public_view, seat_view


class Game(Struct, frozen=True):
    table: Table
    match: Match | None = None
    # How many lines of the match's record are stored, and the ones that are not yet.
    saved_lines: int = 0
    unsaved_lines: tuple[str, ...] = ()
    # Also to be stored: which of those lines a person chose, and the results that the change has settled.
    chosen_line: int | None = None
    results: tuple[Result, ...] = ()
    # Where a daily deal's shuffles come from.
    seed: str | None = None

    @property
    def line_count(self) -> int:
        return self.saved_lines + len(self.unsaved_lines)

    @property
    def dealt(self) -> Match:
        if self.match is None:
            raise RefusedError(Refusal.NOT_DEALT)
        return self.match

    @property
    def public(self) -> PublicView | None:
        return None if self.match is None else public_view(self.match)

    def view_for(self, user_id: int) -> SeatView | None:
        seat = self.table.seat_of(user_id)
        return None if self.match is None or seat is None else seat_view(self.match, seat)

    def with_table(self, **changes: Any) -> "Game":
        return replace(self, table=replace(self.table, **changes))

    def with_seat(self, number: int, **changes: Any) -> "Game":
        return replace(self, table=self.table.with_seat(number, **changes))

    def advanced(self, match: Match, line: str) -> "Game":
        return replace(self, match=match, unsaved_lines=(*self.unsaved_lines, line))

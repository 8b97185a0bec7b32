"""A table together with its cards. Screens get the table and a view, never this."""

from enum import IntEnum

from msgspec import Struct

from bot.model.kinds import Kind
from bot.model.person import Person
from bot.model.phases import Phase
from bot.model.player import Player, Presence
from bot.model.refusal import Refusal, RefusedError
from bot.model.table import Table
from bot.model.typed_replace import replace
from engine.match import Match
from engine.rules import PRACTICE_DEAL
from engine.view import PublicView, SeatView, public_view, seat_view


class Chooser(IntEnum):
    NOBODY = 0
    PERSON = 1
    PERSON_WITH_HINT = 2


class Line(Struct, frozen=True):
    """One step of a match's record."""

    text: str
    chooser: Chooser = Chooser.NOBODY
    opens_deal: int | None = None


class Game(Struct, frozen=True):
    table: Table
    match: Match | None = None
    # How many lines of the match's record are stored, and the ones that are not yet.
    saved_lines: int = 0
    unsaved_lines: tuple[Line, ...] = ()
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

    @property
    def stage(self) -> int:
        """Rises as each deal starts and ends. What a person confirms or votes for holds within one stage."""
        match = self.match
        return 0 if match is None else 1 + 2 * self.period + (match.deal.outcome is not None)

    @property
    def period(self) -> int:
        """The deal's number, except that in Countdown each going-out counts as the end of a deal."""
        match = self.dealt
        return match.deal_number + len(match.gains) * bool(match.terms.rules.countdown)

    @property
    def turn(self) -> tuple[int, int]:
        """The deal's number and the turn's."""
        return self.dealt.deal_number, self.dealt.deal.turn_count

    def has_finished(self, deal_number: int) -> bool:
        match = self.dealt
        first = PRACTICE_DEAL if match.terms.practice else 1
        return first <= deal_number <= match.deal_number - (match.deal.outcome is None)

    def only_reacted_since(self, before: "Game") -> bool:
        if self.match is None or self.match is not before.match or self.table.phase != before.table.phase:
            return False
        seats = zip(before.table.seats, self.table.seats, strict=True)
        return any(old and new and old.reacted != new.reacted for old, new in seats)

    def view_for(self, person: Person) -> SeatView | None:
        seat = self.table.seat_of(person)
        if self.match is None or seat is None or not self.table.player(seat).dealt_in:
            return None
        return seat_view(self.match, seat)

    def with_table(self, table: Table) -> "Game":
        return replace(self, table=table)

    def with_kind(self, kind: Kind) -> "Game":
        return self.with_table(replace(self.table, kind=kind))

    def with_phase(self, phase: Phase) -> "Game":
        return self if phase == self.table.phase else self.with_table(replace(self.table, phase=phase))

    def with_player(self, seat: int, player: Player | None) -> "Game":
        return self.with_table(self.table.with_seat(seat, player))

    def with_presence(self, seat: int, presence: Presence) -> "Game":
        return self.with_player(seat, replace(self.table.player(seat), presence=presence))

    def advanced(self, match: Match, line: Line) -> "Game":
        return replace(self, match=match, unsaved_lines=(*self.unsaved_lines, line))

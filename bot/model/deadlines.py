"""The next thing that will happen to a table if nobody does anything."""

from enum import StrEnum
from typing import assert_never

from msgspec import Struct

from bot.model.daily import OVERTIME, end_of
from bot.model.kinds import Daily
from bot.model.phases import (
    BetweenDeals,
    Countdown,
    InPlay,
    Lobby,
    Over,
    Parked,
    Paused,
    Recalling,
    Timed,
    Untimed,
)
from bot.model.player import Asking, Joining, Playing
from bot.model.table import Table


class Due(StrEnum):
    """Of deadlines that coincide, the one that comes first here falls first."""

    CATCH = "catch"
    NUDGE = "nudge"
    TIME_OUT = "time out"
    NEXT_DEAL = "next deal"
    UNPAUSE = "unpause"
    TURN_AWAY = "turn away"
    OUT = "out"
    PARK = "park"
    END_RECALL = "end recall"
    EXPIRE = "expire"
    DELETE = "delete"


_ORDER = {due: number for number, due in enumerate(Due)}


class Deadline(Struct, frozen=True):
    at: float
    due: Due


def next_deadline(table: Table) -> Deadline:
    deadlines = [_of_phase(table)]
    if table.live:
        for seat, player in table.players:
            if isinstance(player.presence, Asking):
                deadlines.append(Deadline(player.presence.until, Due.TURN_AWAY))
            elif player.absent and (at := out_at(table, seat)) is not None:
                deadlines.append(Deadline(at, Due.OUT))
        deadlines += [Deadline(watch.at, Due.CATCH) for watch in table.watches]
        if isinstance(table.kind, Daily):
            deadlines.append(Deadline(end_of(table.kind.day) + OVERTIME, Due.EXPIRE))
        elif table.moved_at:
            deadlines.append(Deadline(table.moved_at + table.pace.kept, Due.EXPIRE))
    if len(deadlines) == 1:
        return deadlines[0]
    return min(deadlines, key=lambda deadline: (round(deadline.at, 1), _ORDER[deadline.due]))


def _of_phase(table: Table) -> Deadline:
    match table.phase:
        case InPlay(clock) | BetweenDeals(clock):
            return _of_clock(clock)
        case Lobby(closes_at=at) | Parked(at):
            return Deadline(at, Due.EXPIRE)
        case Recalling(at):
            return Deadline(at, Due.END_RECALL)
        case Over(deleted_at=at):
            return Deadline(at, Due.DELETE)
    assert_never(table.phase)


def _of_clock(clock: Timed | Countdown | Untimed | Paused) -> Deadline:
    match clock:
        case Timed(ends_at, nudge_at):
            return Deadline(ends_at, Due.TIME_OUT) if nudge_at is None else Deadline(nudge_at, Due.NUDGE)
        case Countdown(at):
            return Deadline(at, Due.NEXT_DEAL)
        case Untimed(at):
            return Deadline(at, Due.PARK)
        case Paused(until=at):
            return Deadline(at, Due.UNPAUSE)
    assert_never(clock)


def play_is_running(table: Table) -> bool:
    """Absence counts only while somebody is there. Else the last to wander off would beat the first."""
    if not isinstance(table.phase, InPlay | BetweenDeals) or table.pause is not None:
        return False
    return any(
        isinstance(player.presence, Playing | Joining) and not player.absent for _, player in table.players
    )


def out_at(table: Table, seat: int) -> float | None:
    """When an absent person will be out, if play keeps running. A slow game counts their turns instead."""
    player = table.player(seat)
    if not player.absent or table.slow or not play_is_running(table):
        return None
    return table.changed_at + table.pace.out_after - player.seconds_away

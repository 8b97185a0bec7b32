"""Seasons, which are UTC months, and the titles that people win."""

from datetime import UTC, datetime
from enum import StrEnum

from msgspec import Struct


class SeasonRecord(Struct, frozen=True):
    # The sum of the rating changes that the results showed.
    gain: int
    matches: int


class Contest(StrEnum):
    SEASON = "season"
    TOURNAMENT = "tournament"


class Title(Struct, frozen=True):
    contest: Contest
    month: int


def month_of(moment: float) -> int:
    """Counted from January of the year 0."""
    date = datetime.fromtimestamp(moment, UTC)
    return 12 * date.year + date.month - 1


def start_of(month: int) -> datetime:
    return datetime(month // 12, month % 12 + 1, 1, tzinfo=UTC)

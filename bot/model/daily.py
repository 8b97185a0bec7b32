"""The daily deal: one deal a UTC day, the same for everyone."""

from datetime import date, timedelta

from msgspec import Struct

from bot.model.options import Length, Level, Options
from bot.model.pace import DAY, HOUR
from engine.scoring import Outcome

DAILY_OPTIONS = Options(seats=2, length=Length.SINGLE, ai=Level.EXPERT, rated=False)
# How long past midnight someone who is in the middle of the deal may go on.
OVERTIME = HOUR


class DailySummary(Struct, frozen=True):
    day: int
    score: int
    # None for a deal that was stored without it.
    experts_score: int | None
    streak: int
    # The day's best results, as names and scores, in the server where the person is now, and how many there are.
    leaders: list[tuple[str, int]]
    players: int
    # None unless the person finished the deal in that server.
    place: int | None


def day_of(moment: float) -> int:
    return int(moment // DAY)


def end_of(day: int) -> float:
    return (day + 1) * DAY


def date_of(day: int) -> date:
    return date(1970, 1, 1) + timedelta(days=day)


def daily_score(outcome: Outcome) -> int:
    """The person has the first seat. Points won count for them, and points given away against."""
    return outcome.gains[0] - outcome.gains[1]

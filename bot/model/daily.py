"""The daily deal: one deal a UTC day, the same for everyone."""

from datetime import date, timedelta

from msgspec import Struct

from bot.model.options import Length, Level, Options
from engine.scoring import Outcome

SECONDS_A_DAY = 24 * 3600
DAILY_OPTIONS = Options(seats=2, length=Length.SINGLE, ai=Level.EXPERT, rated=False)


class DailySummary(Struct, frozen=True):
    day: int
    score: int
    experts_score: int
    streak: int
    # The server's best results of the day as names and scores, how many there are, and the person's place.
    leaders: list[tuple[str, int]]
    players: int
    place: int


def day_of(moment: float) -> int:
    return int(moment // SECONDS_A_DAY)


def date_of(day: int) -> date:
    return date(1970, 1, 1) + timedelta(days=day)


def daily_score(outcome: Outcome) -> int:
    """The person has the first seat. Points won count for them, and points given away against."""
    return outcome.gains[0] - outcome.gains[1]

"""What the leaderboard and a person's stats show."""

from msgspec import Struct

from bot.model.career import Career, RulePoints
from bot.model.pace import DAY
from bot.model.seasons import SeasonRecord, Title

RANKED_FOR = 30 * DAY


class Ranked(Struct, frozen=True):
    rank: int
    key: int
    career: Career
    season: SeasonRecord | None = None


class Leaderboard(Struct, frozen=True):
    page: int
    pages: int
    rows: list[Ranked]
    own: Ranked | None
    # None is all time.
    month: int | None = None
    # Whether whoever asked is left out by a bar.
    barred: bool = False


class Stats(Struct, frozen=True):
    career: Career
    # None for someone who is not in the current ranking.
    rank: int | None
    # The time and rating after each of the latest rated matches.
    history: tuple[tuple[float, float], ...]
    # How often the person finished ahead of, level with and behind whoever asked.
    against_caller: tuple[int, int, int] | None
    other_points: tuple[RulePoints, ...] = ()
    titles: tuple[Title, ...] = ()
    barred: bool = False

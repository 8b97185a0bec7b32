"""A person's record in one server. These fields are the stored format, so renaming one needs a migration."""

from msgspec import Struct

from bot.model.options import Level

# Games outside any server are kept under this server id.
NO_SERVER = 0
PROVISIONAL_MATCHES = 5
RECORDS_KEPT_DAYS = 730
# openskill's starting estimate of skill, and how it is spread out for people to read.
STARTING_SKILL, STARTING_RATING, RATING_PER_SKILL = 25.0, 1000, 20


class Career(Struct, frozen=True, kw_only=True):
    name: str = ""
    skill: float = STARTING_SKILL
    uncertainty: float = STARTING_SKILL / 3
    rated_matches: int = 0
    matches: int = 0
    matches_won: int = 0
    streak: int = 0
    best_streak: int = 0
    deals: int = 0
    deals_won: int = 0
    points: int = 0
    best_deal: int = 0
    # Games won and games lost at tables with AI seats of each level.
    against_ai: dict[Level, tuple[int, int]] = {}
    choices: int = 0
    good_choices: int = 0

    @property
    def rating(self) -> float:
        return STARTING_RATING + RATING_PER_SKILL * (self.skill - STARTING_SKILL)

    @property
    def provisional(self) -> bool:
        return self.rated_matches < PROVISIONAL_MATCHES


class Result(Struct, frozen=True):
    """How one person finished a game, and their career with it counted."""

    user_id: int
    # Among the people at the table, from 1.
    place: int
    rated: bool
    career: Career


class Ranked(Struct, frozen=True):
    rank: int
    user_id: int
    career: Career


class Leaderboard(Struct, frozen=True):
    page: int
    pages: int
    rows: list[Ranked]
    own: Ranked | None


class Stats(Struct, frozen=True):
    career: Career
    rank: int | None
    # The time and rating after each of the latest rated matches.
    history: tuple[tuple[float, float], ...]
    # How often the person finished ahead of, level with and behind whoever asked.
    against_caller: tuple[int, int, int] | None

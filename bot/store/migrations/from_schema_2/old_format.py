"""What schemas 1 and 2 stored as JSON, less the fields that have no use any more."""

from functools import cache
from typing import Literal

from msgspec import Struct

from bot.model.choosing import Choice, chosen
from bot.model.options import Length, Level, Options
from bot.model.person import Location
from engine.rules import Blocked


class OldOptions(Struct, frozen=True):
    rules: Literal["classic", "bicycle"] = "classic"
    seats: int = 4
    length: Length = Length.MATCH
    target: int | None = None
    power_cards: bool = False
    twos_stack: bool = False
    draw_limit: int | None = 1
    blocked: Blocked = Blocked.NO_WINNER
    ai: Level = Level.NORMAL
    rated: bool = True
    practice: bool = False
    turn_seconds: int = 60

    @cache  # noqa: B019
    def converted(self) -> Options:
        kept = (
            "seats",
            "length",
            "target",
            "ai",
            "rated",
            "practice",
            "turn_seconds",
            "power_cards",
            "draw_limit",
        )
        choices = [Choice(name, getattr(self, name)) for name in kept]
        options = chosen(Options(), *choices, Choice("stacking", self.twos_stack))
        options = chosen(options, Choice("rules", "bicycle"), Choice("blocked", self.blocked))
        return chosen(options, Choice("rules", self.rules))


class OldSeat(Struct, frozen=True):
    presence: Literal["ai", "playing", "away", "removed"] = "ai"
    # None for the AI, and for someone who has been forgotten.
    user_id: int | None = None
    name: str = ""
    newcomer: bool = False
    missed_turns: int = 0
    paused_in_deal: int | None = None
    ready: bool = False
    hints_used: int = 0
    hinted_at: str | None = None
    # Took a seat over from the AI, whose turns until then are in both counts.
    late: bool = False
    turns: int = 0
    ai_turns: int = 0
    agrees_to_end: bool = False
    # Removed someone from a rated match, or ended it without the others' agreement.
    forfeited: bool = False
    score_when_removed: int | None = None
    # Before and after.
    ratings: tuple[int, int] | None = None

    @property
    def forgotten(self) -> bool:
        return self.presence == "removed" and self.user_id is None

    @property
    def placed_last(self) -> bool:
        stood_in = self.ai_turns * 4 > self.turns and self.user_id is not None and not self.late
        return self.forfeited or stood_in


class OldTable(Struct, frozen=True):
    id: int
    place: Location
    options: OldOptions
    # A user id, like `owner` and `barred`.
    host: int | None
    seats: tuple[OldSeat, ...]
    status: Literal["lobby", "playing", "parked", "finished", "ended"]
    opened_at: float
    pressed_at: float
    saved_at: float
    options_version: int = 0
    rated: bool = False
    owner: int | None = None
    day: int | None = None
    shared: bool = False
    closed: bool = False
    barred: tuple[int, ...] = ()
    message_id: int | None = None
    nudge_id: int | None = None
    nudged: bool = False
    paused_until: float | None = None

    @property
    def over(self) -> bool:
        return self.status in ("finished", "ended")


class OldCareer(Struct, frozen=True):
    name: str = ""
    skill: float = 25.0
    uncertainty: float = 25 / 3
    rated_matches: int = 0
    matches: int = 0
    matches_won: int = 0
    streak: int = 0
    best_streak: int = 0
    deals: int = 0
    deals_won: int = 0
    points: int = 0
    best_deal: int = 0
    against_ai: dict[Level, tuple[int, int]] = {}
    choices: int = 0
    good_choices: int = 0

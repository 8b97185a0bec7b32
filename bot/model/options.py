"""What a lobby can choose, and the engine's terms that follow from it."""

from enum import StrEnum
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from bot.model.refusal import Refusal, RefusedError
from engine.rules import (
    BICYCLE,
    CLASSIC,
    MAX_SEATS,
    MIN_SEATS,
    TARGETS,
    Blocked,
    Rules,
    Terms,
    default_target,
)


class RuleSet(StrEnum):
    CLASSIC = "classic"
    BICYCLE = "bicycle"


class Length(StrEnum):
    MATCH = "match"
    SINGLE = "single"


class Level(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    EXPERT = "expert"


class Options(Struct, frozen=True, kw_only=True):
    rules: RuleSet = RuleSet.CLASSIC
    seats: int = 4
    length: Length = Length.MATCH
    # None leaves the target to the number of seats.
    target: int | None = None
    power_cards: bool = False
    twos_stack: bool = False
    draw_limit: int | None = 1
    # Bicycle only: Classic always lets the lowest hand win.
    blocked: Blocked = Blocked.NO_WINNER
    practice: bool = False
    ai: Level = Level.NORMAL
    turn_seconds: int = 60
    # It takes effect only in a server, with two or more people.
    rated: bool = True


CHOICES: dict[str, tuple[Any, ...]] = {
    "rules": tuple(RuleSet),
    "seats": tuple(range(MIN_SEATS, MAX_SEATS + 1)),
    "ai": tuple(Level),
    "length": tuple(Length),
    "target": (None, *TARGETS),
    "power_cards": (False, True),
    "twos_stack": (False, True),
    "draw_limit": (1, 3, None),
    "blocked": (Blocked.NO_WINNER, Blocked.LOWEST_HAND_WINS),
    "rated": (True, False),
    "practice": (False, True),
    "turn_seconds": (30, 60, 120, 300),
}


def in_force(options: Options) -> list[str]:
    """The names of the options that mean something beside the others."""
    classic = options.rules is RuleSet.CLASSIC
    applies = {
        "target": options.length is Length.MATCH,
        "rated": options.length is Length.MATCH,
        "power_cards": classic,
        "twos_stack": classic and options.power_cards,
        "draw_limit": classic,
        "blocked": not classic,
    }
    return [name for name in CHOICES if applies.get(name, True)]


def changed(options: Options, **choices: Any) -> Options:
    """Apply some choices, and put back to its default any option that they leave with no meaning."""
    options = replace(options, **choices)
    if choices.get("power_cards") and options.rules is RuleSet.BICYCLE:
        raise RefusedError(Refusal.BICYCLE_HAS_NO_POWER_CARDS)
    return Options(**{name: getattr(options, name) for name in in_force(options)})


def parse_choice(name: str, text: str) -> dict[str, Any]:
    """Read a menu's value, which is a choice written with `str`."""
    for choice in CHOICES.get(name, ()):
        if str(choice) == text:
            return {name: choice}
    raise RefusedError(Refusal.UNKNOWN_BUTTON)


def rules_of(options: Options) -> Rules:
    if options.rules is RuleSet.BICYCLE:
        return replace(BICYCLE, blocked=options.blocked)
    return replace(
        CLASSIC, power_cards=options.power_cards, twos_stack=options.twos_stack, draw_limit=options.draw_limit
    )


def terms_of(options: Options, people: int = 0) -> Terms:
    seats = max(options.seats, people)
    target = (options.target or default_target(seats)) if options.length is Length.MATCH else None
    return Terms(rules_of(options), seats, target, options.practice)

"""What a lobby can choose. The slash command, the menus, server defaults and the rules screen all read this."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated, get_type_hints

import msgspec
from msgspec import Struct

from bot.i18n import mark
from bot.model.refusal import Refusal, RefusedError
from bot.model.typed_replace import replace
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


Value = StrEnum | int | bool | None
ON_OFF: Mapping[Value, str] = {False: mark("off"), True: mark("on")}


def _numbers(*values: int) -> dict[Value, str]:
    return {value: str(value) for value in values}


@dataclass(frozen=True, eq=False)
class Option:
    title: str
    description: str
    # Each value, and the word for it.
    words: Mapping[Value, str]
    # Whether `/crazy8 start` takes it.
    typed: bool = False
    rule_sets: tuple[RuleSet, ...] = tuple(RuleSet)
    needs: Callable[["Options"], bool] = lambda options: True
    # The values that depart from the published rules, as a table lists them.
    house_rules: Mapping[Value, str] = field(default_factory=dict)


class Options(Struct, frozen=True, kw_only=True):
    """An option that the others leave with no meaning keeps its value, for when it has one again."""

    rules: Annotated[
        RuleSet,
        Option(
            mark("Rules"),
            mark("Which published rules to play by"),
            {RuleSet.CLASSIC: mark("Classic"), RuleSet.BICYCLE: mark("Bicycle")},
            typed=True,
        ),
    ] = RuleSet.CLASSIC
    seats: Annotated[
        int,
        Option(
            mark("Seats"),
            mark("How many seats. The AI takes the empty ones"),
            _numbers(*range(MIN_SEATS, MAX_SEATS + 1)),
            typed=True,
        ),
    ] = 4
    length: Annotated[
        Length,
        Option(
            mark("Length"),
            mark("A match to a target score, or one deal"),
            {Length.MATCH: mark("match"), Length.SINGLE: mark("single deal")},
            typed=True,
        ),
    ] = Length.MATCH
    target: Annotated[
        int | None,
        Option(
            mark("Points to win"),
            mark("The score that ends the match"),
            {None: mark("by seats (100 or 250)")} | _numbers(*TARGETS),
            needs=lambda options: options.length is Length.MATCH,
        ),
    ] = None
    power_cards: Annotated[
        bool,
        Option(
            mark("Power cards"),
            mark("2 draws two, queen skips, ace reverses (Classic only)"),
            ON_OFF,
            typed=True,
            rule_sets=(RuleSet.CLASSIC,),
        ),
    ] = False
    twos_stack: Annotated[
        bool,
        Option(
            mark("Twos stack"),
            mark("A 2 can be answered with another, and the draws add up"),
            ON_OFF,
            rule_sets=(RuleSet.CLASSIC,),
            needs=lambda options: options.power_cards,
            house_rules={True: mark("twos stack")},
        ),
    ] = False
    draw_limit: Annotated[
        int | None,
        Option(
            mark("Draw limit"),
            mark("The most cards drawn in one turn"),
            _numbers(1, 3) | {None: mark("none")},
            rule_sets=(RuleSet.CLASSIC,),
            house_rules={3: mark("draw limit 3"), None: mark("no draw limit")},
        ),
    ] = 1
    blocked: Annotated[
        Blocked,
        Option(
            mark("Blocked deal"),
            mark("Who scores when nobody can play or draw"),
            {Blocked.NO_WINNER: mark("no winner"), Blocked.LOWEST_HAND_WINS: mark("lowest hand wins")},
            rule_sets=(RuleSet.BICYCLE,),
            house_rules={Blocked.LOWEST_HAND_WINS: mark("lowest hand wins a blocked deal")},
        ),
    ] = Blocked.NO_WINNER
    ai: Annotated[
        Level,
        Option(
            mark("AI level"),
            mark("How well the AI plays"),
            {Level.EASY: mark("easy"), Level.NORMAL: mark("normal"), Level.EXPERT: mark("expert")},
            typed=True,
        ),
    ] = Level.NORMAL
    rated: Annotated[
        bool,
        Option(
            mark("Rated"),
            mark("Whether a match between people in a server moves their ratings"),
            ON_OFF,
            needs=lambda options: options.length is Length.MATCH,
        ),
    ] = True
    practice: Annotated[
        bool,
        Option(mark("Practice deal"), mark("An unscored deal first, which explains each rule"), ON_OFF),
    ] = False
    turn_seconds: Annotated[
        int,
        Option(
            mark("Seconds a turn"),
            mark("How long a turn may take while others wait"),
            _numbers(30, 60, 120, 300),
        ),
    ] = 60


OPTIONS: dict[str, Option] = {
    name: hint.__metadata__[0] for name, hint in get_type_hints(Options, include_extras=True).items()
}
TYPED_OPTIONS = tuple(name for name, option in OPTIONS.items() if option.typed)


class Choice(Struct, frozen=True):
    """One of an option's declared values."""

    name: str
    value: Value


def parse_choice(name: str, text: str) -> Choice:
    """Read a value that was written with `str`."""
    for value in OPTIONS[name].words if name in OPTIONS else ():
        if str(value) == text:
            return Choice(name, value)
    raise RefusedError(Refusal.UNKNOWN_BUTTON)


def chosen(options: Options, *choices: Choice) -> Options:
    picked = {choice.name: choice.value for choice in choices}
    options = msgspec.convert(msgspec.structs.asdict(options) | picked, Options)
    if picked.get("power_cards") and "power_cards" not in in_force(options):
        raise RefusedError(Refusal.BICYCLE_HAS_NO_POWER_CARDS)
    return options


def in_force(options: Options) -> dict[str, Value]:
    """The options that mean something beside the others."""
    return {
        name: getattr(options, name)
        for name, option in OPTIONS.items()
        if options.rules in option.rule_sets and option.needs(options)
    }


def rules_of(options: Options) -> Rules:
    if options.rules is RuleSet.BICYCLE:
        return replace(BICYCLE, blocked=options.blocked)
    stack = options.power_cards and options.twos_stack
    return replace(CLASSIC, power_cards=options.power_cards, twos_stack=stack, draw_limit=options.draw_limit)


def terms_of(options: Options, people: int = 0) -> Terms:
    seats = max(options.seats, people)
    target = (options.target or default_target(seats)) if options.length is Length.MATCH else None
    return Terms(rules_of(options), seats, target, options.practice)

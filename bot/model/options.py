"""What a lobby can choose. The slash command, the menus, server defaults and the rules screen all read this."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated, NamedTuple, get_type_hints

import msgspec
from msgspec import Struct

from bot.i18n import CATALOGUES, ENGLISH, mark, own_name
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
    THREE = "three"
    FIVE = "five"


_DEALS = {Length.THREE: 3, Length.FIVE: 5}


class Level(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    EXPERT = "expert"


class Subject(StrEnum):
    """A page of options."""

    LENGTH = "length"
    CARDS = "cards"
    PLAYERS = "players"
    # A table takes these from its server, and its host cannot change them.
    SERVER = "server"


Value = str | int | bool | None


class Meaning(NamedTuple):
    word: str
    # One line that says what it does, in which {word} may stand.
    effect: str


def _switch(off: str, on: str) -> dict[Value, Meaning]:
    return {False: Meaning(mark("off"), off), True: Meaning(mark("on"), on)}


def _numbers(effect: str, *values: int) -> dict[Value, Meaning]:
    return {value: Meaning(str(value), effect) for value in values}


def _languages() -> dict[Value, Meaning]:
    effect = mark("For the table and its mentions. Hands follow each player")
    return {code: Meaning(own_name(code), effect) for code in (ENGLISH, *sorted(CATALOGUES))}


@dataclass(frozen=True, eq=False)
class Option:
    subject: Subject
    title: str
    values: Mapping[Value, Meaning]
    # `/crazy8 start` takes the options that have one.
    description: str | None = None
    rule_sets: tuple[RuleSet, ...] = tuple(RuleSet)
    needs: Callable[["Options"], bool] = lambda options: True
    # The values that depart from the published rules, as a table lists them.
    house_rules: Mapping[Value, str] = field(default_factory=dict)


class Options(Struct, frozen=True, kw_only=True):
    """An option that the others leave with no meaning keeps its value, for when it has one again."""

    rules: Annotated[
        RuleSet,
        Option(
            Subject.CARDS,
            mark("Rules"),
            {
                RuleSet.CLASSIC: Meaning(mark("Classic"), mark("Draw one card, then play or pass")),
                RuleSet.BICYCLE: Meaning(
                    mark("Bicycle"), mark("Draw until a card fits. Hands can grow large")
                ),
            },
            mark("Which published rules to play by"),
        ),
    ] = RuleSet.CLASSIC
    seats: Annotated[
        int,
        Option(
            Subject.PLAYERS,
            mark("Seats"),
            _numbers(mark("The AI fills the table up to {word}"), *range(MIN_SEATS, MAX_SEATS + 1)),
            mark("How many seats. The AI takes the empty ones"),
        ),
    ] = 4
    length: Annotated[
        Length,
        Option(
            Subject.LENGTH,
            mark("Length"),
            {
                Length.MATCH: Meaning(mark("match"), mark("Deals go on until someone has the points to win")),
                Length.SINGLE: Meaning(
                    mark("single deal"), mark("The first to go out wins. It is not rated")
                ),
                Length.THREE: Meaning(mark("3 deals"), mark("The highest score after {word} wins")),
                Length.FIVE: Meaning(mark("5 deals"), mark("The highest score after {word} wins")),
            },
            mark("A match to a target score, or 1, 3 or 5 deals"),
        ),
    ] = Length.MATCH
    target: Annotated[
        int | None,
        Option(
            Subject.LENGTH,
            mark("Points to win"),
            {None: Meaning(mark("by seats"), mark("100 points, or 250 from five seats up"))}
            | _numbers(mark("The first to {word} points wins"), *TARGETS),
            needs=lambda options: options.length is Length.MATCH,
        ),
    ] = None
    power_cards: Annotated[
        bool,
        Option(
            Subject.CARDS,
            mark("Power cards"),
            _switch(mark("Only eights are special"), mark("2 draws two, queen skips, ace reverses")),
            mark("2 draws two, queen skips, ace reverses (Classic only)"),
            rule_sets=(RuleSet.CLASSIC,),
        ),
    ] = False
    twos_stack: Annotated[
        bool,
        Option(
            Subject.CARDS,
            mark("Twos stack"),
            _switch(
                mark("A 2 cannot be answered"), mark("A 2 can be answered with another, and the draws add up")
            ),
            rule_sets=(RuleSet.CLASSIC,),
            needs=lambda options: options.power_cards,
            house_rules={True: mark("twos stack")},
        ),
    ] = False
    draw_limit: Annotated[
        int | None,
        Option(
            Subject.CARDS,
            mark("Draw limit"),
            _numbers(mark("The most cards drawn in one turn is {word}"), 1, 3)
            | {None: Meaning(mark("none"), mark("Draw until a card fits"))},
            rule_sets=(RuleSet.CLASSIC,),
            house_rules={3: mark("draw limit 3"), None: mark("no draw limit")},
        ),
    ] = 1
    blocked: Annotated[
        Blocked,
        Option(
            Subject.CARDS,
            mark("Blocked deal"),
            {
                Blocked.NO_WINNER: Meaning(mark("no winner"), mark("If nobody can move, nobody scores")),
                Blocked.LOWEST_HAND_WINS: Meaning(
                    mark("lowest hand wins"), mark("If nobody can move, the fewest points in hand win")
                ),
            },
            rule_sets=(RuleSet.BICYCLE,),
            house_rules={Blocked.LOWEST_HAND_WINS: mark("lowest hand wins a blocked deal")},
        ),
    ] = Blocked.NO_WINNER
    ai: Annotated[
        Level,
        Option(
            Subject.PLAYERS,
            mark("AI level"),
            {
                Level.EASY: Meaning(mark("easy"), mark("Plays any card that fits")),
                Level.NORMAL: Meaning(mark("normal"), mark("Plays by the five Tips under Rules")),
                Level.EXPERT: Meaning(mark("expert"), mark("Plays to win, and gives the hints")),
            },
            mark("How well the AI plays"),
        ),
    ] = Level.NORMAL
    rated: Annotated[
        bool,
        Option(
            Subject.PLAYERS,
            mark("Rated"),
            _switch(
                mark("No rating moves, and people can join later"),
                mark("A match between people in a server moves their ratings"),
            ),
            needs=lambda options: options.length is not Length.SINGLE,
        ),
    ] = True
    practice: Annotated[
        bool,
        Option(
            Subject.LENGTH,
            mark("Practice deal"),
            _switch(
                mark("No practice: every deal is scored"),
                mark("An unscored deal first, which explains each rule"),
            ),
        ),
    ] = False
    turn_seconds: Annotated[
        int,
        Option(
            Subject.LENGTH,
            mark("Seconds a turn"),
            _numbers(mark("While others wait, the AI plays after {word} seconds"), 30, 60, 120, 300),
        ),
    ] = 60
    language: Annotated[
        str | None,
        Option(
            Subject.SERVER,
            mark("Language"),
            {None: Meaning(mark("as Discord reports"), mark("Discord reports English for most servers"))}
            | _languages(),
        ),
    ] = None
    reactions: Annotated[
        bool,
        Option(
            Subject.SERVER,
            mark("Reactions"),
            _switch(mark("Neither players nor the AI react"), mark("Players and the AI react with emoji")),
        ),
    ] = True


OPTIONS: dict[str, Option] = {
    name: hint.__metadata__[0] for name, hint in get_type_hints(Options, include_extras=True).items()
}
TYPED_OPTIONS = tuple(name for name, option in OPTIONS.items() if option.description)
SERVER_OPTIONS = tuple(name for name, option in OPTIONS.items() if option.subject is Subject.SERVER)


class Choice(Struct, frozen=True):
    """One of an option's declared values."""

    name: str
    value: Value


def parse_choice(name: str, text: str) -> Choice:
    """Read a value that was written with `str`."""
    for value in OPTIONS[name].values if name in OPTIONS else ():
        if str(value) == text:
            return Choice(name, value)
    raise RefusedError(Refusal.UNKNOWN_BUTTON)


def chosen(options: Options, *choices: Choice) -> Options:
    picked = {choice.name: choice.value for choice in choices}
    options = msgspec.convert(msgspec.structs.asdict(options) | picked, Options)
    if picked.get("power_cards") and "power_cards" not in in_force(options):
        raise RefusedError(Refusal.BICYCLE_HAS_NO_POWER_CARDS)
    return options


def for_rematch(options: Options, defaults: Options) -> Options:
    """The same again, without the lessons, and under the server's settings as they are now."""
    settings = [Choice(name, getattr(defaults, name)) for name in SERVER_OPTIONS]
    return replace(chosen(options, *settings), practice=False)


def for_practice(options: Options) -> Options:
    return replace(options, practice=True, seats=3, length=Length.SINGLE, ai=Level.EASY)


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
    return Terms(rules_of(options), seats, target, options.practice, _DEALS.get(options.length, 1))

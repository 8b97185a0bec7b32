"""What a lobby can choose. The slash command, the menus, server defaults and the rules screen all read this."""

from enum import StrEnum
from typing import Annotated, get_type_hints

from msgspec import Struct

from bot.i18n import CATALOGUES, ENGLISH, mark
from bot.model.option import Meaning, Option, Subject, Value, numbers, switch
from bot.model.pace import HOUR, Pace, live_pace, slow_pace
from bot.model.rule_choices import RULE_OPTIONS, has_power_cards, rules_in_force
from bot.model.rule_sets import CLASSIC_KEY, PRESET_WORDS, SavedSet
from engine.presets import PRESETS
from engine.rules import MAX_SEATS, MIN_SEATS, TARGETS, Rules, Terms, default_target

SHORTEST_RATED_COUNTDOWN = 5


class Length(StrEnum):
    MATCH = "match"
    SINGLE = "single"
    THREE = "three"
    FIVE = "five"


_DEALS = {Length.THREE: 3, Length.FIVE: 5}


class Speed(StrEnum):
    LIVE = "live"
    SLOW = "slow"


class Level(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    EXPERT = "expert"


def _languages() -> dict[Value, Meaning]:
    """Their words are only codes here, since loading each one's own name would slow every start."""
    effect = mark("For the table and its mentions. Hands follow each player")
    return {code: Meaning(code, effect) for code in (ENGLISH, *sorted(CATALOGUES))}


class Options(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """An option that the others leave with no meaning keeps its value, for when it has one again."""

    # The key of the rule set to start from, and a copy of that set if it is a saved one.
    rules: Annotated[
        str, Option(Subject.CARDS, mark("Rules"), PRESET_WORDS, mark("Which rules to play by"))
    ] = CLASSIC_KEY
    saved: SavedSet | None = None
    # By key, what each rule set has been changed to.
    changed: tuple[tuple[str, Rules], ...] = ()
    seats: Annotated[
        int,
        Option(
            Subject.PLAYERS,
            mark("Seats"),
            numbers(mark("The AI fills the table up to {word}"), *range(MIN_SEATS, MAX_SEATS + 1)),
            mark("How many seats. The AI takes the empty ones"),
        ),
    ] = 4
    length: Annotated[
        Length,
        Option(
            Subject.LENGTH,
            mark("Length"),
            {
                Length.MATCH: Meaning(mark("match"), mark("Deals go on until someone reaches the target")),
                Length.SINGLE: Meaning(
                    mark("single deal"), mark("The first to go out wins. It is not rated")
                ),
                Length.THREE: Meaning(mark("3 deals"), mark("The best score after {word} wins")),
                Length.FIVE: Meaning(mark("5 deals"), mark("The best score after {word} wins")),
            },
            mark("A match to a target score, or 1, 3 or 5 deals"),
        ),
    ] = Length.MATCH
    target: Annotated[
        int | None,
        Option(
            Subject.LENGTH,
            mark("Points to win"),
            {
                None: Meaning(
                    mark("by seats"), mark("100 points, or 250 from five seats up if the winner collects")
                )
            }
            | numbers(mark("The match ends once someone has {word} points"), *TARGETS),
        ),
    ] = None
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
            switch(
                mark("No rating moves, and people can join later"),
                mark("A match between people in a server moves their ratings"),
            ),
        ),
    ] = True
    practice: Annotated[
        bool,
        Option(
            Subject.LENGTH,
            mark("Practice deal"),
            switch(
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
            numbers(mark("While others wait, the AI plays after {word} seconds"), 30, 60, 120, 300),
        ),
    ] = 60
    # Only the command that opens a table sets it, since it decides where the table lives.
    pace: Annotated[
        Speed,
        Option(
            Subject.LENGTH,
            mark("Pace"),
            {
                Speed.LIVE: Meaning(mark("live"), mark("Everyone plays now")),
                Speed.SLOW: Meaning(mark("slow"), mark("Over days, in a thread")),
            },
            mark("Play now, or over days in a thread"),
        ),
    ] = Speed.LIVE
    turn_hours: Annotated[
        int,
        Option(
            Subject.LENGTH,
            mark("Hours a turn"),
            numbers(mark("While others wait, the AI plays after {word} hours"), 12, 24, 72),
        ),
    ] = 24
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
            switch(mark("Neither players nor the AI react"), mark("Players and the AI react with emoji")),
        ),
    ] = True


_OWN_OPTIONS: dict[str, Option] = {
    name: hint.__metadata__[0]
    for name, hint in get_type_hints(Options, include_extras=True).items()
    if hasattr(hint, "__metadata__")
}
OPTIONS = _OWN_OPTIONS | RULE_OPTIONS
# Those of `/crazy8 start`. Buttons carry them in this order, so a new one goes at the end.
TYPED_OPTIONS = ("rules", "seats", "length", "power_cards", "ai", "pace")
SERVER_OPTIONS = tuple(name for name, option in OPTIONS.items() if option.subject is Subject.SERVER)


def in_force(options: Options) -> dict[str, Value]:
    """The options that a menu can change, and that mean something beside the others."""
    rules, slow = chosen_rules(options), options.pace is Speed.SLOW
    hidden = {
        "pace": True,
        "practice": slow,
        "turn_seconds": slow,
        "turn_hours": not slow,
        "length": bool(rules.countdown),
        "target": bool(rules.countdown) or options.length is not Length.MATCH,
        "rated": not can_be_rated(options),
    }
    power_cards = {"power_cards": has_power_cards(rules)} if options.rules == CLASSIC_KEY else {}
    own = {name: getattr(options, name) for name in _OWN_OPTIONS if not hidden.get(name)}
    return own | power_cards | rules_in_force(rules)


def pace_of(options: Options) -> Pace:
    slow = options.pace is Speed.SLOW
    return slow_pace(options.turn_hours * HOUR) if slow else live_pace(options.turn_seconds)


def can_be_rated(options: Options) -> bool:
    countdown = rules_of(options).countdown
    return countdown >= SHORTEST_RATED_COUNTDOWN if countdown else options.length is not Length.SINGLE


def base_rules(options: Options) -> Rules:
    return PRESETS[options.rules] if options.saved is None else options.saved.rules


def chosen_rules(options: Options) -> Rules:
    """With the choices that mean nothing just now."""
    return dict(options.changed).get(options.rules) or base_rules(options)


def rules_of(options: Options) -> Rules:
    return chosen_rules(options).in_effect


def terms_of(options: Options, people: int = 0) -> Terms:
    seats, rules = max(options.seats, people), rules_of(options)
    length = Length.SINGLE if rules.countdown else options.length
    target = (options.target or default_target(rules, seats)) if length is Length.MATCH else None
    return Terms(rules, seats, target, options.practice, _DEALS.get(length, 1))

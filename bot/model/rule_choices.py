"""The rules that a table can change, each with its words, and what changing one does to a rule set."""

from typing import Any

from msgspec.structs import asdict

from bot.i18n import mark
from bot.model.option import Meaning, Option, Subject, Value, numbers, switch
from bot.model.refusal import Refusal, RefusedError
from engine.effects import Effect
from engine.groups import JACK_COLOURS, RANKS, Group
from engine.presets import POWER_CARDS
from engine.rules import (
    COUNTDOWN_STARTS,
    DRAW_LIMITS,
    HAND_SIZES,
    LAST_CARD_PENALTIES,
    Blocked,
    Rules,
    Scoring,
    UnplayableError,
)

# Every screen that says what a card does reads this.
EFFECTS: dict[Value, Meaning] = {
    Effect.NOTHING: Meaning(mark("nothing"), mark("It fits by suit or rank, and does nothing more")),
    Effect.WILD: Meaning(
        mark("wild"), mark("It always fits, and calls a suit. Then only that suit or a wild card fits")
    ),
    Effect.SKIP: Meaning(mark("skip"), mark("The next seat is skipped")),
    Effect.REVERSE: Meaning(mark("reverse"), mark("Play changes direction. With two seats it skips")),
    Effect.AGAIN: Meaning(
        mark("again"), mark("You play again. As your last card it does not go out: you draw one")
    ),
    Effect.CANCEL: Meaning(mark("cancel"), mark("It answers any draw, whatever its suit, and nobody draws")),
    **{
        effect: Meaning(
            mark("draw {count}"), mark("The next seat draws {count} and misses a turn"), effect.draws
        )
        for effect in Effect
        if effect.only_draws
    },
}
_AS_ITS_RANK: dict[Value, Meaning] = {
    None: Meaning(mark("as its rank"), mark("It does what the others of its rank do"))
}
_GROUP_TITLES = {
    Group.ACE: mark("Aces"),
    Group.JACK: mark("Jacks"),
    Group.QUEEN: mark("Queens"),
    Group.KING: mark("Kings"),
    Group.QUEEN_OF_SPADES: mark("Queen of spades"),
    Group.BLACK_JACKS: mark("Black jacks"),
    Group.RED_JACKS: mark("Red jacks"),
}
CARD_OPTIONS = {
    str(group): Option(
        Subject.CARDS, _GROUP_TITLES.get(group, group), EFFECTS if group in RANKS else _AS_ITS_RANK | EFFECTS
    )
    for group in Group
}
# Each is named for a field of `Rules`.
FIELD_OPTIONS = {
    "short_pack": Option(
        Subject.CARDS,
        mark("Pack"),
        {
            False: Meaning(mark("{count} cards"), mark("Every rank"), 52),
            True: Meaning(mark("{count} cards"), mark("Seven to ace"), 32),
        },
    ),
    "jokers": Option(
        Subject.CARDS,
        mark("Jokers"),
        switch(mark("No jokers"), mark("Two a pack. A joker fits on anything and draws five")),
        house_rules={True: mark("jokers"), False: mark("no jokers")},
    ),
    "cards_each": Option(
        Subject.CARDS,
        mark("Cards each"),
        {None: Meaning(mark("as Classic"), mark("Seven with two seats, and otherwise five"))}
        | numbers(mark("Each seat is dealt {word} cards"), *HAND_SIZES),
    ),
    "stacking": Option(
        Subject.CARDS,
        mark("Draws stack"),
        switch(
            mark("A draw cannot be passed on"), mark("Any draw card answers any other, and the totals add")
        ),
        house_rules={True: mark("draws stack"), False: mark("draws do not stack")},
    ),
    "draw_limit": Option(
        Subject.CARDS,
        mark("Draw limit"),
        numbers(mark("The most cards drawn in one turn is {word}"), *filter(None, DRAW_LIMITS))
        | {None: Meaning(mark("none"), mark("Draw until a card fits"))},
        house_rules={3: mark("draw limit 3"), None: mark("no draw limit")},
    ),
    "runs": Option(
        Subject.CARDS,
        mark("Several of a rank"),
        switch(
            mark("One card a turn"), mark("After a card that is not wild, you may add others of its rank")
        ),
        house_rules={True: mark("several of a rank"), False: mark("one card a turn")},
    ),
    "last_card": Option(
        Subject.CARDS,
        mark("Last card"),
        {
            0: Meaning(mark("off"), mark("Nobody has to announce a last card")),
            **{
                count: Meaning(
                    mark("penalty {count}"),
                    mark("Announce your last card, or be caught and draw {count}"),
                    count,
                )
                for count in LAST_CARD_PENALTIES
            },
        },
    ),
    "scoring": Option(
        Subject.CARDS,
        mark("Scoring"),
        {
            Scoring.WINNER_COLLECTS: Meaning(
                mark("winner collects"), mark("The winner scores the other hands. The highest total wins")
            ),
            Scoring.OWN_POINTS: Meaning(
                mark("own points"), mark("You keep the points left in your hand. The lowest total wins")
            ),
        },
    ),
    "countdown": Option(
        Subject.LENGTH,
        mark("Countdown"),
        {
            0: Meaning(mark("off"), mark("Deals are scored in points")),
            **{
                start: Meaning(
                    mark("from {count}"),
                    mark("Go out {count} times to win. Your number is your wild rank"),
                    start,
                )
                for start in reversed(COUNTDOWN_STARTS)
            },
        },
    ),
    "blocked": Option(
        Subject.CARDS,
        mark("Blocked deal"),
        {
            Blocked.NO_WINNER: Meaning(mark("no winner"), mark("If nobody can move, nobody scores")),
            Blocked.LOWEST_HAND_WINS: Meaning(
                mark("lowest hand wins"), mark("If nobody can move, the fewest points in hand win")
            ),
        },
        house_rules={Blocked.LOWEST_HAND_WINS: mark("lowest hand wins a blocked deal")},
    ),
}
POWER_CARDS_OPTION = Option(
    Subject.CARDS,
    mark("Power cards"),
    switch(mark("Without the three power cards"), mark("2 draws two, queen skips, ace reverses")),
    mark("2 draws two, queen skips, ace reverses (Classic only)"),
)
RULE_OPTIONS = {"power_cards": POWER_CARDS_OPTION, **CARD_OPTIONS, **FIELD_OPTIONS}


def has_power_cards(rules: Rules) -> bool:
    return POWER_CARDS.items() <= set(rules.effects)


def is_editable(rules: Rules) -> bool:
    """Bicycle is played as published. Its one choice is who wins a blocked deal, and it has no code."""
    return not rules.must_play


def rules_in_force(rules: Rules) -> dict[str, Value]:
    """The rules that can be changed and mean something beside the others."""
    if not is_editable(rules):
        return {"blocked": rules.blocked}
    meaningless = {
        "blocked": True,
        "stacking": not rules.roles.drawing,
        "cards_each": bool(rules.countdown),
        "scoring": bool(rules.countdown),
    }
    return {str(group): rules.in_effect.effect_of(group) for group in rules.groups} | {
        name: getattr(rules, name) for name in FIELD_OPTIONS if not meaningless.get(name)
    }


def differences(rules: Rules, base: Rules) -> dict[str, Value]:
    """What a player who knows `base` needs to be told."""
    known: dict[str, Value] = {str(group): base.effect_of(group) for group in Group}
    known |= {name: getattr(base, name) for name in FIELD_OPTIONS} | rules_in_force(base)
    if rules.countdown:
        known |= {name: Effect.NOTHING for name, value in known.items() if value is Effect.WILD}
    return {name: value for name, value in rules_in_force(rules).items() if value != known[name]}


def with_rule(rules: Rules, name: str, value: Value) -> Rules:
    """`value` is one of the rule's declared values."""
    try:
        if name == "power_cards":
            given = {group: None for group, effect in POWER_CARDS.items() if rules.effect_of(group) is effect}
            return rules.with_effects(POWER_CARDS if value else given)
        if name in CARD_OPTIONS:
            if rules.countdown and value is Effect.WILD:
                raise RefusedError(Refusal.ONLY_NUMBERS_ARE_WILD)
            changes = {Group(name): None if value is None else Effect(str(value))}
            # Otherwise the choice would change no card.
            overruled = name == Group.JACK and all(map(rules.effect_of, JACK_COLOURS))
            return rules.with_effects(changes | dict.fromkeys(JACK_COLOURS if overruled else ()))
        fields: dict[str, Any] = asdict(rules) | {name: value}
        return Rules(**fields)
    except UnplayableError as error:
        raise RefusedError(error.reason) from None

"""Reading one choice from a command or a menu, and what it does to the options."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from bot.model.option import Subject, Value
from bot.model.options import (
    OPTIONS,
    SERVER_OPTIONS,
    Length,
    Level,
    Options,
    Speed,
    base_rules,
    chosen_rules,
    rules_of,
)
from bot.model.refusal import Refusal, RefusedError
from bot.model.rule_choices import RULE_OPTIONS, is_editable, with_rule
from bot.model.rule_sets import CLASSIC_KEY, SavedSet
from bot.model.typed_replace import replace
from engine.presets import PRESETS
from engine.rules import Rules


class Choice(Struct, frozen=True):
    """One of an option's declared values, a saved set for "rules", or "undo" for every change to the rules."""

    name: str
    value: Value | SavedSet


def parse_choice(name: str, text: str, saved: Iterable[SavedSet] = ()) -> Choice:
    """Read a value that was written with `str`."""
    if name == "undo":
        return Choice(name, True)
    if name == "rules":
        found = text if text in PRESETS else next((each for each in saved if each.key == text), None)
        if found is None:
            raise RefusedError(Refusal.SET_GONE if text.isdecimal() else Refusal.UNKNOWN_BUTTON)
        return Choice(name, found)
    # The name that it has on pages that 0.1.0 sent.
    name = "stacking" if name == "twos_stack" else name
    for value in OPTIONS[name].values if name in OPTIONS else ():
        if str(value) == text:
            return Choice(name, value)
    raise RefusedError(Refusal.UNKNOWN_BUTTON)


def parse_menu_choice(name: str, text: str, saved: Iterable[SavedSet]) -> Choice:
    if name == "pace":
        raise RefusedError(Refusal.UNKNOWN_BUTTON)
    return parse_choice(name, text, saved)


def page_of(name: str) -> Subject:
    return OPTIONS[name].subject if name in OPTIONS else Subject.CARDS


def chosen(options: Options, *choices: Choice) -> Options:
    if Choice("pace", Speed.SLOW) in choices:
        options = replace(options, length=Length.SINGLE, practice=False)
    for choice in sorted(choices, key=lambda choice: choice.name != "rules"):
        name, value = choice.name, choice.value
        if isinstance(value, SavedSet):
            options = _with_rule_set(options, value.key, value)
        elif name == "rules":
            options = _with_rule_set(options, str(value), None)
        elif name == "undo":
            options = _with_rules(options, base_rules(options))
        elif name in RULE_OPTIONS:
            options = _with_rule(options, name, value)
        elif name == "length" and rules_of(options).countdown:
            raise RefusedError(Refusal.COUNTDOWN_HAS_NO_LENGTH)
        else:
            fields: dict[str, Any] = asdict(options) | {name: value}
            options = Options(**fields)
    return options


def _with_rule_set(options: Options, key: str, saved: SavedSet | None) -> Options:
    changed = tuple(change for change in options.changed if change[0] in (key, *PRESETS))
    return replace(options, rules=key, saved=saved, changed=changed)


def _with_rule(options: Options, name: str, value: Value) -> Options:
    if name == "power_cards" and options.rules != CLASSIC_KEY:
        if value:
            raise RefusedError(Refusal.POWER_CARDS_NEED_CLASSIC)
        return options
    rules = chosen_rules(options)
    offered = name != "blocked" if is_editable(rules) else name == "blocked"
    if not offered:
        raise RefusedError(Refusal.NOT_A_RULE_HERE)
    return _with_rules(options, with_rule(rules, name, value))


def _with_rules(options: Options, rules: Rules) -> Options:
    others = tuple(change for change in options.changed if change[0] != options.rules)
    changed = others if rules == base_rules(options) else (*others, (options.rules, rules))
    return replace(options, changed=tuple(sorted(changed, key=lambda change: change[0])))


def for_rematch(options: Options, defaults: Options) -> Options:
    """The same again, without the lessons, and under the server's settings as they are now."""
    settings = [Choice(name, getattr(defaults, name)) for name in SERVER_OPTIONS]
    return replace(chosen(options, *settings), practice=False)


def for_practice(options: Options) -> Options:
    return replace(options, practice=True, seats=3, length=Length.SINGLE, ai=Level.EASY, pace=Speed.LIVE)

"""A table's options in a few words."""

from functools import lru_cache

from bot.i18n import Language, own_name
from bot.model.option import Value
from bot.model.options import OPTIONS, Options, base_rules, rules_of
from bot.model.rule_choices import differences, has_power_cards, with_rule
from bot.model.rule_sets import CLASSIC_KEY, SavedSet, nearest_preset
from bot.ui.components import dotted
from bot.ui.names import plain, safe
from engine.groups import MEMBERS, Group
from engine.presets import PRESETS
from engine.rules import Rules, Terms
from engine.scoring import keeps_own_points

# A table that has been dealt names no more than these. Its lobby and its rules screen name them all.
MOST_HOUSE_RULES_NAMED = 4


def word_for(name: str, value: Value, say: Language) -> str:
    if name == "language" and value is not None:
        return own_name(str(value))
    meant = OPTIONS[name].values[value]
    return say(meant.word, count=meant.number)


def effect_of(name: str, value: Value, say: Language) -> str:
    meant = OPTIONS[name].values[value]
    return say(meant.effect, word=word_for(name, value, say), count=meant.number)


def _only_twos_draw(rules: Rules) -> bool:
    return rules.roles.drawing == set(MEMBERS[Group.TWO])


def title_of(name: str, rules: Rules, say: Language) -> str:
    if name == "target" and keeps_own_points(rules):
        return say("Target")
    return say("Twos stack") if name == "stacking" and _only_twos_draw(rules) else say(OPTIONS[name].title)


def setting(name: str, value: Value, rules: Rules, say: Language) -> str:
    return say("{option}: {value}", option=title_of(name, rules, say), value=word_for(name, value, say))


def rule_set_name(options: Options, say: Language, *, label: bool = False) -> str:
    """`label` is for where Discord reads no markup."""
    if options.saved is None:
        return word_for("rules", options.rules, say)
    return plain(options.saved.name) if label else safe(options.saved.name)


def _names_power_cards(options: Options) -> bool:
    return options.rules == CLASSIC_KEY and has_power_cards(rules_of(options))


def headline(
    options: Options, terms: Terms, say: Language, length: str | None = None, *, label: bool = False
) -> str:
    if start := terms.rules.countdown:
        length = say("from {count} down", count=start)
    elif terms.target is not None and keeps_own_points(terms.rules):
        length = say("lowest wins at {target}", target=terms.target)
    elif terms.target is not None:
        length = say("match to {target}", target=terms.target)
    length = length or word_for("length", options.length, say)
    lowest = say("lowest wins") if terms.deals > 1 and keeps_own_points(terms.rules) else None
    power_cards = say("power cards") if _names_power_cards(options) else None
    return dotted(rule_set_name(options, say, label=label), length, lowest, power_cards)


def changes(rules: Rules, base: Rules, say: Language) -> list[str]:
    def named(name: str, value: Value) -> str:
        if name == "stacking" and value and _only_twos_draw(rules):
            return say("twos stack")
        words = OPTIONS[name].house_rules.get(value)
        return say(words) if words else f"{title_of(name, rules, say)} → {word_for(name, value, say)}"

    return [named(name, value) for name, value in differences(rules, base).items()]


def house_rules(options: Options, seats: int, say: Language, *, short: bool = False) -> str | None:
    """How a table differs from the rule set that it names."""
    rules = rules_of(options)
    return _house_rules(
        rules, base_rules(options), options.rules == CLASSIC_KEY, rules.packs(seats), say, short
    )


# These caches are small, because each entry keeps a rule set's tables of what fits.
@lru_cache(maxsize=64)
def _house_rules(
    rules: Rules, base: Rules, classic: bool, packs: int, say: Language, short: bool
) -> str | None:
    # Classic's power cards are named in its headline.
    names = changes(rules, with_rule(base, "power_cards", has_power_cards(rules)) if classic else base, say)
    if packs > 1:
        names.append(say("two packs") if packs == 2 else say("three packs"))
    if short and len(names) > MOST_HOUSE_RULES_NAMED:
        kept = names[: MOST_HOUSE_RULES_NAMED - 1]
        names = [*kept, say("{count} more under Rules", count=len(names) - len(kept))]
    return say("House rules: {names}", names=", ".join(names)) if names else None


@lru_cache(maxsize=32)
def origin(saved: SavedSet, say: Language) -> str:
    """How a saved set differs from the preset that it is most like."""
    key = nearest_preset(saved.rules)
    preset, names = word_for("rules", key, say), changes(saved.rules, PRESETS[key], say)
    if not names:
        return say("The same as {preset}", preset=preset)
    return say("Like {preset}, except: {names}", preset=preset, names=", ".join(names))


def ai_label(options: Options, say: Language) -> str:
    return say("AI: {level}", level=word_for("ai", options.ai, say))


def round_name(number: int | None, say: Language) -> str:
    return say("Tournament final") if number is None else say("Tournament, round {number}", number=number)

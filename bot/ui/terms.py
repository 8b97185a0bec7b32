"""A table's options in a few words."""

from functools import lru_cache

from bot.i18n import Language
from bot.model.options import OPTIONS, Options, Value, in_force
from bot.ui.components import dotted
from engine.rules import Terms, packs_for


def word_for(name: str, value: Value, say: Language) -> str:
    return say(OPTIONS[name].values[value].word)


def setting(name: str, value: Value, say: Language) -> str:
    return say("{option}: {value}", option=say(OPTIONS[name].title), value=word_for(name, value, say))


def headline(options: Options, terms: Terms, say: Language, length: str | None = None) -> str:
    if terms.target is not None:
        length = say("match to {target}", target=terms.target)
    length = length or word_for("length", options.length, say)
    power_cards = say("power cards") if terms.rules.power_cards else None
    return dotted(word_for("rules", options.rules, say), length, power_cards)


@lru_cache(maxsize=256)
def house_rules(options: Options, seats: int, say: Language) -> str | None:
    declared = [OPTIONS[name].house_rules.get(value) for name, value in in_force(options).items()]
    names = [say(words) for words in declared if words]
    if packs_for(seats) > 1:
        names.append(say("two packs"))
    return say("House rules: {names}", names=", ".join(names)) if names else None


def ai_label(options: Options, say: Language) -> str:
    return say("AI: {level}", level=word_for("ai", options.ai, say))

"""A table's options in a few words."""

from bot.i18n import Language, mark
from bot.model.options import Level, Options, RuleSet
from bot.ui.components import dotted
from engine.rules import Blocked, Terms, packs_for

RULE_SETS = {RuleSet.CLASSIC: mark("Classic"), RuleSet.BICYCLE: mark("Bicycle")}
LEVELS = {Level.EASY: mark("easy"), Level.NORMAL: mark("normal"), Level.EXPERT: mark("expert")}


def headline(options: Options, terms: Terms, say: Language) -> str:
    length = say("single deal") if terms.target is None else say("match to {target}", target=terms.target)
    power_cards = say("power cards") if terms.rules.power_cards else None
    return dotted(say(RULE_SETS[options.rules]), length, power_cards)


def house_rules(options: Options, terms: Terms, say: Language) -> str | None:
    rules = terms.rules
    classic = options.rules is RuleSet.CLASSIC
    names = [
        rules.twos_stack and say("twos stack"),
        classic and rules.draw_limit is None and say("no draw limit"),
        rules.draw_limit not in (1, None) and say("draw limit {limit}", limit=rules.draw_limit),
        not classic and rules.blocked is Blocked.LOWEST_HAND_WINS and say("lowest hand wins a blocked deal"),
        packs_for(terms.seats) > 1 and say("two packs"),
    ]
    chosen = [name for name in names if name]
    return say("House rules: {names}", names=", ".join(chosen)) if chosen else None


def ai_label(options: Options, say: Language) -> str:
    return say("AI, {level}", level=say(LEVELS[options.ai]))

"""Every declared effect and rule has its words, its place in a code and a true example."""

from bot.i18n import ENGLISH, language
from bot.model.options import Options, in_force
from bot.model.rule_choices import EFFECTS, RULE_OPTIONS, with_rule
from bot.ui.formatter import Formatter
from bot.ui.rules_screen import rules_screen
from engine.effects import Effect
from engine.groups import Group
from engine.presets import CLASSIC
from engine.rule_code import read_code, write_code
from engine.rules import Terms


def test_every_effect_has_words():
    assert set(EFFECTS) == set(Effect)


def test_a_code_holds_every_value_of_every_rule_that_classic_offers():
    for name in RULE_OPTIONS.keys() & {*in_force(Options()), "stacking"}:
        for value in RULE_OPTIONS[name].values:
            rules = with_rule(CLASSIC, name, value)
            assert read_code(write_code(rules)) == rules, (name, value)


def test_the_example_of_stacking_needs_two_draw_cards():
    rules = with_rule(CLASSIC.with_effects({Group.QUEEN_OF_SPADES: Effect.DRAW_5}), "stacking", True)

    def shown(seats):
        panel, _ = rules_screen(Options(), Terms(rules, seats), Formatter(language(ENGLISH), {}), None)
        return "\n".join(part for part in panel.parts if isinstance(part, str))

    assert "= 10 cards" not in shown(seats=2)
    assert "= 10 cards" in shown(seats=6)

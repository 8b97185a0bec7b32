"""Menus for options, and the menus that change any rule in two picks. A lobby, a server and a saved set share them."""

from collections.abc import Callable, Sequence

from bot.i18n import Language
from bot.model.option import Value
from bot.model.options import OPTIONS
from bot.model.rule_choices import CARD_OPTIONS, is_editable, rules_in_force
from bot.model.rule_sets import PRESET_WORDS, SavedSet
from bot.ui.components import Block, Choice, Menu
from bot.ui.limits import cut_for_menu
from bot.ui.names import plain
from bot.ui.terms import effect_of, origin, setting, title_of, word_for
from engine.rules import Rules

# Makes the custom_id of a menu from one word.
MenuId = Callable[[str], str]


def option_menu(name: str, current: Value, rules: Rules, menu_id: MenuId, say: Language) -> list[Block]:
    """The menu, and under it what its present choice does."""
    choices = tuple(
        Choice(
            setting(name, value, rules, say),
            str(value),
            value == current,
            description=effect_of(name, value, say),
        )
        for value in OPTIONS[name].values
    )
    return [Menu(menu_id(name), title_of(name, rules, say), choices), f"-# {effect_of(name, current, say)}"]


def saved_choices(saved: Sequence[SavedSet], current: str | None, say: Language) -> list[Choice]:
    return [
        Choice(plain(each.name), each.key, each.key == current, description=cut_for_menu(origin(each, say)))
        for each in saved
    ]


def rule_set_choices(saved: Sequence[SavedSet], current: str | None, say: Language) -> tuple[Choice, ...]:
    presets = [
        Choice(
            say("{option}: {value}", option=say(OPTIONS["rules"].title), value=word_for("rules", key, say)),
            str(key),
            key == current,
            description=effect_of("rules", key, say),
        )
        for key in PRESET_WORDS
    ]
    return *presets, *saved_choices(saved, current, say)


def rule_editor(
    rules: Rules, editing: str | None, picker_id: MenuId, menu_id: MenuId, say: Language
) -> list[Block]:
    """Two menus list the rules as they stand. The values of the one picked appear under its menu."""
    in_force = rules_in_force(rules)
    if not is_editable(rules):
        return [
            block
            for name, value in in_force.items()
            for block in option_menu(name, value, rules, menu_id, say)
        ]
    blocks: list[Block] = []
    for picker, prompt in (("card", say("Change what a card does")), ("rule", say("Change another rule"))):
        names = [name for name in in_force if (name in CARD_OPTIONS) == (picker == "card")]
        choices = tuple(
            Choice(
                setting(name, in_force[name], rules, say),
                name,
                description=effect_of(name, in_force[name], say),
            )
            for name in names
        )
        blocks.append(Menu(picker_id(picker), prompt, choices))
        if editing in names:
            blocks.append(f"**{say('Now choose its new value:')}**")
            blocks += option_menu(editing, in_force[editing], rules, menu_id, say)
    return blocks

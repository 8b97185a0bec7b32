"""A server's saved rule sets: the list, the draft of one, and the forms that name it."""

from functools import partial

from discord import ButtonStyle

from bot.model.option import Subject
from bot.model.rule_choices import is_editable
from bot.model.rule_sets import LONGEST_SET_NAME, MOST_SAVED_SETS, SavedSet
from bot.model.server import Server
from bot.ui.components import Accent, Block, Button, Field, Form, Menu, Screen, lines, panel, row, small
from bot.ui.custom_ids import NO_TABLE, YES, Action, custom_id
from bot.ui.formatter import Formatter
from bot.ui.names import safe
from bot.ui.rule_editor import rule_editor, rule_set_choices, saved_choices
from bot.ui.terms import origin
from engine.presets import CLASSIC, PRESETS
from engine.rule_code import write_code
from engine.rules import Rules

# In place of a set's id.
NEW_SET = 0
# In place of a code: the form asks for one, or the set keeps its rules.
PASTED, UNCHANGED = "paste", "same"
LONGEST_PASTED = 100


def _id(action: Action, *arguments: object) -> str:
    return custom_id(action, NO_TABLE, *arguments)


def sets_screen(server: Server, shown: SavedSet | None, fmt: Formatter) -> Screen:
    say = fmt.say
    count = say(
        "{count} of {limit}. Any host here can pick one.", count=len(server.sets), limit=MOST_SAVED_SETS
    )
    blocks: list[Block] = [lines(f"### {say('Saved rule sets')}", small(count))]
    if server.sets:
        choices = tuple(saved_choices(server.sets, shown.key if shown else None, say))
        blocks.append(Menu(_id(Action.SETS), say("Choose a rule set"), choices))
    if shown is not None:
        default, code = server.defaults.rules == shown.key, write_code(shown.rules)
        blocks += [
            panel(
                Accent.NOTICE,
                lines(
                    f"**{safe(shown.name)}**",
                    origin(shown, say),
                    small(say("The default here") if default else None),
                ),
                lines(f"`{code}`", small(say("Another server can paste this code."))),
            ),
            row(
                Button(
                    say("Make default"), _id(Action.DEFAULT, "rules", shown.key), ButtonStyle.primary, default
                ),
                Button(say("Edit"), _id(Action.DRAFT, shown.id, code)),
            ),
            row(
                Button(say("Rename"), _id(Action.NAME_SET, shown.id, UNCHANGED)),
                Button(say("Delete"), _id(Action.DELETE_SET, shown.id), ButtonStyle.danger),
            ),
        ]
    return *blocks, row(
        Button(say("New set"), _id(Action.DRAFT, NEW_SET, write_code(CLASSIC)), ButtonStyle.success),
        Button(say("Paste a code"), _id(Action.NAME_SET, NEW_SET, PASTED)),
        Button(say("Back"), _id(Action.SETTINGS, Subject.CARDS)),
    )


def draft_screen(server: Server, set_id: int, rules: Rules, editing: str | None, fmt: Formatter) -> Screen:
    """The draft lives in its own controls, as a code, so nothing is stored until it is saved."""
    say, code = fmt.say, write_code(rules)
    title = say("New set") if set_id == NEW_SET else safe(server.saved(set_id).name)
    draft_id = partial(_id, Action.DRAFT, set_id, code)
    fixed = [key for key, preset in PRESETS.items() if not is_editable(preset)]
    starts = tuple(choice for choice in rule_set_choices(server.sets, None, say) if choice.value not in fixed)
    return (
        lines(f"### {title}", origin(SavedSet(set_id, "", rules), say)),
        Menu(draft_id("start"), say("Start from other rules"), starts),
        *rule_editor(rules, editing, draft_id, partial(draft_id, "choose"), say),
        row(
            Button(say("Save"), _id(Action.NAME_SET, set_id, code), ButtonStyle.success),
            Button(say("Cancel"), _id(Action.SETS, *[set_id] * bool(set_id))),
        ),
    )


def naming_form(table_id: int, set_id: int, code: str, name: str, fmt: Formatter) -> Form:
    say = fmt.say
    fields = [Field("name", say("Name"), LONGEST_SET_NAME, name)]
    if code == PASTED:
        fields.append(Field("code", say("Code"), LONGEST_PASTED))
    return Form(say("Save a rule set"), custom_id(Action.SAVE_SET, table_id, set_id, code), tuple(fields))


def naming_again(why: str, pasted: Rules, fmt: Formatter) -> Screen:
    """So that a bad name does not cost the code."""
    again = Button(fmt.say("Choose another name"), _id(Action.NAME_SET, NEW_SET, write_code(pasted)))
    return panel(Accent.NOTICE, why), row(again)


def delete_question(server: Server, doomed: SavedSet, fmt: Formatter) -> Screen:
    say = fmt.say
    question = say(
        "Delete {name}? Tables that already use it keep their rules. This code brings it back: {code}",
        name=f"**{safe(doomed.name)}**",
        code=f"`{write_code(doomed.rules)}`",
    )
    cost = (
        say("It is the default here, so new tables go back to Classic.")
        if server.defaults.rules == doomed.key
        else None
    )
    return panel(Accent.NOTICE, lines(question, cost)), row(
        Button(say("Yes, delete it"), _id(Action.DELETE_SET, doomed.id, YES, 0), ButtonStyle.danger),
        Button(say("Cancel"), _id(Action.SETS, doomed.id)),
    )

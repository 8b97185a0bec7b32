"""Requests about a server's saved rule sets."""

from typing import Any, cast

from discord import app_commands

from bot.model.choosing import chosen, parse_choice
from bot.model.options import Options, base_rules
from bot.model.refusal import Refusal, RefusedError
from bot.model.rule_choices import is_editable, rules_in_force, with_rule
from bot.model.rule_sets import PRESET_WORDS, SavedSet, folded, rules_from_code
from bot.model.server import Server
from bot.ui import rule_sets as screens
from bot.ui.custom_ids import NO_TABLE, Press
from bot.ui.names import plain, safe
from bot.ui.refusals import explain
from bot.ui.rule_sets import NEW_SET, PASTED, UNCHANGED
from bot.ui.terms import word_for
from cogs.request import Request
from engine.rule_code import write_code
from engine.rules import Rules


async def suggest(request: Request, typed: str) -> list[app_commands.Choice[str]]:
    """For `/crazy8 start rules:`, as it is typed. A preset also answers to its key."""
    presets = {str(key): word_for("rules", key, request.fmt.say) for key in PRESET_WORDS}
    names = presets | {each.key: plain(each.name) for each in (await request.server()).sets}
    return [
        app_commands.Choice(name=name, value=key)
        for key, name in names.items()
        if folded(typed) in folded(name) or (key in presets and folded(typed) in folded(key))
    ]


async def show(request: Request, press: Press) -> None:
    server = await request.managed_server()
    shown = server.saved(press.number(0)) if press.arguments else None
    await request.reply.in_place(screens.sets_screen(server, shown, request.fmt))


async def draft(request: Request, press: Press) -> None:
    server, rules, step, editing = (
        await request.managed_server(),
        rules_from_code(press.text(1)),
        press.optional(2),
        None,
    )
    if step == "start":
        rules = base_rules(chosen(Options(), parse_choice("rules", press.text(3), server.sets)))
    elif step == "choose":
        rules = _with_choice(rules, press.text(3), press.text(4))
    elif step is not None:
        editing = press.text(3)
    if not is_editable(rules):
        raise RefusedError(Refusal.UNKNOWN_BUTTON)
    await request.reply.in_place(screens.draft_screen(server, press.number(0), rules, editing, request.fmt))


def _with_choice(rules: Rules, name: str, text: str) -> Rules:
    value = parse_choice(name, text).value
    if name not in rules_in_force(rules) or isinstance(value, SavedSet):
        raise RefusedError(Refusal.UNKNOWN_BUTTON)
    return with_rule(rules, name, value)


async def ask_name(request: Request, press: Press) -> None:
    server, set_id, code = await request.managed_server(), press.number(0), press.text(1)
    if code not in (PASTED, UNCHANGED):
        code = write_code(rules_from_code(code))
    if set_id == NEW_SET:
        server.require_room()
    name = "" if set_id == NEW_SET else server.saved(set_id).name
    await request.reply.form(screens.naming_form(press.table_id, set_id, code, name, request.fmt))


async def save(request: Request, press: Press) -> None:
    set_id, code, typed = press.number(0), press.text(1), _typed(request)
    saved_id = request.interaction.id if set_id == NEW_SET else set_id

    def change(server: Server) -> Server:
        name, text = typed.get("name", ""), typed.get("code", code)
        if set_id == NEW_SET:
            return server.with_new_set(saved_id, name, rules_from_code(text))
        return server.with_changed_set(set_id, name, None if code == UNCHANGED else rules_from_code(text))

    try:
        server = await request.change_server(change)
    except RefusedError as error:
        if code != PASTED or error.reason not in (Refusal.BAD_SET_NAME, Refusal.SET_NAME_TAKEN):
            raise
        why, pasted = explain(error, request.fmt.say), rules_from_code(typed["code"])
        await request.reply.private(screens.naming_again(why, pasted, request.fmt))
        return
    saved, say = server.saved(saved_id), request.fmt.say
    if press.table_id == NO_TABLE:
        await request.reply.in_place(screens.sets_screen(server, saved, request.fmt))
    else:
        await request.tell(
            say("Saved as {name}. `/crazy8 settings` has its code.", name=f"**{safe(saved.name)}**")
        )


def _typed(request: Request) -> dict[str, str]:
    labels = cast("dict[str, Any]", request.interaction.data).get("components", [])
    return {label["component"]["custom_id"]: label["component"]["value"] for label in labels}


async def delete(request: Request, press: Press) -> None:
    server, set_id = await request.managed_server(), press.number(0)
    if press.confirmed_stage is None:
        await request.reply.in_place(screens.delete_question(server, server.saved(set_id), request.fmt))
        return
    server = await request.change_server(lambda server: server.without_set(set_id))
    await request.reply.in_place(screens.sets_screen(server, None, request.fmt))

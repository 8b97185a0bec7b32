"""The private menus that change a table's options or a server's defaults."""

from collections.abc import Callable

from bot.i18n import Language
from bot.model.kinds import Casual
from bot.model.options import OPTIONS, Options, in_force
from bot.model.phases import Lobby
from bot.model.table import Table
from bot.ui.components import Block, Button, Choice, Menu, Screen, row
from bot.ui.custom_ids import NO_TABLE, Action, custom_id
from bot.ui.formatter import Formatter
from bot.ui.terms import setting


def _menus(options: Options, id_for: Callable[[str], str], say: Language) -> list[Menu]:
    return [
        Menu(
            id_for(name),
            say(OPTIONS[name].description),
            tuple(
                Choice(setting(name, value, say), str(value), value == current)
                for value in OPTIONS[name].words
            ),
        )
        for name, current in in_force(options).items()
    ]


def people_menu(
    table: Table, action: Action, prompt: str, fmt: Formatter, but: int | None = None
) -> list[Menu]:
    choices = tuple(
        Choice(fmt.label(table, seat), str(person.id))
        for seat, person in table.people.items()
        if seat != but and table.player(seat).holds_seat
    )
    return [Menu(custom_id(action, table.id), prompt, choices)] if choices else []


def options_screen(table: Table, fmt: Formatter) -> Screen:
    say, kind = fmt.say, table.kind
    blocks: list[Block] = [f"### {say('Table options')}"]
    if not isinstance(kind, Casual):
        return *blocks, say("This match takes no newcomers, and its host removes nobody.")
    if isinstance(table.phase, Lobby):
        blocks += _menus(table.options, lambda name: custom_id(Action.CHOOSE, table.id, name), say)
    else:
        label = say("Let people join") if kind.closed else say("Close the table to newcomers")
        blocks.append(row(Button(label, custom_id(Action.CLOSE, table.id, int(not kind.closed)))))
    return *blocks, *people_menu(table, Action.REMOVE, say("Remove a player"), fmt, but=kind.host)


def defaults_screen(options: Options, fmt: Formatter) -> Screen:
    say = fmt.say
    title = f"### {say('Server defaults')}\n-# {say('New tables start with these. A host can still change them.')}"
    return title, *_menus(options, lambda name: custom_id(Action.DEFAULT, NO_TABLE, name), say)

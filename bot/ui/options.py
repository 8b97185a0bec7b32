"""The private pages that change a table's options or a server's defaults."""

from collections.abc import Iterable

from discord import ButtonStyle

from bot.i18n import Language, mark
from bot.model.kinds import Casual
from bot.model.options import OPTIONS, Options, Subject, in_force
from bot.model.phases import Lobby
from bot.model.table import Table
from bot.ui.components import Block, Button, Choice, Menu, Row, Screen, row
from bot.ui.custom_ids import NO_TABLE, Action, custom_id
from bot.ui.formatter import Formatter
from bot.ui.terms import setting, word_for

FIRST_PAGE = Subject.LENGTH
_TITLES = {
    Subject.LENGTH: mark("Length"),
    Subject.CARDS: mark("Cards"),
    Subject.PLAYERS: mark("Players"),
    Subject.SERVER: mark("Server"),
}


def _tabs(pages: Iterable[Subject], shown: Subject, action: Action, table_id: int, say: Language) -> Row:
    return row(
        *(
            Button(
                say(_TITLES[page]),
                custom_id(action, table_id, page),
                ButtonStyle.primary if page is shown else ButtonStyle.secondary,
            )
            for page in pages
        )
    )


def _menus(options: Options, page: Subject, action: Action, table_id: int, say: Language) -> list[Block]:
    """Each menu, and under it what its present choice does."""
    blocks: list[Block] = []
    for name, current in in_force(options).items():
        if (option := OPTIONS[name]).subject is not page:
            continue
        effects = {
            value: say(meant.effect, word=word_for(name, value, say))
            for value, meant in option.values.items()
        }
        choices = tuple(
            Choice(setting(name, value, say), str(value), value == current, description=effect)
            for value, effect in effects.items()
        )
        blocks += [
            Menu(custom_id(action, table_id, name), say(option.title), choices),
            f"-# {effects[current]}",
        ]
    return blocks


def people_menu(
    table: Table, action: Action, prompt: str, fmt: Formatter, but: int | None = None
) -> list[Menu]:
    choices = tuple(
        Choice(fmt.label(table, seat), str(person.id))
        for seat, person in table.people.items()
        if seat != but and table.player(seat).holds_seat
    )
    return [Menu(custom_id(action, table.id), prompt, choices)] if choices else []


def options_screen(table: Table, page: Subject, fmt: Formatter) -> Screen:
    say, kind = fmt.say, table.kind
    title = f"### {say('Table options')}"
    if not isinstance(kind, Casual):
        return title, say("This match takes no newcomers, and its host removes nobody.")
    removing = people_menu(table, Action.REMOVE, say("Remove a player"), fmt, but=kind.host)
    if not isinstance(table.phase, Lobby):
        label = say("Let people join") if kind.closed else say("Close the table to newcomers")
        return title, row(Button(label, custom_id(Action.CLOSE, table.id, int(not kind.closed)))), *removing
    pages = [subject for subject in Subject if subject is not Subject.SERVER]
    page = page if page in pages else FIRST_PAGE
    return (
        title,
        *_menus(table.options, page, Action.CHOOSE, table.id, say),
        *(removing if page is Subject.PLAYERS else ()),
        _tabs(pages, page, Action.OPTIONS, table.id, say),
    )


def defaults_screen(options: Options, page: Subject, fmt: Formatter) -> Screen:
    say = fmt.say
    if page is Subject.SERVER:
        scope = say("New tables follow these, and a host cannot change them.")
    else:
        scope = say("New tables start with these. A host can still change them.")
    return (
        f"### {say('Server defaults')}\n-# {scope}",
        *_menus(options, page, Action.DEFAULT, NO_TABLE, say),
        _tabs(Subject, page, Action.SETTINGS, NO_TABLE, say),
    )

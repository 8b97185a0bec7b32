"""The private pages that change a table's options or a server's defaults."""

from collections.abc import Iterable, Sequence
from functools import partial

from discord import ButtonStyle
from msgspec import Struct

from bot.i18n import Language, mark
from bot.model.kinds import Casual
from bot.model.option import Subject
from bot.model.options import OPTIONS, Options, base_rules, chosen_rules, in_force
from bot.model.phases import Lobby
from bot.model.rule_choices import is_editable
from bot.model.rule_sets import SavedSet
from bot.model.server import Server
from bot.model.table import MOST_GUESTS, Table
from bot.ui.components import Block, Button, Choice, Menu, Picker, Row, Screen, in_rows, row
from bot.ui.custom_ids import NO_TABLE, Action, custom_id
from bot.ui.formatter import Formatter
from bot.ui.rule_editor import option_menu, rule_editor, rule_set_choices
from bot.ui.rule_sets import NEW_SET
from bot.ui.terms import effect_of, house_rules, origin, rule_set_name
from engine.rule_code import write_code
from engine.rules import MIN_SEATS

FIRST_PAGE = Subject.CARDS
_TITLES = {
    Subject.LENGTH: mark("Length"),
    Subject.CARDS: mark("Cards"),
    Subject.PLAYERS: mark("Players"),
    Subject.SERVER: mark("Server"),
}


class _Route(Struct, frozen=True):
    """Where the controls of a lobby's pages, or of a server's, send their clicks."""

    table_id: int
    show: Action
    choose: Action

    def page_id(self, page: Subject, *more: str) -> str:
        return custom_id(self.show, self.table_id, page, *more)

    def menu_id(self, *words: object) -> str:
        return custom_id(self.choose, self.table_id, *words)


def _tabs(pages: Iterable[Subject], shown: Subject, route: _Route, say: Language) -> Row:
    return row(
        *(
            Button(
                say(_TITLES[page]),
                route.page_id(page),
                ButtonStyle.primary if page is shown else ButtonStyle.secondary,
            )
            for page in pages
        )
    )


def _menus(options: Options, page: Subject, route: _Route, say: Language) -> list[Block]:
    menu_id, rules = route.menu_id, chosen_rules(options)
    return [
        block
        for name, current in in_force(options).items()
        if OPTIONS[name].subject is page
        for block in option_menu(name, current, rules, menu_id, say)
    ]


def _cards_page(
    options: Options,
    saved: Sequence[SavedSet],
    editing: str | None,
    route: _Route,
    extra: Button | None,
    say: Language,
) -> list[Block]:
    menu_id, rules, offered = route.menu_id, chosen_rules(options), in_force(options)
    about = origin(options.saved, say) if options.saved else effect_of("rules", options.rules, say)
    blocks: list[Block] = [
        Menu(
            menu_id("rules"),
            rule_set_name(options, say, label=True),
            rule_set_choices(saved, options.rules, say),
        ),
        f"-# {about}",
    ]
    if "power_cards" in offered:
        blocks += option_menu("power_cards", offered["power_cards"], rules, menu_id, say)
    blocks += rule_editor(rules, editing, partial(route.page_id, Subject.CARDS), menu_id, say)
    undo = Button(say("Undo changes"), menu_id("undo", 1)) if rules != base_rules(options) else None
    return [*blocks, *filter(None, [house_rules(options, MIN_SEATS, say)]), *in_rows([undo, extra])]


def people_menu(
    table: Table, action: Action, prompt: str, fmt: Formatter, but: int | None = None
) -> list[Menu]:
    choices = tuple(
        Choice(fmt.label(table, seat), str(person.id))
        for seat, person in table.people.items()
        if seat != but and table.player(seat).holds_seat
    )
    return [Menu(custom_id(action, table.id), prompt, choices)] if choices else []


def _inviting(table: Table, say: Language) -> list[Block]:
    if table.challenged is not None or table.location.guild_id is None:
        return []
    if table.guests is None:
        return [row(Button(say("Make it invitation-only"), custom_id(Action.GUESTS, table.id, 1)))]
    # A rematch adds its players to a list that may be full.
    guests = tuple(guest.id for guest in table.guests[:MOST_GUESTS])
    return [
        Picker(custom_id(Action.INVITE, table.id), say("Who may join"), most=MOST_GUESTS, chosen=guests),
        row(Button(say("Let anyone join"), custom_id(Action.GUESTS, table.id, 0))),
    ]


def options_screen(
    table: Table,
    page: Subject,
    fmt: Formatter,
    saved: Sequence[SavedSet] = (),
    editing: str | None = None,
    *,
    manager: bool = False,
) -> Screen:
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
    route = _Route(table.id, Action.OPTIONS, Action.CHOOSE)
    if page is Subject.CARDS:
        rules, save = chosen_rules(table.options), None
        if manager and is_editable(rules) and rules != base_rules(table.options):
            save = Button(
                say("Save as a set"), custom_id(Action.NAME_SET, table.id, NEW_SET, write_code(rules))
            )
        menus = _cards_page(table.options, saved, editing, route, save, say)
    else:
        menus = _menus(table.options, page, route, say)
    return (
        title,
        *menus,
        *((*removing, *_inviting(table, say)) if page is Subject.PLAYERS else ()),
        _tabs(pages, page, route, say),
    )


def defaults_screen(server: Server, page: Subject, fmt: Formatter, editing: str | None = None) -> Screen:
    say, options, route = fmt.say, server.defaults, _Route(NO_TABLE, Action.SETTINGS, Action.DEFAULT)
    if page is Subject.CARDS:
        sets = Button(say("Saved rule sets"), custom_id(Action.SETS, NO_TABLE))
        menus = _cards_page(options, server.sets, editing, route, sets, say)
    else:
        menus = _menus(options, page, route, say)
    if page is Subject.SERVER:
        menus.append(row(Button(say("Moderation"), custom_id(Action.MODERATE, NO_TABLE))))
        scope = say("New tables follow these, and a host cannot change them.")
    else:
        scope = say("New tables start with these. A host can still change them.")
    return (
        f"### {say('Server defaults')}\n-# {scope}",
        *menus,
        _tabs(Subject, page, route, say),
    )

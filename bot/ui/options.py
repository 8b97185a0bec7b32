"""The private menus that change a table's options or a server's defaults."""

from collections.abc import Callable
from typing import Any

from bot.i18n import Language, mark
from bot.model.options import CHOICES, Length, Options, in_force
from bot.model.table import Status, Table
from bot.ui.components import Block, Button, Choice, Menu, Screen, row
from bot.ui.custom_ids import NO_TABLE, Action, custom_id
from bot.ui.formatter import Formatter
from bot.ui.names import plain
from bot.ui.terms import LEVELS, RULE_SETS
from engine.rules import Blocked

LENGTHS = {Length.MATCH: mark("match"), Length.SINGLE: mark("single deal")}
_TITLES = {
    "rules": mark("Rules"),
    "seats": mark("Seats"),
    "ai": mark("AI level"),
    "length": mark("Length"),
    "target": mark("Points to win"),
    "power_cards": mark("Power cards"),
    "twos_stack": mark("Twos stack"),
    "draw_limit": mark("Draw limit"),
    "blocked": mark("Blocked deal"),
    "rated": mark("Rated"),
    "practice": mark("Practice deal"),
    "turn_seconds": mark("Seconds a turn"),
}
_WORDS: dict[str, dict[Any, str]] = {
    "rules": dict(RULE_SETS),
    "ai": dict(LEVELS),
    "length": dict(LENGTHS),
    "target": {None: mark("by seats (100 or 250)")},
    "draw_limit": {None: mark("none")},
    "blocked": {Blocked.NO_WINNER: mark("no winner"), Blocked.LOWEST_HAND_WINS: mark("lowest hand wins")},
}


def _menus(options: Options, id_for: Callable[[str], str], say: Language) -> list[Menu]:
    def label(name: str, value: object) -> str:
        if isinstance(value, bool):
            word = say("on") if value else say("off")
        else:
            word = say(_WORDS.get(name, {}).get(value, str(value)))
        return say("{option}: {value}", option=say(_TITLES[name]), value=word)

    return [
        Menu(
            id_for(name),
            say(_TITLES[name]),
            tuple(
                Choice(label(name, value), str(value), value == getattr(options, name))
                for value in CHOICES[name]
            ),
        )
        for name in in_force(options)
    ]


def options_screen(table: Table, fmt: Formatter) -> Screen:
    say = fmt.say
    blocks: list[Block] = [f"### {say('Table options')}"]
    if table.status is Status.LOBBY:
        blocks += _menus(table.options, lambda name: custom_id(Action.CHOOSE, table.id, name), say)
    else:
        label = say("Let people join") if table.closed else say("Close the table to newcomers")
        blocks.append(row(Button(label, custom_id(Action.CLOSE, table.id, int(not table.closed)))))
    others = tuple(
        Choice(plain(seat.name), str(seat.user_id))
        for seat in table.seats
        if seat.user_id not in (None, table.host, *table.barred)
    )
    if others:
        if table.rated:
            blocks.append(say("This match is rated, so removing a player places you last in it."))
        blocks.append(Menu(custom_id(Action.REMOVE, table.id), say("Remove a player"), others))
    return tuple(blocks)


def defaults_screen(options: Options, fmt: Formatter) -> Screen:
    say = fmt.say
    title = f"### {say('Server defaults')}\n-# {say('New tables start with these. A host can still change them.')}"
    return title, *_menus(options, lambda name: custom_id(Action.DEFAULT, NO_TABLE, name), say)

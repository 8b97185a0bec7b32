"""A screen as a person reads it: its text, and what can be pressed."""

import re
from functools import cached_property, lru_cache
from typing import NamedTuple

from bot.i18n import ENGLISH
from bot.ui.components import Content, Menu, Panel, Picker, Row
from tests.promises.cast import BY_ID
from tests.promises.languages import MARKS

_UNSEEN = re.compile(f"[\ufe0e{''.join(MARKS.values())}]")
_OF_A_TOURNAMENT = ("enter", "myplace", "mytable", "organise", "expel", "canceltournament")


@lru_cache(maxsize=1024)
def _read(text):
    return _UNSEEN.sub("", text).replace("\N{NO-BREAK SPACE}", " ")


class Control(NamedTuple):
    """A button, one option of a menu, or a menu that Discord fills."""

    label: str
    custom_id: str
    value: str | None = None
    disabled: bool = False
    # The menu that Discord fills. The value is then the ids picked, with commas between.
    picks: Picker | None = None

    def picking(self, *picked):
        return self._replace(value=",".join(str(each.id) for each in picked))

    @property
    def picked_people(self):
        return [BY_ID[int(key)] for key in self.value.split(",")] if self.picks and self.picks.members else []

    @property
    def arguments(self):
        return self.custom_id.split(":")[3:]

    @property
    def action(self):
        return self.custom_id.split(":", 2)[1]

    @property
    def table_id(self):
        return int(self.custom_id.split(":", 3)[2])


class Seen:
    def __init__(self, blocks):
        self.blocks = blocks
        # The table that its controls name, as it stood when this was shown.
        self.table = None

    @cached_property
    def text(self):
        return _read(self._marked_text)

    @cached_property
    def language(self):
        return next((code for code, mark in MARKS.items() if mark in self._marked_text), ENGLISH)

    @cached_property
    def _marked_text(self):
        parts = [part for b in self.blocks for part in (b.parts if isinstance(b, Panel) else (b,))]
        return "\n".join(
            part if isinstance(part, str) else part.text for part in parts if isinstance(part, str | Content)
        )

    @cached_property
    def controls(self):
        found = []
        for block in self.blocks:
            if isinstance(block, Row):
                found += [Control(_read(b.label), b.custom_id, None, b.disabled) for b in block.buttons]
            elif isinstance(block, Menu):
                found += [Control(_read(c.label), block.custom_id, c.value) for c in block.choices]
            elif isinstance(block, Picker):
                found.append(Control(_read(block.prompt), block.custom_id, picks=block))
        return found

    @cached_property
    def words(self):
        """The text and all that is written on the controls."""
        words = [self.text, *(control.label for control in self.controls)]
        for menu in self.blocks:
            if isinstance(menu, Menu):
                words += map(_read, (menu.prompt, *(choice.description or "" for choice in menu.choices)))
        return "\n".join(words)

    @cached_property
    def is_hand(self):
        """Of a deal in progress."""
        return bool(self.controls) and self.controls[-1].action in ("more", "catch")

    @cached_property
    def is_agenda(self):
        return bool(self.offering("challenges")) and self.text.startswith("### Your tables")

    @cached_property
    def table_id(self):
        """The one table that it is about."""
        named = next((control.table_id for control in self.controls if control.table_id), None)
        return None if self.is_agenda else named

    @cached_property
    def tournament_id(self):
        named = (int(control.arguments[0]) for control in self.offering(*_OF_A_TOURNAMENT))
        return None if self.table_id else next(named, None)

    def find(self, label):
        return next((c for c in self.controls if c.label.startswith(label) and not c.disabled), None)

    def offering(self, *actions):
        return [control for control in self.controls if control.action in actions and not control.disabled]

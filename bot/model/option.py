"""How an option is declared."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from bot.i18n import mark

Value = str | int | bool | None


class Subject(StrEnum):
    """A page of options."""

    CARDS = "cards"
    LENGTH = "length"
    PLAYERS = "players"
    # A table takes these from its server, and its host cannot change them.
    SERVER = "server"


class Meaning(NamedTuple):
    word: str
    # One line that says what it does, in which {word} may stand.
    effect: str
    # Stands for {count} in both.
    number: int = 0


@dataclass(frozen=True, eq=False)
class Option:
    subject: Subject
    title: str
    values: Mapping[Value, Meaning]
    # For a slash command, if it is among `TYPED_OPTIONS`.
    description: str | None = None
    # How a table lists a value among its house rules, where "title: word" would be clumsy.
    house_rules: Mapping[Value, str] = field(default_factory=dict)


def switch(off: str, on: str) -> dict[Value, Meaning]:
    return {False: Meaning(mark("off"), off), True: Meaning(mark("on"), on)}


def numbers(effect: str, *values: int) -> dict[Value, Meaning]:
    return {value: Meaning(str(value), effect) for value in values}

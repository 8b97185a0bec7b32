"""What a screen is made of. Screens are plain values, so an unchanged one is never sent twice."""

from enum import IntEnum

from discord import ButtonStyle
from msgspec import Struct


class Tone(IntEnum):
    """The stripe down a panel's side."""

    FELT = 0x1F9D61
    WAITING = 0x80848E
    RESULT = 0xF0B232
    NOTICE = 0x5865F2


class Button(Struct, frozen=True):
    label: str
    custom_id: str
    style: ButtonStyle = ButtonStyle.secondary
    disabled: bool = False
    emoji: str | None = None


class Row(Struct, frozen=True):
    buttons: tuple[Button, ...]


class Choice(Struct, frozen=True):
    label: str
    value: str
    chosen: bool = False
    emoji: str | None = None


class Menu(Struct, frozen=True):
    custom_id: str
    prompt: str
    choices: tuple[Choice, ...]


class Illustrated(Struct, frozen=True):
    """Text with a picture beside it."""

    text: str
    url: str
    alt: str


class Divider(Struct, frozen=True):
    pass


Part = str | Illustrated | Divider


class Panel(Struct, frozen=True):
    tone: Tone
    parts: tuple[Part, ...]


Block = Panel | Row | Menu | str
Screen = tuple[Block, ...]


def panel(tone: Tone, *parts: Part | None) -> Panel:
    return Panel(tone, tuple(part for part in parts if part))


def row(*buttons: Button | None) -> Row:
    return Row(tuple(button for button in buttons if button))


def lines(*texts: str | None) -> str:
    return "\n".join([text for text in texts if text])


def dotted(*texts: str | None) -> str:
    return " · ".join([text for text in texts if text])


def small(text: str | None) -> str | None:
    return text and f"-# {text}"


def countdown(moment: float) -> str:
    """Each client counts this down by itself, so it costs no edits."""
    return f"<t:{round(moment)}:R>"

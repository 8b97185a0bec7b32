"""What a screen is made of. Screens are plain values, so an unchanged one is never sent twice."""

from collections.abc import Callable, Iterable
from enum import IntEnum
from typing import Any

from discord import ButtonStyle, PartialEmoji
from msgspec import Struct

from bot.model.typed_replace import replace


class Accent(IntEnum):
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
    emoji: PartialEmoji | None = None


class Row(Struct, frozen=True):
    buttons: tuple[Button, ...]


class Choice(Struct, frozen=True):
    label: str
    value: str
    chosen: bool = False
    emoji: PartialEmoji | None = None
    description: str | None = None


class Menu(Struct, frozen=True):
    custom_id: str
    prompt: str
    choices: tuple[Choice, ...]


class Picker(Struct, frozen=True):
    """A menu that Discord fills, with the server's members or else its text channels."""

    custom_id: str
    prompt: str
    members: bool = True
    most: int = 1
    # Members' ids.
    chosen: tuple[int, ...] = ()


class Content(Struct, frozen=True):
    """Ordinary text, the only kind that a phone's notification shows. It comes first, and only rows follow."""

    text: str


class Divider(Struct, frozen=True):
    pass


class Picture(Struct, frozen=True):
    """An upload, described and not yet drawn. A screen has one at most, and makes sense without it.

    No image is given by URL: Discord may write such a message again once it has loaded, over a newer edit.
    """

    draw: Callable[..., bytes]
    arguments: tuple[object, ...]
    alt: str


Part = str | Divider | Picture


class Panel(Struct, frozen=True):
    accent: Accent
    parts: tuple[Part, ...]


Block = Panel | Row | Menu | Picker | Content | str
Screen = tuple[Block, ...]


class Field(Struct, frozen=True):
    name: str
    label: str
    longest: int
    text: str = ""


class Form(Struct, frozen=True):
    """What Discord calls a modal."""

    title: str
    custom_id: str
    fields: tuple[Field, ...]


def content_of(screen: Screen) -> dict[str, Any]:
    """The argument that sends a screen's ordinary text, if it has any."""
    return {"content": screen[0].text} if isinstance(screen[0], Content) else {}


def picture_in(screen: Screen) -> Picture | None:
    for block in screen:
        if isinstance(block, Panel):
            for part in block.parts:
                if isinstance(part, Picture):
                    return part
    return None


def without_pictures(screen: Screen) -> Screen:
    """The screen without its upload, and with no emoji on its controls."""

    def plain(block: Block) -> Block:
        match block:
            case Panel(accent, parts):
                return Panel(
                    accent, tuple(Divider() if isinstance(part, Picture) else part for part in parts)
                )
            case Row(buttons):
                return Row(tuple(replace(button, emoji=None) for button in buttons))
            case Menu(choices=choices):
                return replace(block, choices=tuple(replace(choice, emoji=None) for choice in choices))
        return block

    return tuple(map(plain, screen))


def panel(accent: Accent, *parts: Part | None) -> Panel:
    return Panel(accent, tuple(part for part in parts if part))


def row(*buttons: Button | None) -> Row:
    return Row(tuple(button for button in buttons if button))


def in_rows(buttons: Iterable[Button | None], width: int = 5) -> list[Row]:
    kept = row(*buttons).buttons
    return [Row(kept[start : start + width]) for start in range(0, len(kept), width)]


def lines(*texts: str | None) -> str:
    return "\n".join([text for text in texts if text])


def dotted(*texts: str | None) -> str:
    return " · ".join([text for text in texts if text])


def small(text: str | None) -> str | None:
    return text and f"-# {text}"


def countdown(moment: float) -> str:
    """Each client counts this down by itself, so it costs no edits."""
    return f"<t:{round(moment)}:R>"

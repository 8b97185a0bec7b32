"""Turns a screen into discord.py's components, which are V2 unless it has ordinary content."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, assert_never

from discord import MediaGalleryItem, SelectOption, ui

from bot.ui.components import Block, Button, Content, Divider, Menu, Panel, Part, Picture, Row, Screen

PICTURE_NAME = "picture.png"
_PARENTS = (ui.LayoutView, ui.View, ui.Container, ui.ActionRow)


@contextmanager
def layout(screen: Screen) -> Iterator[ui.LayoutView | ui.View]:
    view: ui.LayoutView | ui.View
    items: list[ui.Item[Any]]
    if isinstance(screen[0], Content):
        view = ui.View(timeout=None)
        items = [_button(button) for block in screen if isinstance(block, Row) for button in block.buttons]
    else:
        view = ui.LayoutView(timeout=None)
        items = [_item(block) for block in screen]
    for item in items:
        view.add_item(item)
    # discord.py stores no stopped view. Clicks are routed by custom_id, so they outlive a restart.
    view.stop()
    try:
        yield view
    finally:
        # Items and their parents point at each other. Taken apart, they need no garbage collection.
        for parent in (view, *items):
            if isinstance(parent, _PARENTS):
                parent.clear_items()


def _button(of: Button) -> ui.Button[Any]:
    return ui.Button(
        label=of.label, custom_id=of.custom_id, style=of.style, disabled=of.disabled, emoji=of.emoji
    )


def _item(block: Block | Part) -> ui.Item[Any]:
    match block:
        case str():
            return ui.TextDisplay(block)
        case Row(buttons):
            return ui.ActionRow(*map(_button, buttons))
        case Panel(accent, parts):
            return ui.Container(*map(_item, parts), accent_colour=accent.value)
        case Picture():
            return ui.MediaGallery(MediaGalleryItem(f"attachment://{PICTURE_NAME}", description=block.alt))
        case Divider():
            return ui.Separator()
        case Menu(custom_id, prompt, choices):
            options = [
                SelectOption(label=c.label, value=c.value, default=c.chosen, emoji=c.emoji) for c in choices
            ]
            return ui.ActionRow(ui.Select(custom_id=custom_id, placeholder=prompt, options=options))
        case Content():
            raise ValueError("Ordinary content must come first")
    assert_never(block)

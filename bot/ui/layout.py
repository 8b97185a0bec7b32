"""Turns a screen into discord.py's Components V2."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, assert_never

from discord import MediaGalleryItem, SelectOption, ui

from bot.ui.components import Block, Divider, Illustrated, Menu, Panel, Part, Picture, Row, Screen

PICTURE_NAME = "picture.png"
_PARENTS = (ui.LayoutView, ui.Container, ui.ActionRow)


@contextmanager
def layout(screen: Screen) -> Iterator[ui.LayoutView]:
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


def _item(block: Block | Part) -> ui.Item[Any]:
    match block:
        case str():
            return ui.TextDisplay(block)
        case Row(buttons):
            return ui.ActionRow(
                *(
                    ui.Button(
                        label=b.label,
                        custom_id=b.custom_id,
                        style=b.style,
                        disabled=b.disabled,
                        emoji=b.emoji,
                    )
                    for b in buttons
                )
            )
        case Panel(accent, parts):
            return ui.Container(*map(_item, parts), accent_colour=accent.value)
        case Picture():
            return ui.MediaGallery(MediaGalleryItem(f"attachment://{PICTURE_NAME}", description=block.alt))
        case Divider():
            return ui.Separator()
        case Illustrated(text, url, alt):
            return ui.Section(text, accessory=ui.Thumbnail(url, description=alt))
        case Menu(custom_id, prompt, choices):
            options = [
                SelectOption(label=c.label, value=c.value, default=c.chosen, emoji=c.emoji) for c in choices
            ]
            return ui.ActionRow(ui.Select(custom_id=custom_id, placeholder=prompt, options=options))
    assert_never(block)

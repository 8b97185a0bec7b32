"""Turns a screen into discord.py's Components V2."""

from typing import Any, assert_never

from discord import MediaGalleryItem, SelectOption, ui

from bot.ui.blocks import Block, Divider, Illustrated, Menu, Panel, Part, Picture, Row, Screen

PICTURE_NAME = "picture.png"


def layout(screen: Screen) -> ui.LayoutView:
    view = ui.LayoutView(timeout=None)
    for block in screen:
        view.add_item(_item(block))
    # discord.py stores no stopped view. Clicks are routed by custom_id, so they outlive a restart.
    view.stop()
    return view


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
        case Panel(tone, parts):
            return ui.Container(*map(_item, parts), accent_colour=tone.value)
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

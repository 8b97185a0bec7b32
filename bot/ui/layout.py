"""Turns a screen into Discord's components, which are V2 unless it has ordinary content."""

from typing import Any, assert_never

from discord import ChannelType, ComponentType, PartialEmoji, ui

from bot.ui.components import (
    Block,
    Button,
    Choice,
    Content,
    Divider,
    Form,
    Menu,
    Panel,
    Part,
    Picker,
    Picture,
    Row,
    Screen,
)

PICTURE_NAME = "picture.png"
Payload = dict[str, Any]
_ROW, _BUTTON, _MENU = ComponentType.action_row.value, ComponentType.button.value, ComponentType.select.value
_TEXT, _PANEL = ComponentType.text_display.value, ComponentType.container.value
_GALLERY, _DIVIDER = ComponentType.media_gallery.value, ComponentType.separator.value


class Layout(ui.LayoutView):
    """It writes the payload itself. Building discord.py's object for each component costs a twelfth of a turn."""

    def __init__(self, screen: Screen) -> None:
        super().__init__(timeout=None)
        self._screen = screen
        # discord.py stores no stopped view. Clicks are routed by custom_id, so they outlive a restart.
        self.stop()

    def has_components_v2(self) -> bool:
        return not isinstance(self._screen[0], Content)

    def to_components(self) -> list[Payload]:
        return [_component(block) for block in self._screen if not isinstance(block, Content)]


def modal_of(form: Form) -> ui.Modal:
    modal = ui.Modal(title=form.title, custom_id=form.custom_id)
    for field in form.fields:
        typed = ui.TextInput[ui.Modal](
            custom_id=field.name, max_length=field.longest, default=field.text or None
        )
        modal.add_item(ui.Label(text=field.label, component=typed))
    modal.stop()
    return modal


def _component(block: Block | Part) -> Payload:
    match block:
        case str():
            return {"type": _TEXT, "content": block}
        case Row(buttons):
            return {"type": _ROW, "components": [_button(button) for button in buttons]}
        case Panel(accent, parts):
            return {
                "type": _PANEL,
                "accent_color": accent.value,
                "components": [_component(part) for part in parts],
            }
        case Picture():
            picture = {"media": {"url": f"attachment://{PICTURE_NAME}"}, "description": block.alt}
            return {"type": _GALLERY, "items": [picture]}
        case Divider():
            return {"type": _DIVIDER}
        case Menu(custom_id, prompt, choices):
            menu = {
                "type": _MENU,
                "custom_id": custom_id,
                "placeholder": prompt,
                "options": list(map(_option, choices)),
            }
            return {"type": _ROW, "components": [menu]}
        case Picker():
            return {"type": _ROW, "components": [_picker(block)]}
        case Content():
            raise ValueError("Ordinary content is no component")
    assert_never(block)


def _picker(of: Picker) -> Payload:
    picker: Payload = {"custom_id": of.custom_id, "placeholder": of.prompt, "max_values": of.most}
    if not of.members:
        return picker | {
            "type": ComponentType.channel_select.value,
            "channel_types": [ChannelType.text.value],
        }
    chosen = [{"id": str(user_id), "type": "user"} for user_id in of.chosen]
    return picker | {
        "type": ComponentType.user_select.value,
        "min_values": int(of.most == 1),
        "default_values": chosen,
    }


def _button(of: Button) -> Payload:
    button = {"type": _BUTTON, "style": of.style.value, "label": of.label, "custom_id": of.custom_id}
    return _with_emoji(button | {"disabled": True} if of.disabled else button, of.emoji)


def _option(of: Choice) -> Payload:
    option = {"label": of.label, "value": of.value, "default": of.chosen}
    return _with_emoji(option | {"description": of.description} if of.description else option, of.emoji)


def _with_emoji(payload: Payload, emoji: PartialEmoji | None) -> Payload:
    return payload if emoji is None else payload | {"emoji": {"id": emoji.id, "name": emoji.name}}

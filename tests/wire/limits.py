"""The documented limits on messages, modals and commands. discord.py checks few of them."""

import re

from tests.wire.errors import require
from tests.wire.message import (
    BUTTON,
    CHANNEL_SELECT,
    CHECKBOX,
    CHECKBOX_GROUP,
    CONTAINER,
    FILE,
    FILE_UPLOAD,
    GALLERY,
    LABEL,
    MENTIONABLE_SELECT,
    RADIO_GROUP,
    ROLE_SELECT,
    ROW,
    SECTION,
    SELECTS,
    SEPARATOR,
    STRING_SELECT,
    TEXT,
    TEXT_INPUT,
    THUMBNAIL,
    USER_SELECT,
    V2,
    flatten,
)
from tests.wire.unknowns import Unknowns

LINK_STYLE = 5
_CUSTOM_EMOJI = re.compile(r"<a?:\w+:\d+>")
_IN_A_CONTAINER = {ROW, SECTION, TEXT, GALLERY, FILE, SEPARATOR}
_ONLY_IN_A_MODAL = {TEXT_INPUT, FILE_UPLOAD, RADIO_GROUP, CHECKBOX_GROUP, CHECKBOX}
# Of the options that can have choices: text, whole numbers and any numbers.
_CHOICE_TYPES = {3: str, 4: int, 10: int | float}
_DEFAULT_TYPES = {
    USER_SELECT: {"user"},
    ROLE_SELECT: {"role"},
    MENTIONABLE_SELECT: {"user", "role"},
    CHANNEL_SELECT: {"channel"},
}


def check_length(what, value, most, least=0):
    size = len(value or ())
    require(least <= size <= most, f"{what}: {size} is outside {least} to {most}")


def _as_counted(text, unknowns):
    if unknowns.custom_emoji_count_as_one:
        text = _CUSTOM_EMOJI.sub("x", text)
    return text.encode("utf-16-le")[::2] if unknowns.text_counts_in_utf16 else text


def check_message(message, emojis, unknowns=None):
    unknowns = unknowns or Unknowns()
    parts = flatten(message.components)
    top_level = {part["type"] for part in message.components}
    if message.flags & V2:
        require(not message.content and not message.embeds, "a V2 message has content or embeds")
        require(top_level <= {*_IN_A_CONTAINER, CONTAINER}, "a component cannot stand at the top level")
        check_length("components", parts, 40)
        text = "".join([part["content"] for part in parts if part["type"] == TEXT])
        check_length("text", _as_counted(text, unknowns), 4000)
        require(parts, "the message is empty", 50006)
    else:
        require(top_level <= {ROW}, "V2 components without the V2 flag")
        check_length("rows", message.components, 5)
        check_length("content", _as_counted(message.content, unknowns), 2000)
        check_length("embeds", message.embeds, 10)
        filled = message.content or message.embeds or message.attachments or parts
        require(filled, "the message is empty", 50006)
    check_length("attachments", message.attachments, 10)
    require(not any(part["type"] in _ONLY_IN_A_MODAL for part in parts), "an input can be only in a modal")
    _check_parts(parts)
    uploads = {f"attachment://{upload['filename']}" for upload in message.attachments}
    for part in parts:
        for item in (part, *part.get("items", ()), *part.get("options", ())):
            if emoji_id := (item.get("emoji") or {}).get("id"):
                require(int(emoji_id) in emojis, f"emoji {emoji_id} does not exist")
            if media := item.get("media") or item.get("file"):
                url = media["url"]
                require(url in uploads or not url.startswith("attachment://"), f"{url} is not attached")
                check_length("alt text", item.get("description"), 1024)


def check_modal(modal):
    check_length("custom_id", modal.get("custom_id"), 100, 1)
    check_length("modal title", modal.get("title"), 45, 1)
    check_length("modal components", modal.get("components"), 5, 1)
    top_level = {part["type"] for part in modal["components"]}
    # A row around an input still works, but is deprecated.
    require(top_level <= {LABEL, TEXT}, "an input in a modal needs a Label")
    parts = flatten(modal["components"])
    _check_parts(parts)
    for part in parts:
        require(not part.get("disabled"), "a modal has a disabled component")


def _check_parts(parts):
    ids = [part["custom_id"] for part in parts if "custom_id" in part]
    require(len(ids) == len(set(ids)), "a custom_id is used twice")
    for custom_id in ids:
        check_length("custom_id", custom_id, 100, 1)
    for part in parts:
        if check := _CHECKS.get(part["type"]):
            check(part)


def _check_row(row):
    kinds = [part["type"] for part in row["components"]]
    check_length("row", kinds, 5, 1)
    require(len(kinds) == 1 or set(kinds) == {BUTTON}, "only buttons can share a row")


def _check_button(button):
    check_length("button label", button.get("label"), 80)
    require(button.get("label") or button.get("emoji"), "a button has neither label nor emoji")
    needed = "url" if button["style"] == LINK_STYLE else "custom_id"
    require({"url", "custom_id"} & button.keys() == {needed}, f"this button takes only a {needed}")


def _check_select(select):
    check_length("placeholder", select.get("placeholder"), 150)
    least, most = select.get("min_values", 1), select.get("max_values", 1)
    require(0 <= least <= most and 1 <= most <= 25, f"min_values and max_values of {least} and {most}")
    if select["type"] != STRING_SELECT:
        if defaults := select.get("default_values"):
            check_length("default_values", defaults, most, least)
            kinds = {default["type"] for default in defaults}
            require(kinds <= _DEFAULT_TYPES[select["type"]], "a default value lacks the type of its select")
        return
    options = select.get("options")
    check_length("select options", options, 25, 1)
    require(len({option["value"] for option in options}) == len(options), "an option value is used twice")
    require(most <= len(options), "max_values is above the number of options")
    for option in options:
        check_length("option label", option["label"], 100, 1)
        check_length("option value", option["value"], 100, 1)
        check_length("option description", option.get("description"), 100)


def _check_section(section):
    check_length("section", section["components"], 3, 1)
    require(all(part["type"] == TEXT for part in section["components"]), "a section holds only text")
    require(section.get("accessory", {}).get("type") in (BUTTON, THUMBNAIL), "a section needs an accessory")


def _check_container(container):
    kinds = {part["type"] for part in container["components"]}
    require(kinds and kinds <= _IN_A_CONTAINER, "a container is empty or holds what it cannot")


def _check_label(label):
    check_length("modal label", label.get("label"), 45, 1)
    check_length("modal description", label.get("description"), 100)
    require(label["component"]["type"] in _ONLY_IN_A_MODAL | SELECTS, "a Label cannot hold this component")
    # The documentation only deprecates this.
    require(not label["component"].get("label"), "an input in a Label has a label of its own")


def _check_text_input(field):
    least, most = field.get("min_length") or 0, field.get("max_length", 4000)
    require(0 <= least <= most and 1 <= most <= 4000, f"input lengths of {least} to {most}")
    require(field.get("style") in (1, 2), "an input's style is neither short nor paragraph")
    check_length("input placeholder", field.get("placeholder"), 100)
    # The documentation says only 4,000, but a client could not send back a value outside the lengths.
    if field.get("value"):
        check_length("input value", field["value"], most, least)


_CHECKS = {
    LABEL: _check_label,
    TEXT_INPUT: _check_text_input,
    ROW: _check_row,
    BUTTON: _check_button,
    SECTION: _check_section,
    CONTAINER: _check_container,
    TEXT: lambda text: check_length("text", text["content"], 4000, 1),
    GALLERY: lambda gallery: check_length("gallery", gallery["items"], 10, 1),
    **dict.fromkeys(SELECTS, _check_select),
}


def check_menu_entry(command):
    """A user or message command may have capitals and spaces, and has no description or options."""
    for name in _in_every_language(command, "name"):
        check_length("name of a menu entry", name, 32, 1)
    require(not command.get("description") and not command.get("options"), "a menu entry has only a name")


def check_command(command):
    """Check a slash command, a subcommand or an option, in every language."""
    for name in _in_every_language(command, "name"):
        require(re.fullmatch(r"[-_'\w]{1,32}", name) and name == name.lower(), f"bad command name {name!r}")
    for description in _in_every_language(command, "description"):
        check_length(f"description of {command['name']}", description, 100, 1)
    check_choices(command.get("choices") or (), command)
    if command.get("autocomplete"):
        require(not command.get("choices"), "an option has both choices and autocomplete")
        require(command["type"] in _CHOICE_TYPES, "this type of option cannot have autocomplete")
    check_length("options", command.get("options"), 25)
    for option in command.get("options") or ():
        check_command(option)


def check_choices(choices, option):
    """Those that an option declares, or that are suggested for it."""
    check_length("choices", choices, 25)
    for choice in choices:
        for name in _in_every_language(choice, "name"):
            check_length("choice name", name, 100, 1)
        value = choice["value"]
        require(isinstance(value, _CHOICE_TYPES[option["type"]]), "a choice lacks the type of its option")
        check_length("choice value", str(value), 100)


def command_size(item):
    """Names, descriptions and values, each in its longest language."""
    own = sum(max(map(len, _in_every_language(item, key))) for key in ("name", "description") if key in item)
    inner = (*(item.get("options") or ()), *(item.get("choices") or ()))
    return own + len(str(item.get("value", ""))) + sum(map(command_size, inner))


def _in_every_language(item, key):
    return [item[key], *(item.get(f"{key}_localizations") or {}).values()]

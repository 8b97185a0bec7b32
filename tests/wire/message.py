"""A message, and what a reader finds in it."""

import copy
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, NamedTuple

EPHEMERAL, LOADING, SILENT, V2 = 1 << 6, 1 << 7, 1 << 12, 1 << 15
ROW, BUTTON, STRING_SELECT, TEXT_INPUT, SECTION, TEXT, THUMBNAIL = 1, 2, 3, 4, 9, 10, 11
GALLERY, FILE, SEPARATOR, CONTAINER, LABEL, RADIO_GROUP, CHECKBOX = 12, 13, 14, 17, 18, 21, 23
FILE_UPLOAD, CHECKBOX_GROUP = 19, 22
USER_SELECT, ROLE_SELECT, MENTIONABLE_SELECT, CHANNEL_SELECT = 5, 6, 7, 8
SELECTS = {STRING_SELECT, USER_SELECT, ROLE_SELECT, MENTIONABLE_SELECT, CHANNEL_SELECT}


def flatten(components):
    """Every component, nested ones included, in reading order."""
    found = []
    for component in components:
        found.append(component)
        if "components" in component:
            found += flatten(component["components"])
        if inner := component.get("accessory") or component.get("component"):
            found.append(inner)
    return found


def as_read(text):
    """Without the invisible mark that asks for a symbol to be drawn as text."""
    return (text or "").replace("\N{VARIATION SELECTOR-15}", "")


class Button(NamedTuple):
    label: str
    custom_id: str | None
    disabled: bool
    style: int


class Select(NamedTuple):
    type: int
    custom_id: str
    disabled: bool
    # Values by label.
    options: dict[str, str]
    placeholder: str
    least: int = 1
    most: int = 1
    # The ids of the people or channels that it shows as picked.
    defaults: tuple[int, ...] = ()
    # Empty for any.
    channel_types: tuple[int, ...] = ()


def _kept(read):
    """A property that is read once for each edit, since simulated players ask many times."""

    @wraps(read)
    def get(message):
        components, content, found = message._readings
        if components is not message.components or content is not message.content:
            message._readings = message.components, message.content, (found := {})
        if read not in found:
            found[read] = read(message)
        return found[read]

    return property(get)


@dataclass(slots=True, eq=False)
class Message:
    """Edits replace these fields and never change them in place, so a shallow copy is a snapshot."""

    id: int
    channel: Any = field(repr=False)
    created: float
    # The person who typed it, or None for the bot.
    author: Any = None
    # The only person who can see it, if it is ephemeral.
    viewer: Any = None
    flags: int = 0
    content: str = ""
    embeds: Any = ()
    components: Any = ()
    attachments: Any = ()
    # User ids, "&<role id>" and "everyone", as far as allowed_mentions let them through.
    mentions: frozenset = frozenset()
    # Whose install of the app led to it. None if the bot token posted it.
    installer: Any = None
    edits: int = 0
    edited: float | None = None
    dismissed: bool = False
    deleted: bool = False
    _copied_from: Any = field(default=None, repr=False)
    _readings: tuple = field(default=(None, None, None), repr=False)

    def copy(self):
        """The message as it is now, for a client that has not caught up with later edits."""
        snapshot = copy.copy(self)
        snapshot._copied_from = self.live
        return snapshot

    @property
    def live(self):
        return self._copied_from or self

    @property
    def ephemeral(self):
        return self.viewer is not None

    @property
    def loading(self):
        return bool(self.flags & LOADING)

    @property
    def silent(self):
        return bool(self.flags & SILENT)

    @_kept
    def text(self):
        texts = [part["content"] for part in flatten(self.components) if part["type"] == TEXT]
        return as_read("\n".join([self.content, *texts] if self.content else texts))

    @property
    def images_by_url(self):
        items = [item for part in flatten(self.components) for item in (part, *part.get("items", ()))]
        urls = [item["media"]["url"] for item in items if "media" in item]
        return [url for url in urls if not url.startswith("attachment://")]

    @_kept
    def buttons(self):
        return [
            Button(
                as_read(part.get("label")), part.get("custom_id"), bool(part.get("disabled")), part["style"]
            )
            for part in flatten(self.components)
            if part["type"] == BUTTON
        ]

    @_kept
    def selects(self):
        return [
            Select(
                part["type"],
                part["custom_id"],
                bool(part.get("disabled")),
                {as_read(option["label"]): option["value"] for option in part.get("options", ())},
                as_read(part.get("placeholder")),
                part.get("min_values", 1),
                part.get("max_values", 1),
                tuple(int(default["id"]) for default in part.get("default_values") or ()),
                tuple(part.get("channel_types") or ()),
            )
            for part in flatten(self.components)
            if part["type"] in SELECTS
        ]

    def button(self, label):
        """The button with this label, or else the first whose label begins with it."""
        matching = [button for button in self.buttons if button.label.startswith(label)]
        if not matching:
            raise LookupError(f"no {label!r} among {[b.label for b in self.buttons]} in {self.text!r}")
        return next((button for button in matching if button.label == label), matching[0])

"""A modal as its reader fills it in, and as the client then sends it."""

from itertools import count

from tests.wire.message import CHECKBOX, LABEL, RADIO_GROUP, TEXT_INPUT, flatten

SHORT_STYLE, MOST_TYPED = 1, 4000


def filled_in(modal, values, *, forged=False):
    """The data of a submit. `values` is by custom_id or the start of a label, and other fields keep defaults."""
    parts = flatten(modal["components"])
    given = {_field_named(parts, name)["custom_id"]: value for name, value in values.items()}
    # Discord numbers the components that the app did not.
    taken = {part.get("id") for part in parts}
    free = (number for number in count(1) if number not in taken)

    def sent(part):
        kind = part["type"]
        head = {"type": kind, "id": part.get("id") or next(free)}
        if kind == LABEL:
            return head | {"component": sent(part["component"])}
        if "components" in part:
            return head | {"components": [sent(inner) for inner in part["components"]]}
        if "custom_id" not in part:
            return head
        key, default = _untouched(part)
        value = given.get(part["custom_id"], default)
        if kind == TEXT_INPUT and not forged and not _can_be_typed(part, value):
            raise ValueError(f"a client would not send {value!r} for {part['custom_id']}")
        return head | {"custom_id": part["custom_id"], key: value}

    return {"custom_id": modal["custom_id"], "components": [sent(part) for part in modal["components"]]}


def _field_named(parts, name):
    by_id = [part for part in parts if part.get("custom_id") == name]
    labels = [part for part in parts if part["type"] == LABEL]
    by_label = [label["component"] for label in labels if label["label"].startswith(name)]
    if not by_id + by_label:
        raise LookupError(f"no field {name!r} among {[label['label'] for label in labels]}")
    return (by_id + by_label)[0]


def _untouched(field):
    ticked = [option["value"] for option in field.get("options", ()) if option.get("default")]
    return {
        TEXT_INPUT: ("value", field.get("value") or ""),
        CHECKBOX: ("value", field.get("default", False)),
        RADIO_GROUP: ("value", next(iter(ticked), None)),
    }.get(field["type"], ("values", ticked))


def _can_be_typed(field, text):
    if not text:
        return not field.get("required", True)
    if field["style"] == SHORT_STYLE and "\n" in text:
        return False
    return (field.get("min_length") or 0) <= len(text) <= (field.get("max_length") or MOST_TYPED)

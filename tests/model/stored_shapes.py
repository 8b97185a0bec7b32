"""The names and defaults that stored JSON depends on. Run this as a module to add new ones to stored_shapes.txt."""

from pathlib import Path

from msgspec import NODEFAULT, inspect, to_builtins

from bot.model.career import MatchRecord
from bot.model.game import Chooser
from bot.model.moderation import Deed
from bot.model.seasons import Contest
from bot.model.table import Table
from bot.model.tournament.state import Tournament
from engine.rules import Terms

RELEASED = Path(__file__).with_suffix(".txt")


def _describe(kind, lines, seen):
    if isinstance(kind, inspect.EnumType):
        lines.update(f"{kind.cls.__name__}.{each.name} is {each.value}" for each in kind.cls)
    elif isinstance(kind, inspect.StructType) and kind.cls not in seen:
        seen.add(kind.cls)
        name, omits = kind.cls.__name__, kind.cls.__struct_config__.omit_defaults
        lines.add(name + f" is tagged {kind.tag}" * bool(kind.tag) + " without its defaults" * omits)
        for field in kind.fields:
            default = "" if field.default is NODEFAULT else f" = {to_builtins(field.default)!r}"
            lines.add(f"{name}.{field.encode_name}{default}")
            _describe(field.type, lines, seen)
    else:
        inner = [getattr(kind, name, None) for name in ("type", "item_type", "key_type", "value_type")]
        for each in filter(None, [*inner, *getattr(kind, "types", ()), *getattr(kind, "item_types", ())]):
            _describe(each, lines, seen)


def shapes():
    lines, seen = set(), set()
    for kind in inspect.multi_type_info([Table, Tournament, MatchRecord, Terms, Chooser, Deed, Contest]):
        _describe(kind, lines, seen)
    return lines


if __name__ == "__main__":
    RELEASED.write_text("".join(f"{line}\n" for line in sorted(shapes())), encoding="utf-8")

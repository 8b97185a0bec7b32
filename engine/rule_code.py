"""A rule set as a short code that people can pass on, such as ``YNM3NLI-44U32ST-6SNMV5C``.

Its bits are the fields below in order, then a checksum. Codes are kept for years, so a value is only ever added at
the end of its field, and a field only in the spare bits at the end.
"""

from base64 import b32decode, b32encode
from binascii import crc_hqx
from textwrap import wrap
from typing import Any

from engine.effects import Effect
from engine.groups import Group
from engine.rules import COUNTDOWN_STARTS, DRAW_LIMITS, HAND_SIZES, LAST_CARD_PENALTIES, Rules, Scoring

_EFFECTS = (None, *Effect)
# Each with its width in bits and its values.
_FIELDS: dict[str, tuple[int, tuple[Any, ...]]] = {
    **dict.fromkeys(Group, (4, _EFFECTS)),
    "short_pack": (1, (False, True)),
    "jokers": (1, (False, True)),
    "cards_each": (4, (None, *HAND_SIZES)),
    "stacking": (1, (False, True)),
    "draw_limit": (2, DRAW_LIMITS),
    "runs": (1, (False, True)),
    "last_card": (3, (0, *LAST_CARD_PENALTIES)),
    "scoring": (1, tuple(Scoring)),
    "countdown": (4, (0, *COUNTDOWN_STARTS)),
}
_BYTES, _LETTERS = 11, 21
# Without it most codes would be long runs of one letter, which nobody can read out.
_MASK = 0x6B_D2_4F_A9_37_E5_1C_8D_B6_59_C3


def write_code(rules: Rules) -> str:
    bits, effects = 0, dict(rules.effects)
    for name, (width, values) in reversed(_FIELDS.items()):
        bits = bits << width | values.index(
            effects.get(name) if isinstance(name, Group) else getattr(rules, name)
        )
    body = (bits ^ _MASK).to_bytes(_BYTES, "little")
    letters = b32encode(body + crc_hqx(body, 0xC8).to_bytes(2)).decode()[:_LETTERS]
    return "-".join(wrap(letters, 7))


def read_code(text: str) -> Rules:
    """Letter case and whatever is neither a letter nor a digit do not matter. Raises ValueError."""
    letters = "".join(filter(str.isalnum, text)).upper().translate(str.maketrans("01", "OI"))
    bits, fields = int.from_bytes(b32decode(f"{letters}===")[:_BYTES], "little") ^ _MASK, {}
    for name, (width, values) in _FIELDS.items():
        bits, place = divmod(bits, 1 << width)
        fields[name] = values[place % len(values)]
    effects = {group: fields.pop(group) for group in Group}
    rules = Rules(**fields).with_effects(effects)
    if write_code(rules).replace("-", "") != letters:
        raise ValueError("the code does not add up")
    return rules

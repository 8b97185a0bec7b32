"""People's names as text and nothing more: no markup, mention, link or change of writing direction."""

import re
import unicodedata
from functools import lru_cache

LONGEST_NAME = 32
_JOINERS = "\u200c\u200d"
_UNSEEN = {"Cc", "Cf", "Cs", "Zl", "Zp"}
# A zero-width space after these keeps a mention, emoji code or link from forming.
_STARTS_SOMETHING = re.compile(r"[<@:.](?=\S)")
_MARKUP = re.compile(r"[\\*_~`|\[\]]|^[#>+-]|(?<=^\d)\.|(?<=^\d\d)\.")


def plain(name: str) -> str:
    """For labels, where Discord reads no markup."""
    kept = (char for char in name if char in _JOINERS or unicodedata.category(char) not in _UNSEEN)
    return " ".join("".join(kept).split())[:LONGEST_NAME] or "?"


@lru_cache(maxsize=16_384)
def safe(name: str) -> str:
    """For message text."""
    text = _MARKUP.sub(r"\\\g<0>", _STARTS_SOMETHING.sub("\\g<0>\u200b", plain(name)))
    if any(unicodedata.bidirectional(char) in ("R", "AL") for char in text):
        # Isolated, so that a right-to-left name does not reorder the numbers after it.
        return f"\u2068{text}\u2069"
    return text

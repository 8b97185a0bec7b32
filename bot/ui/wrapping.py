"""A guess at how many lines small text takes in a panel on a phone. `tools/heights.py` measures the truth."""

import re

_LETTERS_A_LINE = 36
_PICTURE = re.compile(r"<:\w+:\d+>|[\U0001f300-\U0001faff⏰⏱⛔✨]")
_COUNTDOWN = re.compile(r"<t:\d+:R>")
_UNSEEN = re.compile(r"^-# |\*\*|[\\\u200b\ufe0e\ufe0f]")


def lines_taken(*texts: str | None) -> int:
    return sum(
        [1 + (_width(line) - 1) // _LETTERS_A_LINE for text in texts if text for line in text.split("\n")]
    )


def _width(line: str) -> int:
    if len(line) < _LETTERS_A_LINE - 8 and "<" not in line:
        return len(line)
    return len(_UNSEEN.sub("", _COUNTDOWN.sub("in 59 seconds", _PICTURE.sub("...", line))))

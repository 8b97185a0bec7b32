"""A guess at how many lines small text takes in a panel on a phone. `tools/heights.py` measures the truth."""

import re

_LETTERS_A_LINE = 36
_PICTURE = re.compile(r"<:\w+:\d+>|[\U0001f300-\U0001faff⏰⛔✨♦♥]")
_COUNTDOWN = re.compile(r"<t:\d+:R>")
_UNSEEN = re.compile(r"^-# |\*\*|[\\\u200b\ufe0e\ufe0f]")
_WIDE = re.compile(r"[A-Zmw\u0400-\u04ff]")
_VERY_WIDE = re.compile(r"[\u2e80-\ud7af]")


def lines_taken(*texts: str | None) -> int:
    return sum([_lines(line) for text in texts if text for line in text.split("\n")])


def _lines(line: str) -> int:
    shown = _UNSEEN.sub("", _COUNTDOWN.sub("in 59 seconds", _PICTURE.sub("...", line)))
    width = len(shown) + len(_WIDE.findall(shown)) / 4 + len(_VERY_WIDE.findall(shown))
    return 1 + int(width / (_LETTERS_A_LINE + 1))

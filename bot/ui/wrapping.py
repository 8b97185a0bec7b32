"""A guess at how small text and rows of buttons wrap on a phone. `tools/heights.py` measures the truth."""

import re
from functools import lru_cache

from bot.ui.components import Button, Row

_LETTERS_A_LINE = 36
_PICTURE = re.compile(r"<:\w+:\d+>|[\U0001f300-\U0001faff⏰⛔✨⬇♦♥]")
_COUNTDOWN = re.compile(r"<t:\d+:R>")
_UNSEEN = re.compile(r"^-# |\*\*|[\\\u200b\ufe0e\ufe0f]")
_WIDE = re.compile(r"[A-Zmw\u0400-\u04ff]")
_VERY_WIDE = re.compile(r"[\u2e80-\ud7af]")
# In pixels.
_ROW, _GAP, _NARROWEST, _PADDING, _LETTER, _EMOJI = 294, 8, 60, 32, 7.6, 26


def packed(buttons: list[Button]) -> list[Row]:
    """In order, as many to a row as fit."""
    rows: list[list[Button]] = []
    room = 0.0
    for button in buttons:
        text = _LETTER * _letters(button.label.replace("\ufe0e", "")) + _EMOJI * (button.emoji is not None)
        if (width := max(_NARROWEST, _PADDING + text)) > room:
            rows.append([])
            room = _ROW
        rows[-1].append(button)
        room -= width + _GAP
    return [Row(tuple(each)) for each in rows]


def lines_taken(*texts: str | None) -> int:
    return sum([_lines(line) for text in texts if text for line in text.split("\n")])


@lru_cache(maxsize=4096)
def _lines(line: str) -> int:
    shown = _UNSEEN.sub("", _COUNTDOWN.sub("in 59 seconds", _PICTURE.sub("...", line)))
    return 1 + int(_letters(shown) / (_LETTERS_A_LINE + 1))


def _letters(text: str) -> float:
    return len(text) + len(_WIDE.findall(text)) / 4 + len(_VERY_WIDE.findall(text))

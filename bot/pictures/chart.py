"""What the score and rating pictures share: the frame, the axes, lines and labels."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import count
from math import ceil, floor
from statistics import fmean
from threading import get_ident

from PIL import ImageDraw, ImageFont

from bot.pictures.canvas import Canvas, Point, png
from bot.pictures.palette import with_palette

# Twice the width of a picture on a phone, where every size here is halved.
WIDTH = 680
MARGIN = 20
AXIS_GAP = 14
AXIS_TEXT = 23
VALUE_TEXT = 30

BACKGROUND = "#1b1d24"
GRID = "#363a46"
MUTED = "#aab0be"
BRIGHT = "#ffffff"


@dataclass(frozen=True, slots=True)
class Scale:
    """Maps values from low to high onto pixels from start to end."""

    low: float
    high: float
    start: float
    end: float

    def __call__(self, value: float) -> float:
        share = (value - self.low) / (self.high - self.low) if self.high > self.low else 0.5
        return self.start + share * (self.end - self.start)


@dataclass(frozen=True, slots=True)
class _Label:
    text: str
    position: Point
    size: int
    colour: str
    anchor: str
    bold: bool


class Chart(Canvas):
    def __init__(self, height: int, inks: Iterable[str]) -> None:
        """`inks` are the colours that it will be drawn in, besides those of the axes."""
        super().__init__((WIDTH, height), BACKGROUND, oversampling=2)
        self.top = MARGIN + 14
        self.bottom = height - MARGIN - 38
        self._labels: list[_Label] = []
        self._inks = (GRID, MUTED, BRIGHT, *inks)

    def label(
        self, text: str, position: Point, size: int, colour: str, *, anchor: str, bold: bool = False
    ) -> None:
        """Write over all shapes, centred on the position's height. The anchor is "l", "m" or "r"."""
        self._labels.append(_Label(text, position, size, colour, anchor, bold))

    def widest(self, numbers: Iterable[int], size: int) -> float:
        return max(_font(size, get_ident()).getlength(str(number)) for number in numbers)

    def gridline(self, across: Scale, height: float) -> None:
        self.stroke([(across.start, height), (across.end, height)], 2, GRID)

    def label_left(self, value: int, across: Scale, height: float, *, bold: bool = False) -> None:
        position = (across.start - AXIS_GAP, height)
        self.label(str(value), position, AXIS_TEXT, BRIGHT if bold else MUTED, anchor="r", bold=bold)

    def label_below(self, text: str, x: float, *, anchor: str = "m") -> None:
        self.label(text, (x, self.bottom + 32), AXIS_TEXT, MUTED, anchor=anchor)

    def dot(self, centre: Point, radius: float, colour: str) -> None:
        self.disc(centre, radius + 2, BACKGROUND)
        self.disc(centre, radius, colour)

    def png(self) -> bytes:
        image = self.finished()
        # Text is smooth already, so it goes on at the finished size.
        pen = ImageDraw.Draw(image)
        for label in self._labels:
            x, y = label.position
            pen.text(
                (round(x), round(y + label.size * 0.35)),  # the baseline that centres a digit
                label.text,
                label.colour,
                _font(label.size, get_ident()),
                anchor=label.anchor + "s",
                stroke_width=0.7 if label.bold else 0,
            )
        return png(with_palette(image, BACKGROUND, self._inks), compression=1)


@lru_cache(maxsize=64)
def _font(size: int, thread: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    """One for each thread, since they cannot share a FreeType face."""
    return ImageFont.load_default(size)


def round_step(span: float, most_steps: int) -> int:
    """Return the least of 1, 2, 5, 10, 20, 50 and so on that covers the span in that many steps."""
    steps: Iterable[int] = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return next(step for step in steps if step * most_steps >= span)


def ticks_within(low: float, high: float, most_steps: int) -> range:
    step = round_step(high - low, most_steps)
    return range(ceil(low / step) * step, floor(high) + 1, step)


def spread(wanted: Sequence[float], gap: float, low: float, high: float) -> list[float]:
    """Move ascending positions as little as possible to keep them a gap apart, between low and high."""
    # With the gaps taken out, neighbours that are out of order collide, and share their mean.
    groups: list[list[float]] = []
    for index, position in enumerate(wanted):
        groups.append([position - index * gap])
        while len(groups) > 1 and fmean(groups[-2]) > fmean(groups[-1]):
            groups[-2:] = [groups[-2] + groups[-1]]
    highest = high - (len(wanted) - 1) * gap
    packed = [min(max(fmean(group), low), highest) for group in groups for _ in group]
    return [position + index * gap for index, position in enumerate(packed)]

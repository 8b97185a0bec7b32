"""A chart in at most 256 colours, which makes its PNG half the size and much quicker to write."""

from functools import lru_cache
from math import dist

from PIL import Image, ImageColor

MOST_COLOURS = 256
# Pillow looks a colour up coarsely, so one that was nearer than this could be taken for an ink.
LEAST_DISTANCE = 14


def with_palette(image: Image.Image, background: str, inks: tuple[str, ...]) -> Image.Image:
    # Pillow writes to a palette as it uses it, so threads cannot share one.
    palette = Image.new("P", (1, 1))
    palette.putpalette(_colours(background, inks))
    return image.quantize(palette=palette, dither=Image.Dither.NONE)


@lru_cache(maxsize=16)
def _colours(background: str, inks: tuple[str, ...]) -> bytes:
    """The inks themselves, then the shades between each and the background that smooth its edges."""
    kept: list[tuple[int, ...]] = [ImageColor.getrgb(colour) for colour in (background, *inks)]
    paper, *solids = kept
    steps = MOST_COLOURS // len(kept)
    for solid in solids:
        for step in range(1, steps):
            shade = tuple(round(a + (b - a) * step / steps) for a, b in zip(paper, solid, strict=True))
            if all(dist(shade, other) >= LEAST_DISTANCE for other in kept):
                kept.append(shade)
    return b"".join(map(bytes, kept))

"""A drawing surface with smooth edges."""

from collections.abc import Sequence
from io import BytesIO

from PIL import Image, ImageDraw

Point = tuple[float, float]
Box = tuple[float, float, float, float]  # left, top, right, bottom


class Canvas:
    """Takes the finished picture's coordinates and draws larger, because Pillow's shapes are jagged."""

    def __init__(self, size: tuple[int, int], background: str | None, *, oversampling: int) -> None:
        self._scale = oversampling
        enlarged = (size[0] * oversampling, size[1] * oversampling)
        self._image = Image.new("RGB" if background else "RGBA", enlarged, background or 0)
        self._pen = ImageDraw.Draw(self._image)

    def polygon(self, points: Sequence[Point], colour: str) -> None:
        self._pen.polygon(self._enlarged(points), colour)

    def disc(self, centre: Point, radius: float, colour: str) -> None:
        x, y = centre
        self._pen.ellipse(self._pixels((x - radius, y - radius, x + radius, y + radius)), colour)

    def rectangle(self, box: Box, colour: str) -> None:
        self._pen.rectangle(self._pixels(box), colour)

    def panel(self, box: Box, corner_radius: float, colour: str) -> None:
        self._pen.rounded_rectangle(self._pixels(box), round(corner_radius * self._scale), colour)

    def stroke(self, points: Sequence[Point], width: float, colour: str) -> None:
        """Draw a line with round ends and joints."""
        self._pen.line(self._enlarged(points), colour, round(width * self._scale))
        for point in points:
            self.disc(point, width / 2, colour)

    def finished(self) -> Image.Image:
        return self._image.reduce(self._scale)

    def _enlarged(self, points: Sequence[Point]) -> list[Point]:
        return [(x * self._scale, y * self._scale) for x, y in points]

    def _pixels(self, box: Box) -> Box:
        left, top, right, bottom = (round(edge * self._scale) for edge in box)
        return left, top, right - 1, bottom - 1  # Pillow includes the far edges


def png(image: Image.Image, *, compression: int) -> bytes:
    file = BytesIO()
    image.save(file, "PNG", compress_level=compression)
    return file.getvalue()

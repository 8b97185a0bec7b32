"""The outlines of the suits and the pen strokes of the ranks.

A path lies in a square of 100 by 100 and is a list of steps separated by commas. A step of two numbers
goes straight to a point; a step of six is a cubic Bézier curve. A semicolon lifts the pen.
"""

from bot.pictures.canvas import Box, Point
from engine.cards import Suit

CURVE_SEGMENTS = 16

# The club's leaves stand well apart and the spade's tip is sharp, so the two differ at ten pixels.
SUIT_OUTLINES = {
    Suit.CLUBS: (
        "50 0, 72 0 79 26 62 38, 50 54, 38 38, 21 26 28 0 50 0;"
        "-4 65, -4 44 22 37 34 53, 52 58, 37 73, 27 94 -4 87 -4 65;"
        "104 65, 104 44 78 37 66 53, 48 58, 63 73, 73 94 104 87 104 65;"
        "44 38, 56 38, 56 50, 68 54, 54 67, 54 84 58 94 65 100, 35 100, 42 94 46 84 46 67, 32 54, 44 50"
    ),
    Suit.DIAMONDS: "50 0, 62 18 77 36 93 50, 77 64 62 82 50 100, 38 82 23 64 7 50, 23 36 38 18 50 0",
    Suit.HEARTS: ("50 100, 34 79 0 63 0 37, 0 6 41 1 50 33, 59 1 100 6 100 37, 100 63 66 79 50 100"),
    Suit.SPADES: (
        "50 0, 64 22 95 38 95 61, 95 84 66 89 55 72, 56 86 61 94 69 100,"
        "31 100, 39 94 44 86 45 72, 34 89 5 84 5 61, 5 38 36 22 50 0"
    ),
}

RANK_STROKES = {
    "A": "0 100, 50 0, 100 100; 17 73, 83 73",
    "2": "4 22, 12 -8 94 -8 94 28, 94 52 40 68 4 100, 100 100",
    "3": "6 14, 26 -8 92 -4 92 24, 92 42 68 48 44 48, 74 48 98 56 98 74, 98 104 22 108 2 84",
    "4": "74 100, 74 0, 64 0, -4 72, 106 72",
    "5": "90 0, 16 0, 10 47, 44 30 98 38 98 69, 98 104 26 108 4 86",
    "6": "82 4, 36 -10 2 16 2 62, 2 112 98 110 98 70, 98 32 14 32 2 66",
    "7": "0 0, 98 0, 34 100",
    "8": "50 47, -6 44 -6 0 50 0, 106 0 106 44 50 47, -16 50 -16 100 50 100, 116 100 116 50 50 47",
    "9": "18 96, 64 110 98 84 98 38, 98 -12 2 -10 2 30, 2 68 86 68 98 34",
    "10": (
        "-4 14, 22 0, 22 100;"
        "128 0, 98 0 86 20 86 50, 86 80 98 100 128 100, 158 100 170 80 170 50, 170 20 158 0 128 0"
    ),
    "J": "40 0, 88 0, 88 68, 88 108 10 110 2 76",
    "Q": "58 0, 20 0 0 20 0 50, 0 80 20 100 58 100, 96 100 116 80 116 50, 116 20 96 0 58 0; 66 66, 116 100",
    "K": "4 0, 4 100; 96 0, 4 62; 40 42, 102 100",
}

SPARKLE = "50 0, 55 32 68 45 100 50, 68 55 55 68 50 100, 45 68 32 55 0 50, 32 45 45 32 50 0"

# The left, right and middle points of a jester's cap.
CAP = (
    "16 100, 22 70 18 48 2 50, 6 14 46 26 56 100;"
    "84 100, 78 70 82 48 98 50, 94 14 54 26 44 100;"
    "34 100, 26 60 36 24 50 0, 64 24 74 60 66 100"
)


def trace(path: str, box: Box) -> list[list[Point]]:
    """Return the points of each part of the path, with its square stretched over the box."""
    left, top, right, bottom = box
    return [
        [(left + x * (right - left) / 100, top + y * (bottom - top) / 100) for x, y in _flattened(part)]
        for part in path.split(";")
    ]


def _flattened(part: str) -> list[Point]:
    points: list[Point] = []
    for step in part.split(","):
        numbers = [float(number) for number in step.split()]
        given = list(zip(numbers[::2], numbers[1::2], strict=True))
        points += given if len(given) == 1 else _curve(points[-1], *given)
    return points


def _curve(*controls: Point) -> list[Point]:
    xs, ys = zip(*controls, strict=True)
    steps = (segment / CURVE_SEGMENTS for segment in range(1, CURVE_SEGMENTS + 1))
    return [(_bezier(t, *xs), _bezier(t, *ys)) for t in steps]


def _bezier(t: float, start: float, first: float, second: float, end: float) -> float:
    rest = 1 - t
    return rest**3 * start + 3 * rest**2 * t * first + 3 * rest * t**2 * second + t**3 * end

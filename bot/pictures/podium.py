"""A tournament's podium. It has no names: the message gives them, so they show in any script."""

from random import Random

from bot.pictures.chart import BACKGROUND, WIDTH, Chart
from bot.pictures.score import SEAT_COLOURS
from bot.pictures.shapes import SPARKLE, SUIT_OUTLINES, trace

HEIGHT, STEP_WIDTH, CONFETTI = 380, 150, 46
GOLD = "#ffdc55"
# By place: how far from the middle, how high, and its colour.
_STEPS = ((0, 150, GOLD), (-1, 110, "#c9cfda"), (1, 80, "#d08c4f"))
_CUP = "18 0, 82 0, 84 40 70 56 56 62, 56 82, 74 90, 74 100, 26 100, 26 90, 44 82, 44 62, 30 56 16 40 18 0"
_HANDLES = "19 10, -10 8 -4 48 30 48; 81 10, 110 8 104 48 70 48"


def draw_podium(finalists: int, seed: int) -> bytes:
    chart = Chart(HEIGHT, (*SEAT_COLOURS, *(colour for _, _, colour in _STEPS)))
    middle, chance = WIDTH / 2, Random(seed)
    outlines = list(SUIT_OUTLINES.values())
    for number in range(CONFETTI):
        size, y = chance.uniform(16, 30), chance.uniform(10, HEIGHT - 170)
        x = middle + (-1) ** number * chance.uniform(120, middle - 25) - size / 2
        for outline in trace(outlines[number % len(outlines)], (x, y, x + size, y + size)):
            chart.polygon(outline, SEAT_COLOURS[number % (len(SEAT_COLOURS) - 1)])
    for place, (offset, height, colour) in enumerate(_STEPS[:finalists], start=1):
        x = middle + offset * (STEP_WIDTH + 6)
        chart.panel((x - STEP_WIDTH / 2, HEIGHT - height, x + STEP_WIDTH / 2, HEIGHT + 20), 14, colour)
        chart.label(str(place), (x, HEIGHT - height / 2), 60, BACKGROUND, anchor="m", bold=True)
    cup = middle - 85, 34, middle + 85, HEIGHT - 156
    for handle in trace(_HANDLES, cup):
        chart.stroke(handle, 11, GOLD)
    chart.polygon(trace(_CUP, cup)[0], GOLD)
    chart.polygon(trace(SPARKLE, (middle - 30, 58, middle + 30, 118))[0], BACKGROUND)
    return chart.png()

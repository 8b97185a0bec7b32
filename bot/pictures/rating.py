"""A player's rating over time."""

from collections.abc import Sequence
from datetime import UTC, datetime

from bot.pictures.chart import (
    AXIS_GAP,
    AXIS_TEXT,
    BRIGHT,
    MARGIN,
    VALUE_TEXT,
    WIDTH,
    Chart,
    Scale,
    ticks_within,
)

HEIGHT = 340
LINE = "#ffdc55"
UNDER_LINE = "#302e29"
# Room above and below the line, which also keeps a change of one point from filling the picture.
LEAST_HEADROOM = 10
MOST_DOTTED_RATINGS = 30


def draw_rating(history: Sequence[tuple[float, float]]) -> bytes:
    """Draw pairs of Unix time and rating, oldest first. Dates are in UTC."""
    if not history:
        raise ValueError("A rating chart needs at least one rating")
    times, ratings = zip(*history, strict=True)
    headroom = max((max(ratings) - min(ratings)) / 10, LEAST_HEADROOM)
    low, high = min(ratings) - headroom, max(ratings) + headroom
    ticks = ticks_within(low, high, 5)
    latest = round(ratings[-1])

    chart = Chart(HEIGHT, (LINE, UNDER_LINE))
    left = MARGIN + chart.widest(ticks, AXIS_TEXT) + AXIS_GAP
    right = WIDTH - MARGIN - chart.widest([latest], VALUE_TEXT) - 18
    across = Scale(min(times), max(times), left, right)
    up = Scale(low, high, chart.bottom, chart.top)
    line = [(across(time), up(rating)) for time, rating in history]
    end_x, end_y = line[-1]

    if across.high > across.low:
        chart.polygon([(line[0][0], chart.bottom), *line, (end_x, chart.bottom)], UNDER_LINE)
    for tick in ticks:
        chart.gridline(across, up(tick))
        chart.label_left(tick, across, up(tick))
    _dates(chart, across)
    sparse = len(line) <= MOST_DOTTED_RATINGS
    chart.stroke(line, 5 if sparse else 3, LINE)
    if sparse:
        for point in line:
            chart.disc(point, 6, LINE)
    chart.dot(line[-1], 9, LINE)
    chart.label(str(latest), (end_x + 18, end_y), VALUE_TEXT, BRIGHT, anchor="l", bold=True)
    return chart.png()


def _dates(chart: Chart, across: Scale) -> None:
    halfway = (across.low + across.high) / 2
    first, middle, last = (
        datetime.fromtimestamp(time, UTC).date().isoformat() for time in (across.low, halfway, across.high)
    )
    if first != last:
        chart.label_below(first, across.start, anchor="l")
        chart.label_below(last, across.end, anchor="r")
    if first == last or first != middle != last:
        chart.label_below(middle, across(halfway))

"""A match deal by deal: each seat's running total on its way to the target."""

from collections.abc import Sequence
from itertools import accumulate

from bot.pictures.canvas import Point
from bot.pictures.chart import (
    AXIS_GAP,
    AXIS_TEXT,
    BACKGROUND,
    BRIGHT,
    MARGIN,
    MUTED,
    VALUE_TEXT,
    WIDTH,
    Chart,
    Scale,
    spread,
    ticks_within,
)

# The picture has no names; the message's legend puts these marks beside them.
SEAT_MARKS = ("🔴", "🔵", "🟡", "🟢", "🟣", "🟠", "⚪", "🟤")
SEAT_COLOURS = ("#f8505f", "#55acee", "#fdd84e", "#6cc257", "#b48cf0", "#f7901e", "#e6e7e8", "#b8795a")

HEIGHT = 440
BADGE_RADIUS = 19
BADGE_GAP = 42
LEADER_LENGTH = 34
LINE_WIDTH = 5
MOST_DOTTED_DEALS = 20


def draw_score(
    gains: Sequence[Sequence[int]], target: int | None, places: Sequence[int | None] = ()
) -> bytes:
    """Draw ``gains[deal][seat]``, the points that each seat won in each deal, and each seat's place if it has one."""
    if not gains or not 1 <= len(gains[0]) <= len(SEAT_COLOURS):
        raise ValueError(f"A score needs at least one deal and at most {len(SEAT_COLOURS)} seats")
    totals = [list(accumulate(won, initial=0)) for won in zip(*gains, strict=True)]
    finals = [running[-1] for running in totals]
    low = min(map(min, totals))
    high = max(*map(max, totals), target or 0, low + 5)
    ticks = ticks_within(low, high, 6)

    chart = Chart(HEIGHT, SEAT_COLOURS[: len(totals)])
    left = MARGIN + chart.widest([*ticks, target or 0], AXIS_TEXT) + AXIS_GAP
    right = WIDTH - MARGIN - chart.widest(finals, VALUE_TEXT) - 10 - 2 * BADGE_RADIUS - LEADER_LENGTH
    across = Scale(0, len(gains), left, right)
    up = Scale(low, high, chart.bottom, chart.top)
    _axes(chart, across, up, ticks, target)

    standings = sorted(range(len(totals)), key=lambda seat: -finals[seat])
    lines = _lines(totals, standings, across, up)
    badge_heights = spread([line[-1][1] for line in lines], BADGE_GAP, chart.top, chart.bottom + 8)
    # The leader goes on last, over the others.
    for seat, line, height in reversed(list(zip(standings, lines, badge_heights, strict=True))):
        _badge(chart, seat, places[seat] if places else None, finals[seat], line[-1], height)
        chart.stroke(line, LINE_WIDTH, SEAT_COLOURS[seat])
        for deal in range(1, len(line)):
            scored = gains[deal - 1][seat] != 0
            if deal == len(gains) or (scored and len(gains) <= MOST_DOTTED_DEALS):
                chart.disc(line[deal], 7, SEAT_COLOURS[seat])
    return chart.png()


def _axes(chart: Chart, across: Scale, up: Scale, ticks: range, target: int | None) -> None:
    for tick in ticks:
        if target is None or abs(up(tick) - up(target)) > AXIS_TEXT + 4:
            chart.gridline(across, up(tick))
            chart.label_left(tick, across, up(tick))
    for deal in ticks_within(0, across.high, 12 if across.high <= 24 else 8)[1:]:
        chart.label_below(str(deal), across(deal))
    if target is not None:
        _finish_line(chart, across, up(target))
        chart.label_left(target, across, up(target), bold=True)


def _finish_line(chart: Chart, across: Scale, height: float) -> None:
    """Draw a chequered band, which says "target" in every language."""
    side = 6
    for square, x in enumerate(range(round(across.start), round(across.end), side)):
        top = round(height) - side * (square % 2)
        chart.rectangle((x, top, x + side, top + side), MUTED)


def _lines(
    totals: Sequence[Sequence[int]], standings: Sequence[int], across: Scale, up: Scale
) -> list[list[Point]]:
    """Return the lines in the order of the standings. Level seats run side by side, so none is hidden."""
    lines: list[list[Point]] = [[] for _ in standings]
    for deal in range(len(totals[0])):
        by_height = sorted((up(totals[seat][deal]), place) for place, seat in enumerate(standings))
        heights = spread([height for height, _ in by_height], LINE_WIDTH - 1, up.end - 14, up.start + 14)
        for (_, place), height in zip(by_height, heights, strict=True):
            lines[place].append((across(deal), height))
    return lines


def _badge(chart: Chart, seat: int, place: int | None, total: int, line_end: Point, height: float) -> None:
    x = line_end[0] + LEADER_LENGTH + BADGE_RADIUS
    chart.stroke([line_end, (x - BADGE_RADIUS - 6, height), (x, height)], 2, SEAT_COLOURS[seat])
    chart.disc((x, height), BADGE_RADIUS, SEAT_COLOURS[seat])
    if place is not None:
        chart.label(str(place), (x, height), VALUE_TEXT, BACKGROUND, anchor="m", bold=True)
    chart.label(str(total), (x + BADGE_RADIUS + 10, height), VALUE_TEXT, BRIGHT, anchor="l", bold=True)

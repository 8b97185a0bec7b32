"""How a simulated deal begins somewhere in a match, and what its ending is worth to a seat."""

import numpy as np

from engine.ai.stakes import COLLECT, COUNT_DOWN, GO_OUT, KEEP_LOW, worth, yardstick
from engine.ai.training.choices import race_at, set_stakes
from engine.ai.training.compiled import compiled
from engine.ai.training.records import Record
from engine.ai.training.scripted import LEARNER
from engine.ai.training.simulator import points_left, start
from engine.rules import TARGETS

_SINGLE_DEALS = 0.12
_OTHER_TARGETS = 0.1
_FIRST_DEALS = 0.22
_SEATS_WITH_A_SCORE = 0.65
_SELF_PLAY_SEATS = 0.5


@compiled
def _below(limit: int) -> int:
    return int(np.random.random() * limit)


@compiled
def begin(table: Record, settings: Record, opponents: Record) -> None:
    """`opponents` has the running total of each player's share of tables. Seat 0 always learns."""
    deal = table.deal
    deal.setting = settings[table.first_setting + _below(table.settings)]
    setting = deal.setting
    table.aim = GO_OUT if not setting.countdown and np.random.random() < _SINGLE_DEALS else setting.aim
    table.target = TARGETS[_below(len(TARGETS))] if np.random.random() < _OTHER_TARGETS else setting.target
    first_deal, progress = np.random.random() < _FIRST_DEALS, np.random.random()
    for seat in range(setting.seats):
        number, score = setting.countdown, 0
        if table.aim == COUNT_DOWN:
            if not first_deal:
                number = min(max(int(progress * number + 2.5 * np.random.random()), 1), number)
            score = -number
        elif table.aim == KEEP_LOW and not first_deal:
            score = _below(table.target * min(1.0, 1.4 * progress))
        elif table.aim == COLLECT and not first_deal and np.random.random() < _SEATS_WITH_A_SCORE:
            score = _below(table.target)
        deal.notes[seat].number, deal.sizes[seat], table.scores[seat] = (
            number,
            number or setting.hand_size,
            score,
        )
        table.players[seat] = _opponent(opponents) if seat < 2 else table.players[1]
    if table.players[1] == LEARNER:
        for seat in range(2, setting.seats):
            table.players[seat] = LEARNER if np.random.random() < _SELF_PLAY_SEATS else _opponent(opponents)
    table.players[0] = LEARNER
    start(deal, _below(setting.seats))
    set_all_stakes(table)


@compiled
def _opponent(opponents: Record) -> int:
    return int(np.searchsorted(opponents, np.random.random() * opponents[-1], side="right"))


@compiled
def set_all_stakes(table: Record) -> None:
    for seat in range(table.deal.setting.seats):
        if table.players[seat] == LEARNER:
            set_stakes(table, seat)


@compiled
def gains_of(table: Record) -> list[int]:
    """As if the lowest hand won a block."""
    deal = table.deal
    seats = range(deal.setting.seats)
    if table.aim == COUNT_DOWN:
        return [int(seat == deal.gone_out) for seat in seats]
    points = [points_left(deal, seat) for seat in seats]
    if table.aim == KEEP_LOW:
        return points
    lowest = min(points)
    share = 1 if table.aim == GO_OUT else (sum(points) - lowest * len(points)) // points.count(lowest)
    return [share if each == lowest < max(points) else 0 for each in points]


@compiled
def ending_worth(table: Record, seat: int) -> float:
    deal, race, gains = table.deal, race_at(table, seat), gains_of(table)
    scores = table.scores[: len(gains)]
    scale = yardstick(race, scores)
    value = worth(race, scores, scale, gains)
    if deal.gone_out < 0 and deal.setting.nobody_wins_block:
        # Such a block never earns anything and never rescues the higher hand, so none is sought.
        return min(value, worth(race, scores, scale, [0] * len(gains)))
    return value

"""Play many simulated deals side by side, and work out by TD(λ) what each of the learner's moves was worth."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.ai.expert import PATIENCE
from engine.ai.network import MOVES_A_UNIT, Floats
from engine.ai.stakes import GO_OUT, MOST_WORTH
from engine.ai.training.choices import keep_candidates, write_rows
from engine.ai.training.compiled import compiled
from engine.ai.training.episodes import begin, ending_worth, set_all_stakes
from engine.ai.training.records import MOST_MOVES, ROW_INPUTS, SAMPLE, Record, Records
from engine.ai.training.scripted import LEARNER, choice
from engine.ai.training.simulator import list_legal, make, seed
from engine.rules import MAX_SEATS, MIN_SEATS

# How much a target trusts what happened next over the network's own estimate.
TRACE = 0.35
MOVES_A_BATCH = 16
# A deal that is still going by then is dropped.
LONGEST_DEAL = 400
# Countdown seldom ends, nor do deals with many draw cards, and a seat with most of the pack can stall a duel.
# Without a discount on each such move, the estimates feed on each other and run away.
ENDLESS_DISCOUNT = 0.98
COST_OF_STALLING = 0.02
RANDOM_MOVES = 0.02
# Noise on the worths, so that close alternatives are tried far more often than bad ones.
EXPLORING_NOISE = 0.015

Rows = NDArray[np.uint8]


class Experience(NamedTuple):
    """Room for one batch. `used` holds how many samples it has."""

    rows: Rows
    targets: Floats
    samples: Records
    used: NDArray[np.int64]


class Playground:
    def __init__(self, tables: Records, settings: Records, opponents: NDArray[np.float64]) -> None:
        self.tables, self._settings, self._opponents = tables, settings, opponents
        room = len(tables) * (MOVES_A_BATCH + MAX_SEATS) * 2
        self._rows = np.zeros((len(tables) * MOST_MOVES, ROW_INPUTS), np.uint8)
        self._experience = Experience(
            np.zeros((room, ROW_INPUTS), np.uint8),
            np.zeros((room, 2), np.float32),
            np.zeros(room, SAMPLE),
            np.zeros(1, np.int64),
        )

    def gather(self, estimate: Callable[[Rows, int], Floats], luck: int) -> Experience:
        """`estimate` is asked about the first so many rows."""
        seed(luck)
        self._experience.used[0] = 0
        for _ in range(MOVES_A_BATCH):
            count = _reach_choices(self.tables, self._settings, self._opponents, self._rows, self._experience)
            _choose(self.tables, self._rows, estimate(self._rows, count), self._experience)
        _pass_back(self.tables, self._experience)
        return self._experience


@compiled
def _reach_choices(tables: Record, settings: Record, opponents: Record, rows: Rows, made: Experience) -> int:
    count = 0
    for table in tables:
        deal = table.deal
        while True:
            if deal.over or not deal.setting.seats:
                begin(table, settings, opponents)
            list_legal(deal)
            if table.players[deal.turn] == LEARNER:
                break
            _move(table, choice(deal, table.players[deal.turn]), made)
        keep_candidates(deal)
        table.first_row = count
        write_rows(table, rows)
        count += deal.legal_count
    return count


@compiled
def _choose(tables: Record, rows: Rows, estimates: Floats, made: Experience) -> None:
    for table in tables:
        deal, first = table.deal, table.first_row
        haste = deal.setting.haste[int(table.aim == GO_OUT)] * MOVES_A_UNIT
        best = chosen = first
        best_value = chosen_value = -np.inf
        for row in range(first, first + deal.legal_count):
            value = estimates[row, 0] - haste * estimates[row, 1]
            noisy = value + np.random.gumbel(0, EXPLORING_NOISE)
            if value > best_value:
                best, best_value = row, value
            if noisy > chosen_value:
                chosen, chosen_value = row, noisy
        if np.random.random() < RANDOM_MOVES:
            chosen = first + int(np.random.random() * deal.legal_count)
        waiting = table.waiting[deal.turn]
        # A target builds on the best next move, so exploring is not charged to earlier ones.
        worth = max(-MOST_WORTH, min(estimates[best, 0], MOST_WORTH))
        _settle(deal, waiting, worth, max(0, min(estimates[best, 1], LONGEST_DEAL / MOVES_A_UNIT)), made)
        waiting.there, waiting.move_count, waiting.reward = True, deal.move_count, 0
        waiting.discount = ENDLESS_DISCOUNT if deal.setting.countdown else 1
        if not deal.setting.countdown and deal.turn_count >= PATIENCE:
            waiting.discount = ENDLESS_DISCOUNT
            # At a larger table the cost would make another seat's win look welcome.
            waiting.reward = -COST_OF_STALLING * (deal.setting.seats == MIN_SEATS)
        waiting.estimate[0], waiting.estimate[1] = estimates[chosen, 0], estimates[chosen, 1]
        _copy(rows[chosen], waiting.row)
        _move(table, chosen - first, made)


@compiled
def _copy(source: Rows, destination: Rows) -> None:
    for column in range(ROW_INPUTS):
        destination[column] = source[column]


@compiled
def _move(table: Record, place: int, made: Experience) -> None:
    deal = table.deal
    make(deal, deal.legal_cards[place], deal.legal_calls[place])
    ended, seats = deal.over or deal.gone_out >= 0, deal.setting.seats
    for seat in range(seats if ended else 0):
        waiting = table.waiting[seat]
        if waiting.there:
            waiting.reward += waiting.discount * ending_worth(table, seat)
            # Countdown goes on, and the expert looks about one and a half stages of its own ahead.
            waiting.discount *= 0 if deal.over else 1 - 1 / (1.5 * seats)
            if deal.over:
                _settle(deal, waiting, 0.0, 0.0, made)
    if ended and not deal.over:
        table.scores[deal.gone_out] += 1
        set_all_stakes(table)
    if deal.over or deal.move_count >= LONGEST_DEAL:
        deal.over = True
        for seat in range(seats):
            table.waiting[seat].there = table.waiting[seat].earlier_sample = 0


@compiled
def _settle(deal: Record, waiting: Record, later_worth: float, later_moves: float, made: Experience) -> None:
    """Make a sample of the seat's last move. Links between samples count from 1, with 0 for none."""
    if not waiting.there:
        return
    place = made.used[0]
    made.used[0] += 1
    _copy(waiting.row, made.rows[place])
    made.targets[place, 0] = waiting.reward + waiting.discount * later_worth
    made.targets[place, 1] = (
        deal.move_count - waiting.move_count
    ) / MOVES_A_UNIT + waiting.discount * later_moves
    sample = made.samples[place]
    sample.earlier, sample.trace, waiting.earlier_sample = (
        waiting.earlier_sample,
        TRACE * waiting.discount,
        place + 1,
    )
    sample.estimate[0], sample.estimate[1] = waiting.estimate[0], waiting.estimate[1]


@compiled
def _pass_back(tables: Record, made: Experience) -> None:
    """Each target takes a share of the surprise in the seat's next move."""
    for place in range(made.used[0] - 1, -1, -1):
        sample = made.samples[place]
        for output in range(2 if sample.earlier else 0):
            surprise = made.targets[place, output] - sample.estimate[output]
            made.targets[sample.earlier - 1, output] += made.samples[sample.earlier - 1].trace * surprise
    for table in tables:
        for seat in range(MAX_SEATS):
            table.waiting[seat].earlier_sample = 0

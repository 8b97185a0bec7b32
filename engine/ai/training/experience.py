"""Play a batch of deals side by side, and work out what each of the learner's moves was worth."""

from collections.abc import Sequence
from random import Random

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from engine import scoring
from engine.ai.expert import Speciality, candidates
from engine.ai.features import rows
from engine.ai.network import Floats, Network, as_bytes
from engine.ai.reading import Reading
from engine.ai.stakes import from_seat, stakes_for
from engine.ai.training.tables import COURSES, Course, move_cost, random_match, random_seating
from engine.cards import shuffler
from engine.match import apply
from engine.moves import Move
from engine.presets import CLASSIC
from engine.view import public_view, seat_view

# The lambda of TD(lambda): how much a target trusts what happened next over the network's own estimate.
TRACE = 0.35
LONGEST_DEAL = 300
RANDOM_MOVES = 0.03
# Noise on the worths, so that close alternatives are tried far more often than bad ones.
EXPLORING_NOISE = 0.02


class Experience(Struct, frozen=True):
    inputs: NDArray[np.uint8]
    targets: Floats


class _Step(Struct, frozen=True, gc=False):
    row: bytes
    worth: float
    best_worth: float
    move_count: int


class _Table:
    def __init__(self, course: Course, chance: Random) -> None:
        self._chance = chance
        self._shuffle = shuffler(chance)
        self.match = random_match(course, chance, self._shuffle)
        self._seating = random_seating(course, self.match.terms.seats, chance)
        self._move_cost = move_cost(course, self.match.terms, self._seating)
        self._opening = public_view(self.match)
        self._reading = Reading(self._opening)
        self.steps: list[list[_Step]] = [[] for _ in self._seating]
        self.moves: Sequence[Move] = ()
        self.rows: list[bytes] = []

    def reach_decision(self) -> bool:
        """Let scripted seats move until the learner is on turn. False if the deal ends first."""
        while (deal := self.match.deal).outcome is None and deal.move_count < LONGEST_DEAL:
            view = seat_view(self.match, deal.turn)
            if (player := self._seating[deal.turn]) is None:
                self.moves = candidates(view)
                self.rows = rows(view, self._reading, self.moves)
                return True
            self._make(player(view, self._chance))
        return False

    def decide(self, worths: list[float], noisy_worths: list[float]) -> None:
        if self._chance.random() < RANDOM_MOVES:
            choice = self._chance.randrange(len(worths))
        else:
            choice = noisy_worths.index(max(noisy_worths))
        deal = self.match.deal
        self.steps[deal.turn].append(_Step(self.rows[choice], worths[choice], max(worths), deal.move_count))
        self._make(self.moves[choice])

    def _make(self, move: Move) -> None:
        self.match, events = apply(self.match, move, self._shuffle)
        self._reading.follow(events)

    def targets(self, seat: int) -> list[float]:
        """Lambda-returns. Each builds on the best next move, so exploring is not charged to earlier ones."""
        later, move_count = self._final_worth(seat), self.match.deal.move_count
        targets = []
        for step in reversed(self.steps[seat]):
            target = later - self._move_cost * (move_count - step.move_count)
            targets.append(target)
            later, move_count = step.best_worth + TRACE * (target - step.worth), step.move_count
        return targets[::-1]

    def _final_worth(self, seat: int) -> float:
        deal = self.match.deal
        stakes = stakes_for(self._opening, seat)
        if deal.outcome is not None and deal.outcome.winners:
            return stakes.worth(list(from_seat(deal.outcome.gains, seat)))
        # A block with no winner never earns anything and never rescues the higher hand, so none is farmed.
        gains = scoring.blocked(CLASSIC, deal.hands).gains
        return min(stakes.worth(list(from_seat(gains, seat))), stakes.worth([0] * len(gains)))


def gather(network: Network | None, speciality: Speciality, seed: int, batch: int, deals: int) -> Experience:
    """With no network, the learner moves at random."""
    chance = Random(f"training/{speciality}/{seed}/{batch}")
    noise = np.random.default_rng(chance.getrandbits(64))
    playing = tables = [_Table(COURSES[speciality], chance) for _ in range(deals)]
    while playing := [table for table in playing if table.reach_decision()]:
        inputs = as_bytes([row for table in playing for row in table.rows]).astype(np.float32)
        estimates = np.zeros(len(inputs), np.float32) if network is None else network.worths(inputs)
        worths = estimates.tolist()
        noisy_worths = (estimates + noise.gumbel(0, EXPLORING_NOISE, len(worths))).tolist()
        start = 0
        for table in playing:
            end = start + len(table.rows)
            table.decide(worths[start:end], noisy_worths[start:end])
            start = end
    made = [step.row for table in tables for steps in table.steps for step in steps]
    targets = [
        target
        for table in tables
        for seat, steps in enumerate(table.steps)
        if steps
        for target in table.targets(seat)
    ]
    order = noise.permutation(len(made))
    return Experience(as_bytes(made)[order], np.array(targets, np.float32)[order])

"""The training loop: play a batch, learn from it, and now and then save the place."""

from collections.abc import Iterator
from pathlib import Path
from random import Random

import numpy as np
import torch

from engine.ai.expert import Speciality
from engine.ai.outlook import FURTHER_SEAT_INPUTS
from engine.ai.training.checkpoint import Checkpoint, read_checkpoint, save_checkpoint, save_network
from engine.ai.training.courses import COURSES, playground_for
from engine.ai.training.experience import Playground
from engine.ai.training.learner import Learner
from engine.ai.training.plan import Plan
from engine.ai.training.records import ROW_INPUTS

WARM_UP_BATCHES = 20
BATCHES_A_CHECKPOINT = 250


def train(plan: Plan, out: Path) -> Iterator[tuple[int, float]]:
    """After each batch, how many are done and the error. A checkpoint in `out` is resumed."""
    # More threads would reorder sums, and a seed would no longer decide the weights.
    torch.set_num_threads(1)
    path = out / f"{plan.speciality}.checkpoint"
    saved = read_checkpoint(path, plan) if path.exists() else None
    playground = playground_for(COURSES[plan.speciality], plan.batch_deals)
    learner, tables = _new_learner(plan, playground), torch.from_numpy(playground.tables.view(np.uint8))
    if saved:
        learner.restore(saved.learner)
        tables.copy_(saved.tables)
    for batch in range(saved.done if saved else 0, plan.batches):
        made = playground.gather(learner.estimates, _luck(plan, batch))
        error = learner.learn(made, min((batch + 1) / WARM_UP_BATCHES, 1 - batch / plan.batches))
        if (done := batch + 1) % BATCHES_A_CHECKPOINT == 0 or done == plan.batches:
            save_checkpoint(path, Checkpoint(plan, done, learner.state(), tables))
        yield done, error
    save_network(out / f"{plan.speciality}.npz", learner.for_play())


def _new_learner(plan: Plan, playground: Playground) -> Learner:
    made = playground.gather(lambda rows, count: np.zeros((count, 2), np.float32), _luck(plan, -1))
    inputs = ROW_INPUTS - FURTHER_SEAT_INPUTS * (plan.speciality is Speciality.DUEL)
    torch.manual_seed(_luck(plan, -1))
    return Learner(made.rows[: made.used[0], :inputs], getattr(torch, plan.precision))


def _luck(plan: Plan, batch: int) -> int:
    return Random(f"training/{plan.speciality}/{plan.seed}/{batch}").getrandbits(32)

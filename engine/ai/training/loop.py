"""The training loop: worker processes play the next batches while one learns from the last."""

import os
import signal
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from multiprocessing import get_context

from msgspec import Struct

from engine.ai.training.checkpoint import Plan
from engine.ai.training.experience import gather
from engine.ai.training.learner import Learner, learn, new_learner

PEAK_RATE = 0.0012
WARM_UP_BATCHES = 5
# A fixed lead, and not whatever is ready, makes the result independent of timing and worker count.
BATCHES_AHEAD = 3
# No batch is in flight between stretches, so a run resumed there is the same as one never stopped.
STRETCH = 100


class Progress(Struct, frozen=True):
    batches: int
    learner: Learner
    error: float
    resumable: bool


def train(plan: Plan, done: int, learner: Learner | None, workers: int) -> Iterator[Progress]:
    """Report after each batch. With no learner, start a new one."""
    # BLAS reads these as each worker starts. Its threads would fight the other workers and reorder sums.
    os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1", VECLIB_MAXIMUM_THREADS="1")
    with ProcessPoolExecutor(
        workers, get_context("spawn"), initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN)
    ) as pool:
        if learner is None:
            learner = new_learner(gather(None, plan.speciality, plan.seed, -1, plan.batch_deals), plan.seed)
        for start in range(done, plan.batches, STRETCH):
            for progress in _stretch(pool, plan, range(start, min(start + STRETCH, plan.batches)), learner):
                learner = progress.learner
                yield progress


def _stretch(pool: Executor, plan: Plan, batches: range, learner: Learner) -> Iterator[Progress]:
    playing = deque(
        pool.submit(gather, learner.for_play(), plan.speciality, plan.seed, batch, plan.batch_deals)
        for batch in batches[:BATCHES_AHEAD]
    )
    for batch in batches:
        rate = PEAK_RATE * min((batch + 1) / WARM_UP_BATCHES, 1 - batch / plan.batches)
        learning = pool.submit(learn, learner, playing.popleft().result(), rate)
        if (ahead := batch + BATCHES_AHEAD) in batches:
            playing.append(
                pool.submit(gather, learner.for_play(), plan.speciality, plan.seed, ahead, plan.batch_deals)
            )
        learner, error = learning.result()
        yield Progress(batch + 1, learner, error, resumable=batch == batches[-1])

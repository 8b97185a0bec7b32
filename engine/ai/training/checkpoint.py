"""Training progress on disk, as plain arrays."""

from collections.abc import Sequence
from pathlib import Path
from zipfile import BadZipFile

import numpy as np
from msgspec import Struct, json
from numpy.typing import ArrayLike

from engine.ai.expert import Speciality
from engine.ai.network import read_arrays
from engine.ai.training.learner import Learner, restored


class Plan(Struct, frozen=True):
    """Everything that decides the trained weights."""

    speciality: Speciality
    seed: int
    batches: int
    batch_deals: int


class CheckpointError(Exception):
    pass


class _Header(Struct):
    plan: Plan
    done: int


def save_checkpoint(path: Path, plan: Plan, done: int, learner: Learner) -> None:
    header = np.frombuffer(json.encode(_Header(plan, done)), np.uint8)
    save_arrays(path, [header, *learner.arrays()])


def read_checkpoint(path: Path, plan: Plan) -> tuple[int, Learner]:
    """How many batches are done, and the learner after them."""
    try:
        first, *arrays = read_arrays(path)
        header = json.decode(first.tobytes(), type=_Header)
        learner = restored(arrays)
    except (ValueError, TypeError, EOFError, BadZipFile):
        raise CheckpointError(f"{path} is not a training checkpoint") from None
    if (saved := header.plan) != plan:
        raise CheckpointError(
            f"{path} belongs to a run with --seed {saved.seed} --batches {saved.batches} "
            f"--batch-deals {saved.batch_deals}. Use those options, or another --out."
        )
    return header.done, learner


def save_arrays(path: Path, arrays: Sequence[ArrayLike]) -> None:
    # Writing beside the file and then renaming leaves the old one whole if the run is killed.
    partial = path.with_name(f"{path.name}.partial")
    with partial.open("wb") as file:
        np.savez(file, *arrays)
    partial.replace(path)

"""Training progress on disk."""

from collections.abc import Callable
from io import BytesIO
from pathlib import Path
from pickle import UnpicklingError
from typing import IO, Any

import numpy as np
import torch
from msgspec import DecodeError, Struct, convert, to_builtins

from engine.ai.network import Network
from engine.ai.training.plan import CheckpointError, Plan


class Checkpoint(Struct, frozen=True):
    plan: Plan
    done: int
    learner: list[Any]
    # The bytes of the deals in play.
    tables: Any


def save_checkpoint(path: Path, checkpoint: Checkpoint) -> None:
    saved = [to_builtins(checkpoint.plan), checkpoint.done, checkpoint.learner, checkpoint.tables]
    _write(path, lambda file: torch.save(saved, file))


def read_checkpoint(path: Path, plan: Plan) -> Checkpoint:
    try:
        fields, done, learner, tables = torch.load(BytesIO(path.read_bytes()), weights_only=True)
        saved = convert(fields, Plan)
    except (ValueError, TypeError, EOFError, RuntimeError, UnpicklingError, DecodeError, LookupError):
        raise CheckpointError(f"{path} is not a training checkpoint") from None
    if saved != plan:
        raise CheckpointError(
            f"{path} belongs to a run with --seed {saved.seed} --batches {saved.batches} "
            f"--batch-deals {saved.batch_deals} --precision {saved.precision}. Use those options, or another --out."
        )
    return Checkpoint(plan, done, learner, tables)


def save_network(path: Path, network: Network) -> None:
    _write(path, lambda file: np.savez(file, *network.arrays()))


def _write(path: Path, write: Callable[[IO[bytes]], None]) -> None:
    # Writing beside the file and then renaming leaves the old one whole if the run is killed.
    partial = path.with_name(f"{path.name}.partial")
    with partial.open("wb") as file:
        write(file)
    partial.replace(path)

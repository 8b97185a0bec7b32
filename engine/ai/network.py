"""A small fully connected network. For each row it estimates a worth, and how long the deal will go on."""

from collections.abc import Sequence
from pathlib import Path
from typing import IO

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

Floats = NDArray[np.float32]
# The second output counts moves in this unit, which gives it about the spread of the first.
MOVES_A_UNIT = 64


class Network(Struct, frozen=True):
    weights: list[Floats]
    biases: list[Floats]

    def estimates(self, rows: NDArray[np.uint8]) -> Floats:
        """It reads as much of each row as it has inputs for."""
        layer = rows[..., : len(self.weights[0])].astype(np.float32)
        for weights, biases in zip(self.weights, self.biases, strict=True):
            layer = layer @ weights
            layer += biases
            if weights is not self.weights[-1]:
                np.maximum(layer, 0, out=layer)
        return layer

    def arrays(self) -> list[Floats]:
        return [*self.weights, *self.biases]


def from_arrays(arrays: Sequence[Floats]) -> Network:
    depth = len(arrays) // 2
    return Network(list(arrays[:depth]), list(arrays[depth:]))


def read_arrays(file: Path | IO[bytes]) -> list[Floats]:
    with np.load(file, allow_pickle=False) as saved:
        return [saved[name] for name in saved.files]


def as_bytes(rows: Sequence[bytes]) -> NDArray[np.uint8]:
    return np.frombuffer(b"".join(rows), np.uint8).reshape(len(rows), -1)

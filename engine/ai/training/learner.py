"""The network as it learns, in PyTorch: gradient descent on the squared error."""

from itertools import pairwise
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from engine.ai.network import Floats, Network
from engine.ai.training.experience import Experience, Rows
from engine.ai.training.muon import muon_step

HIDDEN_LAYERS = (256, 128, 64)
STEPS_A_BATCH = 3
# Matrices take Muon steps. Biases and the output layer take smaller Adam steps.
MATRIX_RATE, OTHER_RATE = 0.0015, 0.0003
WEIGHT_DECAY = 0.05
# PyTorch prepares each shape of product afresh, so rows go in by whole blocks.
_BLOCK = 64


_Layers = list[tuple[Tensor, Tensor]]


class Learner:
    def __init__(self, sample: Rows, precision: torch.dtype) -> None:
        """The sample sets the centre and spread of each input."""
        self._precision = precision
        layers = [nn.Linear(*shape) for shape in pairwise((sample.shape[1], *HIDDEN_LAYERS, 2))]
        self._weights: list[Tensor] = [layer.weight for layer in layers]
        self._biases: list[Tensor] = [layer.bias for layer in layers]
        # A whole centre keeps inputs exact in 16 bits. The floor keeps a rare flag from becoming a huge input.
        self._centre = torch.tensor(sample.mean(axis=0).round()).to(torch.int8)
        self._scale = torch.tensor(1 / np.maximum(sample.std(axis=0), 0.5)).float()
        self._means = [torch.zeros_like(matrix) for matrix in self._weights[:-1]]
        self._adam = torch.optim.AdamW(
            [*self._biases, self._weights[-1]], weight_decay=WEIGHT_DECAY, betas=(0.9, 0.99)
        )
        self._layers = self._prepared()

    def _prepared(self) -> _Layers:
        """The last layer keeps full precision, since moves differ by little."""
        *hidden, last = zip([self._weights[0] * self._scale, *self._weights[1:]], self._biases, strict=True)
        return [*((each.to(self._precision), bias.to(self._precision)) for each, bias in hidden), last]

    def _outputs(self, rows: Rows, count: int) -> Tensor:
        blocks = torch.from_numpy(rows[: -(-count // _BLOCK) * _BLOCK, : len(self._centre)].view(np.int8))
        values = (blocks - self._centre).to(self._precision)
        for weights, biases in self._layers[:-1]:
            values = nn.functional.linear(values, weights, biases).relu_()
        return nn.functional.linear(values.float(), *self._layers[-1])[:count]

    def estimates(self, rows: Rows, count: int) -> Floats:
        with torch.no_grad():
            return np.asarray(self._outputs(rows, count))

    def learn(self, made: Experience, pace: float) -> float:
        """One pass over the experience, at this share of the full rate. Returns the worths' mean squared error."""
        total = 0.0
        for step in range(STEPS_A_BATCH):
            targets = torch.from_numpy(made.targets[step : made.used[0] : STEPS_A_BATCH])
            outputs = self._outputs(made.rows[step::STEPS_A_BATCH], len(targets))
            errors = (outputs - targets).square().sum(dim=0) / max(len(targets), 1)
            torch.autograd.backward(errors.sum())
            for matrix, mean in zip(self._weights[:-1], self._means, strict=True):
                muon_step(matrix, mean, MATRIX_RATE * pace, WEIGHT_DECAY, self._precision)
                matrix.grad = None
            self._adam.param_groups[0]["lr"] = OTHER_RATE * pace
            self._adam.step()
            self._adam.zero_grad()
            self._layers = self._prepared()
            total += errors[0].item()
        return total / STEPS_A_BATCH

    def for_play(self) -> Network:
        """The same function, of raw inputs."""
        weights = [each.detach().numpy().T.copy() for each in self._weights]
        biases = [each.detach().numpy().copy() for each in self._biases]
        weights[0] *= self._scale.numpy()[:, np.newaxis]
        biases[0] -= (self._centre.numpy()[:, np.newaxis] * weights[0]).sum(axis=0)
        return Network(weights, biases)

    def state(self) -> list[Any]:
        return [self._adam.state_dict(), *self._weights, *self._biases, *self._means]

    def restore(self, state: list[Any]) -> None:
        """Into a learner made from the same sample."""
        self._adam.load_state_dict(state[0])
        with torch.no_grad():
            for own, saved in zip(self.state()[1:], state[1:], strict=True):
                own.copy_(saved)
        self._layers = self._prepared()

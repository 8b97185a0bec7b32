"""Fit the network to experience by gradient descent on the squared error."""

from itertools import pairwise
from math import sqrt

import numpy as np
from msgspec import Struct

from engine.ai.network import Floats, Network, from_arrays
from engine.ai.training.experience import Experience

HIDDEN_LAYERS = (192, 64, 32)
ROWS_A_STEP = 1400
MOMENTUM = 0.9
WEIGHT_DECAY = 0.03
# Matrices take Muon steps, this many times the rate. Biases and the output layer take Adam steps.
MATRIX_RATE = 10


class Learner(Struct, frozen=True):
    """The network as it learns, on inputs of mean 0 and similar spread, and the optimiser's running means."""

    centre: Floats
    spread: Floats
    network: Network
    gradients: list[Floats]
    squares: list[Floats]

    def for_play(self) -> Network:
        """The same function of raw inputs."""
        (weights, *later_weights), (biases, *later_biases) = self.network.weights, self.network.biases
        weights = weights / self.spread[:, np.newaxis]
        biases = biases - (self.centre[:, np.newaxis] * weights).sum(axis=0)
        return Network([weights, *later_weights], [biases, *later_biases])

    def arrays(self) -> list[Floats]:
        return [self.centre, self.spread, *self.network.arrays(), *self.gradients, *self.squares]


def restored(arrays: list[Floats]) -> Learner:
    centre, spread, *rest = arrays
    each = len(rest) // 3
    return Learner(centre, spread, from_arrays(rest[:each]), rest[each : 2 * each], rest[2 * each :])


def new_learner(sample: Experience, seed: int) -> Learner:
    chance = np.random.default_rng(seed)
    inputs = sample.inputs.astype(np.float32)
    shapes = list(pairwise((inputs.shape[1], *HIDDEN_LAYERS, 1)))
    weights = [chance.standard_normal(shape, np.float32) / sqrt(shape[0]) for shape in shapes]
    weights[0] *= 0.5
    network = Network(weights, [np.zeros(width, np.float32) for _, width in shapes])
    gradients = [np.zeros_like(array) for array in network.arrays()]
    squares = [np.full_like(array, 1e-4) for array in network.arrays()]
    # The floor keeps a rare flag from being blown up into a huge input.
    return Learner(inputs.mean(axis=0), np.maximum(inputs.std(axis=0), 0.5), network, gradients, squares)


def learn(learner: Learner, experience: Experience, rate: float) -> tuple[Learner, float]:
    """One pass over the experience. Returns the learner, changed in place, and its mean squared error."""
    inputs = experience.inputs.astype(np.float32)
    inputs -= learner.centre
    inputs /= learner.spread
    steps = max(1, round(len(inputs) / ROWS_A_STEP))
    total = 0.0
    for step in range(steps):
        gradients, error = gradient(learner.network, inputs[step::steps], experience.targets[step::steps])
        total += error
        for array, new, mean, square in zip(
            learner.network.arrays(), gradients, learner.gradients, learner.squares, strict=True
        ):
            mean += (1 - MOMENTUM) * (new - mean)
            if array.ndim == 2 and array.shape[1] > 1:
                array *= 1 - rate * MATRIX_RATE * WEIGHT_DECAY
                array -= rate * MATRIX_RATE * _orthogonal(mean)
            else:
                square += 0.01 * (new * new - square)
                array *= 1 - rate * WEIGHT_DECAY
                array -= rate * mean / (np.sqrt(square) + 1e-8)
    return learner, total / steps


def gradient(network: Network, inputs: Floats, targets: Floats) -> tuple[list[Floats], float]:
    """The gradient of half the mean squared error, in the order of `Network.arrays`, and that error."""
    *layers, worths = network.activations(inputs)
    errors = worths - targets[:, np.newaxis]
    slope = errors / len(errors)
    by_weights: list[Floats] = []
    by_biases: list[Floats] = []
    for layer, weights in zip(layers[::-1], network.weights[::-1], strict=True):
        by_weights.insert(0, layer.T @ slope)
        by_biases.insert(0, slope.sum(axis=0))
        if layer is not inputs:
            slope = slope @ weights.T
            slope *= layer > 0
    return by_weights + by_biases, float(np.mean(errors * errors))


def _orthogonal(matrix: Floats) -> Floats:
    """The matrix with its singular values brought near 1, by Newton-Schulz iteration (the Muon optimiser)."""
    matrix = matrix / (float(np.linalg.norm(matrix)) + 1e-12)
    for _ in range(5):
        gram = matrix.T @ matrix
        matrix = 3.4445 * matrix + matrix @ (2.0315 * (gram @ gram) - 4.775 * gram)
    return matrix

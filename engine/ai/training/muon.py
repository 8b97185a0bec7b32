"""The Muon optimiser. PyTorch's own takes fifty times as long on an Arm processor, in its scaled products."""

import torch
from torch import Tensor

MOMENTUM = 0.9


def muon_step(matrix: Tensor, mean: Tensor, rate: float, decay: float, precision: torch.dtype) -> None:
    """`mean` is the running mean of the matrix's gradient. Both change in place."""
    assert matrix.grad is not None
    with torch.no_grad():
        mean.lerp_(matrix.grad, 1 - MOMENTUM)
        direction = _orthogonal((mean / (mean.norm() + 1e-12)).to(precision))
        matrix.mul_(1 - rate * decay).sub_(direction.float(), alpha=rate)


def _orthogonal(matrix: Tensor) -> Tensor:
    """With its singular values brought near 1, by Newton-Schulz iteration."""
    for _ in range(5):
        gram = matrix @ matrix.T
        matrix = 3.4445 * matrix + (2.0315 * (gram @ gram) - 4.775 * gram) @ matrix
    return matrix

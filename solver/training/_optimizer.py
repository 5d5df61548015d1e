"""Adam, run in the eigenbasis of each matrix's gradients (SOAP; Vyas and others, 2024).

The inputs are strongly correlated, so plain Adam spends most of its samples on a few directions.
"""

import numpy as np

from solver.training._parameters import Floats

MOMENTUM, MEMORY = 0.9, 0.995  # kept, at each step, of the slope's mean and of its squares
NEW_BASIS_EVERY = 40  # steps
LONGEST_TURNED = 128  # a side longer than this, as a table of embeddings has, keeps its own basis


class Optimizer:
    """Of one matrix, which it changes in place."""

    def __init__(self, weights: Floats) -> None:
        self._weights, self._steps = weights, 0
        self._mean, self._square = np.zeros_like(weights), np.zeros_like(weights)
        sizes = {axis: size for axis, size in enumerate(weights.shape) if size <= LONGEST_TURNED}
        self._scatter = {axis: np.zeros((size, size), np.float32) for axis, size in sizes.items()}
        self._bases = {axis: np.eye(size, dtype=np.float32) for axis, size in sizes.items()}

    def step(self, slope: Floats, rate: float, decay: float = 0) -> None:
        slope = slope + np.float32(1e-9)  # keeps unused rows clear of slow subnormal numbers
        for axis, scatter in self._scatter.items():
            scatter += (1 - MEMORY) * ((slope.T @ slope if axis else slope @ slope.T) - scatter)
        if self._steps % NEW_BASIS_EVERY == 0:
            self._renew_bases()
        self._steps += 1
        self._mean += (1 - MOMENTUM) * (slope - self._mean)
        self._square += max(1 - MEMORY, 1 / self._steps) * (self._turned(slope) ** 2 - self._square)
        # The floor keeps a row that is seldom used from being moved far by one sample.
        spread = np.sqrt(self._square + 1e-3 * self._square.mean())
        change = self._turned(self._turned(self._mean) / spread, back=True)
        self._weights -= rate * (change + decay * self._weights)

    def _turned(self, matrix: Floats, *, back: bool = False) -> Floats:
        for axis, basis in self._bases.items():
            turn = basis.T if back else basis
            matrix = matrix @ turn if axis else turn.T @ matrix
        return matrix

    def _renew_bases(self) -> None:
        for axis, scatter in self._scatter.items():
            basis = np.linalg.eigh(scatter)[1]
            overlap = (self._bases[axis].T @ basis) ** 2
            self._square = self._square @ overlap if axis else overlap.T @ self._square
            self._bases[axis] = basis

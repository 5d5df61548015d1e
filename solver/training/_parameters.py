"""The network in floating point: one flat array, its named parts, and its integer form."""

from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from solver._policy.network import SHAPE

Floats = NDArray[np.float32]
Words = NDArray[np.int32]

CONTEXT, CARD, FIRST, SECOND = (SHAPE[key] for key in ("context", "card", "first", "second"))
FEATURE_ONE, WEIGHT_ONE, POINT = (SHAPE[key] for key in ("feature_one", "weight_one", "point"))
PLAYS = 48
STAGES = 2


class Parameters(NamedTuple):
    """Views into `flat`, named as in network.pxd."""

    flat: Floats
    context: Floats
    card: Floats
    second: Floats
    second_bias: Floats
    output: Floats
    first_bias: Floats
    values: Floats


def zeros() -> Parameters:
    shapes = [
        (STAGES, CONTEXT, FIRST),
        (STAGES, CARD, FIRST),
        (STAGES, FIRST, SECOND),
        (STAGES, SECOND),
        (STAGES, SECOND),
        (PLAYS, FIRST),
        (SHAPE["value_cells"],),
    ]
    ends = np.cumsum([np.prod(shape) for shape in shapes])
    flat = np.zeros(ends[-1], np.float32)
    parts = np.split(flat, ends[:-1])
    return Parameters(flat, *(p.reshape(shape) for p, shape in zip(parts, shapes, strict=True)))


def initial(seed: int) -> Parameters:
    # RandomState, unlike Generator, promises the same numbers in every NumPy release.
    random = np.random.RandomState(seed)
    parameters = zeros()
    for part, spread in (
        (parameters.context, 0.1),
        (parameters.card, 0.25),
        (parameters.second, 0.25),
        (parameters.output, 0.25),
    ):
        part[...] = random.normal(0, spread, part.shape)
    parameters.first_bias[...] = 0.2
    parameters.second_bias[...] = 0.2
    return parameters


@njit(nogil=True)
def _put_pairs(weights: Floats, words: Words, at: int) -> int:
    for row in range(0, weights.shape[0], 2):
        for column in range(weights.shape[1]):
            low = max(-32767, min(32767, round(weights[row, column] * WEIGHT_ONE)))
            high = max(-32767, min(32767, round(weights[row + 1, column] * WEIGHT_ONE)))
            words[at] = (low & 0xFFFF) | high << 16
            at += 1
    return at


@njit(nogil=True)
def _put_scaled(numbers: Floats, scale: int, words: Words, at: int) -> int:
    for number in numbers.ravel():
        words[at] = round(number * scale)
        at += 1
    return at


@njit(nogil=True)
def quantize(parameters: Parameters, words: Words) -> None:
    """Write the C struct Network."""
    at = 0
    for stage in range(STAGES):
        at = _put_pairs(parameters.context[stage], words, at)
        at = _put_pairs(parameters.card[stage], words, at)
        at = _put_pairs(parameters.second[stage], words, at)
        at = _put_scaled(parameters.second_bias[stage], POINT * WEIGHT_ONE, words, at)
        at = _put_scaled(parameters.output[stage], WEIGHT_ONE, words, at)
    at = _put_scaled(parameters.first_bias, FEATURE_ONE * WEIGHT_ONE, words, at)
    _put_scaled(parameters.values, POINT, words, at)

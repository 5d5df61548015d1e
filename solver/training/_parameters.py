"""The network in floating point: one flat array, its named parts, and its integer form."""

from math import prod
from typing import Any, NamedTuple

import numpy as np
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


def parts_of(flat: NDArray[Any], shapes: list[tuple[int, ...]]) -> list[NDArray[Any]]:
    """Views of these shapes, one after another."""
    parts = np.split(flat, np.cumsum([*map(prod, shapes[:-1])]))
    return [part.reshape(shape) for part, shape in zip(parts, shapes, strict=True)]


def zeros() -> Parameters:
    shapes: list[tuple[int, ...]] = [
        (STAGES, CONTEXT, FIRST),
        (STAGES, CARD, FIRST),
        (STAGES, FIRST, SECOND),
        (STAGES, SECOND),
        (STAGES, SECOND),
        (PLAYS, FIRST),
        (SHAPE["value_cells"],),
    ]
    flat = np.zeros(sum(map(prod, shapes)), np.float32)
    return Parameters(flat, *parts_of(flat, shapes))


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


def _scaled(numbers: Floats, scale: int) -> Words:
    return np.rint(numbers.astype(np.float64) * scale).astype(np.int32)


def _pairs(weights: Floats) -> Words:
    """By stage, two rows to a word: the even one in its low half."""
    halves: Words = _scaled(weights, WEIGHT_ONE).clip(-32767, 32767)
    return halves[:, ::2] & 0xFFFF | halves[:, 1::2] << 16


def quantized(net: Parameters) -> Words:
    """The C struct Network."""
    layers = [_pairs(weights) for weights in (net.context, net.card, net.second)]
    layers += _scaled(net.second_bias, POINT * WEIGHT_ONE), _scaled(net.output, WEIGHT_ONE)
    parts = [layer[stage] for stage in range(STAGES) for layer in layers]
    parts += _scaled(net.first_bias, FEATURE_ONE * WEIGHT_ONE), _scaled(net.values, POINT)
    return np.concatenate(parts, axis=None)

"""The network in floating point: its named parts, and its integer form."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pisti_fast._game.rules import PLAYS
from solver._policy.network import SHAPE

Floats = NDArray[np.float32]
Parameters = dict[str, Floats]

FEATURE_ONE, WEIGHT_ONE, POINT = (SHAPE[key] for key in ("feature_one", "weight_one", "point"))
STAGES = ("earlier", "last")  # deals
MOST_DEALS, MOST_SIDES, CHAIRS = 6, 4, 3
_MOST_EMBEDDING = 5.0  # so that the sum of a lane's rows fits an int16


def initial(seed: int) -> Parameters:
    """Named as in network.pxd, but for `holders`, which only training uses."""
    # RandomState, unlike Generator, promises the same numbers in every NumPy release.
    random = np.random.RandomState(seed)
    first, second, value_first = SHAPE["first"], SHAPE["second"], SHAPE["value_first"]
    parts: dict[str, NDArray[Any]] = {
        "first_bias": np.full((PLAYS, first), 0.2),
        "table_embeddings": np.zeros((SHAPE["table_rows"], SHAPE["table_embedding"])),
        "card_embeddings": np.zeros((SHAPE["card_rows"], SHAPE["card_embedding"])),
        "value_bias": np.full((MOST_DEALS, value_first), 0.2),
    }
    for stage in STAGES:
        for name, spread, shape in (
            ("context", 0.07, (SHAPE["context"] + SHAPE["table_embedding"], first)),
            ("card", 0.2, (SHAPE["card"] + SHAPE["card_embedding"], first)),
            ("second", 0.2, (first, second)),
            ("output", 0.25, (second, 1)),
            ("value_first", 0.12, (SHAPE["value_inputs"], value_first)),
            ("value_second", 0.2, (value_first, second)),
            ("value_output", 0.25, (second, MOST_SIDES)),
        ):
            parts[f"{stage} {name}"] = random.normal(0, spread, shape)
        for name in ("second_bias", "value_second_bias"):
            parts[f"{stage} {name}"] = np.full((1, second), 0.2)
        parts[f"{stage} holders"] = np.zeros((first, CHAIRS))
        parts[f"{stage} holders_bias"] = np.full((1, CHAIRS), -1.5)
    return {name: part.astype(np.float32) for name, part in parts.items()}


def _layout() -> Iterator[tuple[str, int]]:
    """The parts in the order of the C struct Network, each with the integer that stands for 1."""
    for stage in STAGES:
        yield from ((f"{stage} {name}", WEIGHT_ONE) for name in ("context", "card", "second"))
        yield from ((f"{stage} second_bias", POINT * WEIGHT_ONE), (f"{stage} output", WEIGHT_ONE))
    yield "first_bias", FEATURE_ONE * WEIGHT_ONE
    yield from (("table_embeddings", POINT), ("card_embeddings", POINT))
    for stage in STAGES:
        yield from ((f"{stage} value_{name}", WEIGHT_ONE) for name in ("first", "second"))
        yield f"{stage} value_second_bias", POINT * WEIGHT_ONE
        yield f"{stage} value_output", WEIGHT_ONE
    yield "value_bias", FEATURE_ONE * WEIGHT_ONE


def _storage(name: str, shape: tuple[int, ...]) -> tuple[str, NDArray[np.intp]]:
    """A part's integer type, and the order in which its numbers are stored."""
    places = np.arange(np.prod(shape)).reshape(shape)
    if name.endswith(("bias", "output")):
        return "<i4", (places.T if name.endswith("output") else places).ravel()
    if name.endswith("embeddings"):
        return "<i2", places.ravel()
    return "<i2", places.reshape(-1, 2, shape[1]).swapaxes(1, 2).ravel()  # two rows to a word


def quantized(net: Parameters, sides: int) -> bytes:
    """The C struct Network."""
    parts = []
    for name, one in _layout():
        integer, order = _storage(name, net[name].shape)
        most = _MOST_EMBEDDING * one if name.endswith("embeddings") else np.iinfo(integer).max
        numbers = np.rint(net[name] * np.float32(one)).clip(-most, most)
        if name.endswith("value_output"):
            numbers[:, sides - 1 :] = 0
            numbers[:, sides - 1] = -numbers.sum(axis=1)  # the margins of all sides add up to 0
        parts.append(numbers.take(order).astype(integer).tobytes())
    return b"".join(parts)


def unquantized(words: bytes) -> Parameters:
    """A saved network, to train further. Its `holders` start afresh."""
    net, start = initial(0), 0
    for name, one in _layout():
        integer, order = _storage(name, net[name].shape)
        numbers = np.frombuffer(words, integer, len(order), start)
        net[name].put(order, numbers / one)
        start += numbers.nbytes
    return net

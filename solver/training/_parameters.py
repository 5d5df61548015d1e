"""The network in floating point: its named parts, and its integer form."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from pisti_fast._game.rules import PLAYS
from solver._policy.network import SHAPE

Floats = NDArray[np.float32]
Words = NDArray[np.int32]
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


def _scaled(numbers: Floats, scale: int) -> Words:
    words: Words = np.rint(numbers * np.float32(scale)).astype(np.int32)
    return words


def _pairs(weights: Floats) -> Words:
    """Two rows to a word: the even one in its low half."""
    halves: Words = _scaled(weights, WEIGHT_ONE).clip(-32767, 32767)
    return halves[::2] & 0xFFFF | halves[1::2] << 16


def _embeddings(table: Floats) -> Words:
    clipped = table.clip(-_MOST_EMBEDDING, _MOST_EMBEDDING)
    return _scaled(clipped, POINT).astype(np.int16).view(np.int32)


def quantized(net: Parameters, sides: int) -> bytes:
    """The C struct Network."""
    parts = []
    for stage in STAGES:
        parts += [_pairs(net[f"{stage} {name}"]) for name in ("context", "card", "second")]
        parts.append(_scaled(net[f"{stage} second_bias"], POINT * WEIGHT_ONE))
        parts.append(_scaled(net[f"{stage} output"], WEIGHT_ONE))
    parts.append(_scaled(net["first_bias"], FEATURE_ONE * WEIGHT_ONE))
    parts += _embeddings(net["table_embeddings"]), _embeddings(net["card_embeddings"])
    for stage in STAGES:
        parts += [_pairs(net[f"{stage} value_{name}"]) for name in ("first", "second")]
        parts.append(_scaled(net[f"{stage} value_second_bias"], POINT * WEIGHT_ONE))
        by_side = _scaled(net[f"{stage} value_output"].T, WEIGHT_ONE)
        by_side[sides - 1 :] = 0
        by_side[sides - 1] = -by_side.sum(axis=0)  # the margins of all sides add up to 0
        parts.append(by_side)
    parts.append(_scaled(net["value_bias"], FEATURE_ONE * WEIGHT_ONE))
    return np.concatenate(parts, axis=None).tobytes()

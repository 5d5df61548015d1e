"""Self-play in the Cython core, callable without the GIL, and its output as arrays."""

import ctypes
from typing import NamedTuple

import numpy as np
from numba.extending import get_cython_function_address
from numpy.typing import NDArray

from solver._policy.network import SHAPE
from solver._policy.self_play import SAMPLE_WORDS
from solver.training._parameters import CARD, CONTEXT, PLAYS, Words, parts_of

LANES = SHAPE["lanes"]
VALUE_TERMS = SHAPE["value_terms"]
_VALUE_BLOCKS = 6  # as in network.pxd

self_play = ctypes.CFUNCTYPE(
    None,
    ctypes.c_void_p,  # network
    ctypes.c_void_p,  # types
    ctypes.c_int,  # players
    ctypes.c_int,  # sides
    ctypes.c_uint64,  # seed
    ctypes.c_uint64,  # batch
    ctypes.c_float,  # temperature
    ctypes.c_void_p,  # lessons
)(get_cython_function_address("solver._policy.self_play", "self_play"))


class LessonArrays(NamedTuple):
    """Views into `words`, which is the C struct Lessons."""

    words: Words
    features: NDArray[np.int16]  # ply, pair (the context's, then each card's), lane, half
    outcomes: Words
    cells: Words
    amounts: Words
    gains: Words
    learners: Words


def empty_lessons() -> LessonArrays:
    shapes: list[tuple[int, ...]] = [
        (PLAYS, (CONTEXT + 4 * CARD) // 2, LANES, 1),
        (PLAYS, 4, LANES),
        (_VALUE_BLOCKS, LANES, VALUE_TERMS),
        (_VALUE_BLOCKS, LANES, VALUE_TERMS),
        (_VALUE_BLOCKS, LANES),
        (PLAYS,),
    ]
    words = np.zeros(SAMPLE_WORDS, np.int32)
    features, *rest = parts_of(words, shapes)
    return LessonArrays(words, features.view(np.int16), *rest)

"""Between samples and matrices: adding up the embeddings that a choice names, and their slopes."""

from typing import Any

import numpy as np
from numba import njit
from numpy.typing import NDArray

from solver._policy.network import SHAPE
from solver.training._parameters import FEATURE_ONE, Floats

CONTEXT, CARD, TABLE_EMBEDDING, CARD_EMBEDDING = (
    SHAPE[key] for key in ("context", "card", "table_embedding", "card_embedding")
)
RANKS, TRAIL = 13, 12

Samples = NDArray[Any]
CHOICE = np.dtype(  # the struct of _samples.pyx
    [
        ("context", np.int16, CONTEXT),
        ("cards", np.int16, (2, CARD)),
        ("table_rows", np.int16, RANKS + TRAIL),
        ("card_rows", np.int16, (2, TRAIL)),
        ("ply", np.int16),
        ("plays", np.int16),
        ("holders", np.int16, 2),
        ("gap", np.float32),
    ],
    align=True,
)


@njit(nogil=True)
def inputs_of(choices: Samples, of_table: Floats, of_cards: Floats) -> tuple[Floats, Floats]:
    """The context of each choice; and the cards played, followed by the other cards."""
    total, scale = len(choices), np.float32(1 / FEATURE_ONE)
    context = np.zeros((total, CONTEXT + TABLE_EMBEDDING), np.float32)
    cards = np.zeros((2 * total, CARD + CARD_EMBEDDING), np.float32)
    for at in range(total):
        choice = choices[at]
        for unit in range(CONTEXT):
            context[at, unit] = choice.context[unit] * scale
        for term in range(RANKS + choice.plays):
            row = np.uintp(choice.table_rows[term])
            for unit in range(TABLE_EMBEDDING):
                context[at, CONTEXT + unit] += of_table[row, unit]
        for which in range(2):
            card = np.uintp(which * total + at)
            for unit in range(CARD):
                cards[card, unit] = choice.cards[which, unit] * scale
            for term in range(choice.plays):
                row = np.uintp(choice.card_rows[which, term])
                for unit in range(CARD_EMBEDDING):
                    cards[card, CARD + unit] += of_cards[row, unit]
    return context, cards


@njit(nogil=True)
def add_to_rows(slope: Floats, rows: NDArray[np.int16], counts: Samples, errors: Floats) -> None:
    """Add each line of `errors` to the first so many of its rows."""
    for at in range(len(rows)):
        for term in range(counts[at]):
            row = np.uintp(rows[at, term])
            for unit in range(errors.shape[1]):
                slope[row, unit] += errors[at, unit]

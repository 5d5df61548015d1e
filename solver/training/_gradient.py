"""The gradient of one batch of lessons.

The scores of a hand's cards are fitted to their rollouts' outcomes, both taken from their mean, by
least squares weighted towards the cards that the policy favours. This is the policy gradient with
an entropy bonus, and it leaves the scores in points. Every inner loop adds a multiple of one row to
another: that vectorises without reordering sums, so results do not depend on the processor.
"""

from collections.abc import Callable
from typing import TypeVar

import numpy as np
from numba import njit
from numpy.typing import NDArray

from solver.training._parameters import (
    CARD,
    CONTEXT,
    FEATURE_ONE,
    FIRST,
    PLAYS,
    POINT,
    SECOND,
    Floats,
    Parameters,
    Words,
)
from solver.training._samples import LANES, VALUE_TERMS, LessonArrays

F = TypeVar("F")

FOCUS = 0.4  # points behind the best card at which a card's weight falls by a factor of e
LEAST_WEIGHT = 0.01  # keeps the scores of bad cards roughly right

# For what only compiled code calls: wrappers for Python would take long to compile.
_inner: Callable[[F], F] = njit(no_cpython_wrapper=True, no_cfunc_wrapper=True)  # type: ignore[call-overload]


@_inner
def _add_product(out: Floats, left: Floats, right: Floats) -> None:
    """out += left @ right"""
    depth = left.shape[1]
    for row in range(out.shape[0]):
        for k in range(0, depth - 3, 4):
            a, b, c, d = left[row, k], left[row, k + 1], left[row, k + 2], left[row, k + 3]
            for j in range(out.shape[1]):
                out[row, j] += (a * right[k, j] + b * right[k + 1, j]) + (
                    c * right[k + 2, j] + d * right[k + 3, j]
                )
        for k in range(depth & ~3, depth):
            a = left[row, k]
            for j in range(out.shape[1]):
                out[row, j] += a * right[k, j]


@_inner
def _inputs(features: NDArray[np.int16], first_pair: int, groups: int, width: int) -> Floats:
    """One row of `width` inputs for each lane of each group."""
    inputs = np.empty((groups * LANES, width), np.float32)
    scale = np.float32(1 / FEATURE_ONE)
    for group in range(groups):
        for pair in range(width // 2):
            source = first_pair + group * (width // 2) + pair
            for lane in range(LANES):
                inputs[group * LANES + lane, 2 * pair] = features[source, lane, 0] * scale
                inputs[group * LANES + lane, 2 * pair + 1] = features[source, lane, 1] * scale
    return inputs


@_inner
def _repeat(row: Floats, count: int) -> Floats:
    rows = np.empty((count, len(row)), np.float32)
    for n in range(count):
        for j in range(len(row)):
            rows[n, j] = row[j]
    return rows


@_inner
def _rectify(sums: Floats) -> None:
    flat = sums.ravel()
    for at in range(len(flat)):
        flat[at] = max(flat[at], np.float32(0))


@_inner
def _score_errors(scores: Floats, outcomes: Words, size: int) -> Floats:
    """The loss's slope in each score; a card's row is slot * LANES + lane."""
    errors = np.empty(size * LANES, np.float32)
    weights = np.empty(size)
    for lane in range(LANES):
        best = scores[lane]
        for slot in range(1, size):
            best = max(best, scores[slot * LANES + lane])
        total = mean_error = 0.0
        for slot in range(size):
            row = slot * LANES + lane
            # Close to exp(-gap), without a library function that differs between systems.
            decay = (1 + (best - scores[row]) / (8 * FOCUS)) ** 8
            weights[slot] = 1 / decay + LEAST_WEIGHT
            errors[row] = scores[row] - outcomes[slot, lane] / POINT
            total += weights[slot]
            mean_error += weights[slot] * errors[row]
        for slot in range(size):
            row = slot * LANES + lane
            errors[row] = weights[slot] / total * (errors[row] - mean_error / total)
    return errors


@_inner
def _add_play_gradient(
    net: Parameters, slope: Parameters, samples: LessonArrays, ply: int, stage: int, size: int
) -> None:
    rows = size * LANES
    context = _inputs(samples.features[ply], 0, 1, CONTEXT)
    cards = _inputs(samples.features[ply], CONTEXT // 2, size, CARD)

    shared = _repeat(net.first_bias[ply], LANES)
    _add_product(shared, context, net.context[stage])
    first = _repeat(shared.ravel(), size).reshape(rows, FIRST)
    _add_product(first, cards, net.card[stage])
    _rectify(first)
    second = _repeat(net.second_bias[stage], rows)
    _add_product(second, first, net.second[stage])
    _rectify(second)
    scores = np.zeros(rows, np.float32)
    for row in range(rows):
        for unit in range(SECOND):
            scores[row] += second[row, unit] * net.output[stage, unit]

    errors = _score_errors(scores, samples.outcomes[ply], size)
    second_errors = np.empty((rows, SECOND), np.float32)
    for row in range(rows):
        for unit in range(SECOND):
            error = errors[row] * net.output[stage, unit] * np.float32(second[row, unit] > 0)
            second_errors[row, unit] = error
            slope.second_bias[stage, unit] += error
            slope.output[stage, unit] += errors[row] * second[row, unit]
    _add_product(slope.second[stage], first.T, second_errors)
    first_errors = np.zeros((rows, FIRST), np.float32)
    _add_product(first_errors, second_errors, net.second[stage].T.copy())
    shared_errors = np.zeros((LANES, FIRST), np.float32)
    for row in range(rows):
        lane = row % LANES
        for unit in range(first.shape[1]):
            first_errors[row, unit] *= np.float32(first[row, unit] > 0)
            shared_errors[lane, unit] += first_errors[row, unit]
    _add_product(slope.card[stage], cards.T, first_errors)
    _add_product(slope.context[stage], context.T, shared_errors)
    for lane in range(LANES):
        for unit in range(FIRST):
            slope.first_bias[ply, unit] += shared_errors[lane, unit]


@_inner
def _add_value_gradient(
    net: Parameters, slope: Parameters, samples: LessonArrays, block: int, rivals: int
) -> None:
    for lane in range(LANES):
        cells, amounts = samples.cells[block, lane], samples.amounts[block, lane]
        error = -samples.gains[block, lane] / rivals
        for term in range(VALUE_TERMS):
            error += net.values[cells[term]] * amounts[term] / 4
        for term in range(VALUE_TERMS):
            slope.values[cells[term]] += error * amounts[term] / 4


@njit(nogil=True)
def add_gradient(
    net: Parameters, slope: Parameters, samples: LessonArrays, players: int, sides: int
) -> None:
    deal_length = 4 * players
    for ply in range(PLAYS):
        size = 4 - ply // players % 4
        if size > 1 and samples.learners[ply]:
            _add_play_gradient(net, slope, samples, ply, int(ply >= PLAYS - deal_length), size)
    for block in range((PLAYS // deal_length - 1) * (sides - 1)):
        _add_value_gradient(net, slope, samples, block, sides - 1)

"""The slopes of the policy's loss and of the value's, in each weight.

The gap between two cards' scores is fitted to the gap between their outcomes, by least squares
weighted towards close choices. This is a policy gradient that leaves the scores in points. The
first layer also learns to say who holds each card's rank, which is far less noisy than an outcome.
"""

import numpy as np

from solver._policy.network import SHAPE
from solver.training._embeddings import CARD, CONTEXT, RANKS, Samples, add_to_rows, inputs_of
from solver.training._parameters import CHAIRS, FEATURE_ONE, MOST_SIDES, Floats, Parameters

FOCUS = 0.8  # points between two cards, at which their choice's weight falls by a factor of e
LEAST_WEIGHT = 0.03  # keeps the scores of bad cards roughly right
HOLDERS_WEIGHT = 0.7

INTERVAL = np.dtype(  # the struct of _samples.pyx
    [
        ("inputs", np.int16, SHAPE["value_inputs"]),
        ("deal", np.int32),
        ("gains", np.float32, MOST_SIDES),
    ]
)


def _layer(inputs: Floats, weights: Floats, bias: Floats) -> Floats:
    sums: Floats = inputs @ weights
    by_bias = sums.reshape(-1, *bias.shape)
    by_bias += bias
    return np.maximum(sums, 0, out=sums)


def _column_sums(errors: Floats) -> Floats:
    return np.ones((1, len(errors)), np.float32) @ errors


def _back_through_later_layers(
    net: Parameters, slope: Parameters, name: str, first: Floats, second: Floats, errors: Floats
) -> Floats:
    """Add the slopes of the second layer and the output, and give the errors of `first`."""
    slope[name + "output"] += second.T @ errors
    errors = np.dot(errors, net[name + "output"].T)
    errors *= second > 0
    slope[name + "second_bias"] += _column_sums(errors)
    slope[name + "second"] += first.T @ errors
    of_first: Floats = errors @ net[name + "second"].T
    return of_first


def policy_layers(net: Parameters, name: str, choices: Samples) -> tuple[Floats, ...]:
    context, cards = inputs_of(choices, net["table_embeddings"], net["card_embeddings"])
    shared = context @ net[name + "context"] + net["first_bias"].take(choices["ply"], axis=0)
    first = _layer(cards, net[name + "card"], shared)
    return context, cards, first, _layer(first, net[name + "second"], net[name + "second_bias"])


def active_shares(net: Parameters, stage: str, choices: Samples) -> list[Floats]:
    """How often each unit of the policy's two layers is above 0."""
    layers = policy_layers(net, stage + " ", choices)[2:]
    return [(layer > 0).mean(axis=0, dtype=np.float32) for layer in layers]


def add_policy_slopes(net: Parameters, slope: Parameters, stage: str, choices: Samples) -> None:
    name, total = stage + " ", len(choices)
    context, cards, first, second = policy_layers(net, name, choices)
    scores = second @ net[name + "output"]

    gaps = scores[:total] - scores[total:]
    errors = (gaps - choices["gap"][:, None]) * (LEAST_WEIGHT + np.exp(-np.abs(gaps) / FOCUS))
    errors = _back_through_later_layers(
        net, slope, name, first, second, np.concatenate([errors, -errors])
    )

    logits = first @ net[name + "holders"] + net[name + "holders_bias"]
    holds = choices["holders"].T.reshape(-1, 1) >> np.arange(CHAIRS, dtype=np.int16) & 1
    surprise = HOLDERS_WEIGHT * (0.5 + 0.5 * np.tanh(logits / 2) - holds)
    slope[name + "holders"] += first.T @ surprise
    slope[name + "holders_bias"] += _column_sums(surprise)
    errors += surprise @ net[name + "holders"].T

    errors *= first > 0
    both = errors[:total] + errors[total:]
    slope[name + "card"] += cards.T @ errors
    slope[name + "context"] += context.T @ both
    plays, of_cards = choices["plays"].copy(), errors @ net[name + "card"][CARD:].T
    of_table = both @ net[name + "context"][CONTEXT:].T
    add_to_rows(slope["first_bias"], choices["ply"][:, None], np.ones_like(plays), both)
    add_to_rows(slope["table_embeddings"], choices["table_rows"], RANKS + plays, of_table)
    for which, part in enumerate(np.split(of_cards, 2)):
        add_to_rows(slope["card_embeddings"], choices["card_rows"][:, which], plays, part)


def add_value_slopes(net: Parameters, slope: Parameters, stage: str, intervals: Samples) -> None:
    name, inputs = stage + " value_", intervals["inputs"] / np.float32(FEATURE_ONE)
    first = _layer(inputs, net[name + "first"], net["value_bias"][intervals["deal"]])
    second = _layer(first, net[name + "second"], net[name + "second_bias"])
    errors = second @ net[name + "output"] - intervals["gains"]
    errors = _back_through_later_layers(net, slope, name, first, second, errors)
    errors *= first > 0
    slope[name + "first"] += inputs.T @ errors
    np.add.at(slope["value_bias"], intervals["deal"], errors)

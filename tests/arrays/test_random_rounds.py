import math
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pisti_fast import InputError, Rules
from pisti_fast._cards.card import names
from solver.arrays import random_points
from solver.arrays._random_rounds import play_at_random
from tests.reference import Game
from tests.strategies import house_rules


def rounds_behind(count, seed, rules):
    """The deck and the plays of the first rows of `random_points`."""
    points = np.empty((rules.sides, count), np.int16)
    play_at_random(rules._state, seed, points, 0, count, cards := [])
    return [(each[:52], each[52:]) for each in cards]


@settings(max_examples=200)
@given(st.integers(0, 2**64 - 1), house_rules, st.integers(1, 300))
def test_a_random_round_is_a_legal_round_rightly_scored(seed, rules, count):
    deck, played = rounds_behind(count, seed, Rules(**rules))[-1]
    game = Game(names(deck), **rules)
    for card in names(played):
        game.play(card)
    assert random_points(count, seed=seed, rules=Rules(**rules))[-1].tolist() == game.points()


def test_only_the_seed_decides_a_row_and_no_stretch_repeats_another():
    points = random_points(140_000, seed=1, threads=1)
    assert (points.shape, points.dtype) == ((140_000, 2), np.int16)
    assert np.array_equal(points[:70_001], random_points(70_001, seed=1, threads=3))
    assert not np.array_equal(points[:100], random_points(100, seed=2))
    assert not np.array_equal(points[:100], points[64_000:][:100])
    assert random_points(0, rules=Rules(players=3)).shape == (0, 3)
    with pytest.raises(InputError, match="count"):
        random_points(-1)


def test_random_rounds_are_fairly_shuffled_and_played():
    places, orders = Counter(), Counter()
    for seed in range(100):
        for deck, played in rounds_behind(200, seed, Rules(show_bottom=False)):
            places.update(enumerate(deck))
            orders[tuple(deck.index(card) for card in played[35::4])] += 1
    for seen, cells, freedom in ((places, 52 * 52, 51 * 51), (orders, 24, 23)):
        assert len(seen) == cells
        expected = seen.total() / cells
        chi_square = sum((times - expected) ** 2 / expected for times in seen.values())
        assert chi_square < 1.02 * freedom + 4 * math.sqrt(2 * freedom)

"""The fuzz targets without the fuzzer: on their seeds, and on changes to those."""

import random

import pytest

from tests.fuzz.seeds import reshaped, seeds
from tests.fuzz.targets import TARGETS


@pytest.mark.parametrize("name", TARGETS)
def test_seeds_and_their_neighbours(name):
    rng = random.Random(1)
    for data in seeds(name):
        for _ in range(5):
            TARGETS[name](data)
            data = reshaped(data, rng)

"""The options that a hint, an analysis and a review share."""

from typing import NamedTuple

from pisti_fast._base.arguments import read_bool
from solver._runtime.threads import read_threads
from solver._strategies.registry import Strategy, read_seed, read_strategy


class SearchOptions(NamedTuple):
    strategy: Strategy
    threads: int
    seed: int
    causes: bool = True  # whether they are sought


def read_options(
    player: object = None,
    level: object = None,
    time: object = None,
    iterations: object = None,
    threads: object = None,
    seed: object = None,
    causes: object = None,
) -> SearchOptions:
    """Each is None if left out. A level has one thread, so as to be the same on every machine."""
    strategy = read_strategy(player, level, time, iterations)
    threads = 1 if threads is None and level is not None else threads
    seeks = causes is None or read_bool("causes", causes)
    return SearchOptions(strategy, read_threads(threads), read_seed(seed), seeks)

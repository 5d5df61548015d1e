from functools import cache
from pathlib import Path

from tests.cli.running import pisti

HERE = Path(__file__).parent
STORED = HERE / "stored"
STORED_2 = STORED / "0.2.0"


def cut_to(now, then):
    """`now` without the keys that `then` lacks, at any depth: a later release may add some."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: cut_to(now[key], then[key]) for key in now if key in then}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(cut_to, now, then))
    return now


@cache
def bench():
    """One run for all tests, as even the shortest is slow."""
    saved = STORED / "bench.json"
    return pisti("bench", "--time", 0.001, "--threads", 1, "--compare", saved, "--json").json

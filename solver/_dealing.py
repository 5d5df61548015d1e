"""Positions for tests and benchmarks: seeded deals, played part of the way."""

from collections.abc import Iterator

from pisti_fast import Round, Rules
from solver import play_out

_GOLDEN = 0x9E3779B97F4A7C15  # an odd step, so that each deal's players draw their own numbers


def dealt_positions(
    seed: int, count: int, rules: Rules, player: str, cards_left: int
) -> Iterator[Round]:
    """The first `count` deals of a seed, each played by `player` down to `cards_left` cards."""
    for index in range(count):
        players_seed = (seed + _GOLDEN * (index + 1)) % 2**64
        yield play_out(Round.deal(seed, index, rules=rules), player, cards_left, players_seed)

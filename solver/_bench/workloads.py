"""The workloads that are timed. A unit does a few milliseconds of one, and returns how much."""

import zlib
from collections.abc import Callable
from functools import cache, partial
from itertools import count, cycle, product

from pisti_fast import Round
from pisti_fast._core.handles import RoundState
from pisti_fast._game.rules import STANDARD
from solver._endings.analyse import analyse
from solver._exact.search import Search
from solver._exact.values import values
from solver._habits.opponent_model import OpponentModel
from solver._hints.hint import hint
from solver._hints.play_out import play_out
from solver._ismcts.searcher import Searcher
from solver._policy.self_play import policy_rounds
from solver._policy.shipped import weights
from solver._runtime.stop import StopFlag
from solver._strategies.registry import Strategy

WorkUnit = Callable[[], int]

SEED = 1
SEARCH_ITERATIONS = 10_000
POSITIONS = 1000  # of each size
_SOLVES_A_UNIT = 200
_SIGNATURE_POSITIONS = 200
_ENDINGS, _ENDING_CARDS = 8, 8
_ROUNDS_WATCHED = 30


@cache
def positions(cards_left: int) -> list[RoundState]:
    """Random deals that `counter` has played down to `cards_left`."""
    deals = (Round.deal(SEED, index) for index in range(POSITIONS))
    return [play_out(deal, "counter", cards_left)._state for deal in deals]


def signature() -> int:
    """The exact solver's nodes on fixed positions: it changes only when the search does."""
    search = Search(StopFlag())
    for cards_left in (16, 32, 48):
        values(search, positions(cards_left)[:_SIGNATURE_POSITIONS])
    return search.nodes


def expert_signature() -> int:
    """A checksum of the expert's seeded figures: it changes only when its search does."""
    figures = []
    for index, (players, score, left) in enumerate(
        product((4, 2), (None, (130, 99)), (48, 27, 14))
    ):
        position = play_out(Round.deal(SEED, index, players=players, score=score), "counter", left)
        figures.append(hint(position, iterations=1000, threads=1, seed=SEED).to_json()["moves"])
    fields = ("card", "value", "ci95", "visits", "win")
    return zlib.crc32(repr([list(map(m.get, fields)) for moves in figures for m in moves]).encode())


def _random_rounds() -> WorkUnit:
    from solver.arrays import random_points  # `pisti --help` must not wait for NumPy

    seeds = count(SEED)
    return lambda: len(random_points(100_000, seed=next(seeds), threads=1))


def _policy_rollouts() -> WorkUnit:
    seeds, batches = count(SEED), 100

    def unit() -> int:
        policy_rounds(weights(STANDARD._game), STANDARD._state, next(seeds), batches)
        return 16 * batches

    return unit


def _searches(player: str) -> WorkUnit:
    searcher = Strategy(player, SEARCH_ITERATIONS).build(STANDARD, StopFlag(), in_match=False)
    assert isinstance(searcher, Searcher)
    openings = cycle(enumerate(positions(48)))

    def unit() -> int:
        index, opening = next(openings)
        searcher.begin(opening.view(), SEED, index)
        searcher.advance()
        return searcher.iterations_made

    return unit


def _solves(cards_left: int) -> WorkUnit:
    search, states = Search(StopFlag()), positions(cards_left)
    lots = cycle(states[at : at + _SOLVES_A_UNIT] for at in range(0, POSITIONS, _SOLVES_A_UNIT))
    return lambda: len(values(search, next(lots)))  # the table keeps nothing between positions


def _analyses() -> WorkUnit:
    deals = (Round.deal(SEED, index) for index in range(_ENDINGS))
    views = [play_out(deal, "counter", _ENDING_CARDS).view() for deal in deals]
    return lambda: len([analyse(view, threads=1, seed=SEED) for view in views])


def _habit_rounds() -> WorkUnit:
    deals = (Round.deal(SEED, index) for index in range(_ROUNDS_WATCHED))
    records = [play_out(deal, "counter")._state.record for deal in deals]

    def unit() -> int:
        known = OpponentModel(weights(STANDARD._game))
        for record in records:
            known.learn(record, 0, 1)
        return len(records)

    return unit


# Each makes a unit with working memory of its own, for one thread.
WORKLOADS: dict[str, Callable[[], WorkUnit]] = {
    "random_rounds_per_s": _random_rounds,
    "ismcts_iterations_per_s": partial(_searches, "textbook"),
    "solves_16_per_s": partial(_solves, 16),
    "solves_32_per_s": partial(_solves, 32),
    "solves_48_per_s": partial(_solves, 48),
    "expert_iterations_per_s": partial(_searches, "expert"),
    "policy_rollouts_per_s": _policy_rollouts,
    "analyses_per_s": _analyses,
    "habit_rounds_per_s": _habit_rounds,
}

"""The pieces of work that are timed. A step does a few milliseconds of one, and counts it."""

from collections.abc import Callable
from functools import cache, partial
from itertools import count, cycle

from pisti_fast import Round
from pisti_fast._core import RoundState
from pisti_fast._rules import STANDARD
from solver._hint import play_out
from solver._players import Strategy
from solver._stop import StopFlag
from solver.exact._analysis import values
from solver.exact._search import Search
from solver.ismcts._player import Searcher
from solver.ismcts._playouts import policy_rounds, random_rounds
from solver.policy._data import weights

Step = Callable[[], int]

SEED = 1
SEARCH_ITERATIONS = 10_000
POSITIONS = 1000  # of each size
_SOLVES_A_STEP = 200
_SIGNATURE_POSITIONS = 200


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


def _random_rounds() -> Step:
    seeds, rounds = count(SEED), 100_000

    def step() -> int:
        random_rounds(STANDARD._state, next(seeds), rounds)
        return rounds

    return step


def _policy_rollouts() -> Step:
    seeds, batches = count(SEED), 100

    def step() -> int:
        policy_rounds(weights(STANDARD.players), STANDARD._state, next(seeds), batches)
        return 16 * batches

    return step


def _searches(player: str) -> Step:
    searcher = Strategy(player, SEARCH_ITERATIONS).build(STANDARD, StopFlag(), in_match=False)
    assert isinstance(searcher, Searcher)
    openings = cycle(enumerate(positions(48)))

    def step() -> int:
        index, opening = next(openings)
        searcher.measure(opening.view(), SEED, index)
        return searcher.findings()[0]

    return step


def _solves(cards_left: int) -> Step:
    search, states = Search(StopFlag()), positions(cards_left)
    lots = cycle(states[at : at + _SOLVES_A_STEP] for at in range(0, POSITIONS, _SOLVES_A_STEP))
    return lambda: len(values(search, next(lots)))  # the table keeps nothing between positions


# Each makes a step with working memory of its own, for one thread.
WORKLOADS: dict[str, Callable[[], Step]] = {
    "random_rounds_per_s": _random_rounds,
    "ismcts_iterations_per_s": partial(_searches, "textbook"),
    "solves_16_per_s": partial(_solves, 16),
    "solves_32_per_s": partial(_solves, 32),
    "solves_48_per_s": partial(_solves, 48),
    "expert_iterations_per_s": partial(_searches, "expert"),
    "policy_rollouts_per_s": _policy_rollouts,
}

"""Running one search: in slices of time, on several threads, and over the cases of its view.

This is root parallelisation (Chaslot, Winands and van den Herik, 2008): each thread searches apart,
on its own random numbers, and the statistics at the root are then added up.
"""

from collections.abc import Sequence
from math import inf, sqrt
from time import perf_counter
from typing import Any, NamedTuple

from pisti_fast import Card
from solver._ismcts.inputs import inform, needs_of
from solver._ismcts.searcher import Searcher
from solver._runtime.slices import SLICE_SECONDS, Slices, side_by_side
from solver._runtime.stop import StopFlag
from solver._worlds.cases import Cases

# A search that settles: its tolerance in points, and the least worlds that it draws.
_BEST_CARD = 0.02, 8192
_LOSS_OF_A_PLAY = 0.028, 1024
_FEWEST_CASES = 32  # among which even a short search is shared
_MOST_WORLDS_A_CASE = 32

Figures = dict[str, Any]  # of one card, by the names of a Move's fields


class Effort(NamedTuple):
    """For all the threads together. The first limit to be reached ends the search."""

    iterations: int
    seconds: float = inf
    settles: bool = False  # it may end once the answer is plain
    played: Card | None = None  # if given, that answer is this card's loss


class CaseResult(NamedTuple):
    facts: dict[str, int]  # as in a Case
    means: dict[int, tuple[float, float]]  # by card: the chance of the match, and the points


class Findings(NamedTuple):
    iterations: int
    best: int
    choices: dict[int, Figures]
    interrupted: bool = False  # by Ctrl-C
    cases: tuple[CaseResult, ...] = ()


def search(
    searchers: Sequence[Searcher], cases: Cases, effort: Effort, seed: int, stop: StopFlag
) -> Slices[Findings]:
    """One searcher for each thread. They share the flag `stop`."""
    threads, deadline = len(searchers), perf_counter() + effort.seconds
    if effort.settles:  # the threads' errors shrink when they are pooled
        tolerance, least_worlds = _BEST_CARD if effort.played is None else _LOSS_OF_A_PLAY
        for searcher in searchers:
            searcher.settle(tolerance * sqrt(threads), least_worlds // threads, effort.played)
    shares = [
        _Share(searcher, cases, effort, (effort.iterations + at) // threads, deadline, stop)
        for at, searcher in enumerate(searchers)
    ]
    first, interrupted = searchers[0], False
    try:
        yield from side_by_side([share.run(seed, at) for at, share in enumerate(shares)], stop)
    except KeyboardInterrupt:
        if not first.iterations_made:
            raise
        interrupted = True
    for other in searchers[1:]:
        first.absorb(other)
    by_case = tuple(result for share in shares for result in share.results)
    return Findings(first.iterations_made, *first.findings(), interrupted, by_case)


class _Share:
    """One thread's part of a search."""

    def __init__(
        self,
        searcher: Searcher,
        cases: Cases,
        effort: Effort,
        iterations: int,
        deadline: float,
        stop: StopFlag,
    ) -> None:
        self._searcher, self._cases, self._effort = searcher, cases, effort
        self._iterations, self._deadline, self._stop = iterations, deadline, stop
        self.results: list[CaseResult] = []

    def run(self, seed: int, stream: int) -> Slices[None]:
        if stream and self._is_spent():  # the first always runs, so that there is an answer
            return
        searcher, view = self._searcher, self._cases.likeliest.view
        inform(searcher, self._cases.likeliest)
        seconds = max(self._deadline - perf_counter(), 1e-9) if self._deadline < inf else 0
        searcher.limit(self._iterations, seconds)
        choices = searcher.begin(view._state, seed, stream, needs_of(view))
        if self._cases.open_keys:
            yield from self._run_cases(choices, seed, stream)
            return
        while not searcher.advance(SLICE_SECONDS):
            yield self._done()

    def _run_cases(self, choices: int, seed: int, stream: int) -> Slices[None]:
        """Each case gets a short search, which counts as one sample."""
        searcher, left, worlds = self._searcher, self._iterations, self._cases.likeliest
        size = choices * max(1, min(left // (_FEWEST_CASES * choices), _MOST_WORLDS_A_CASE))
        slice_end = perf_counter() + SLICE_SECONDS
        searcher.begin_cases()
        for number, case in enumerate(self._cases.draws(seed, stream)):
            if case.worlds.what_ifs is not worlds.what_ifs:
                inform(searcher, worlds := case.worlds)
            searcher.limit(min(size, left), 0)
            searcher.begin(case.view._state, seed, number << 16 | stream, needs_of(case.view))
            searcher.advance()
            self.results.append(CaseResult(case.facts, searcher.pool_case()))
            left -= size
            is_settled = self._effort.settles and searcher.are_cases_settled()
            if left <= 0 or is_settled or self._is_spent():
                return
            if perf_counter() >= slice_end:
                yield self._done()
                slice_end = perf_counter() + SLICE_SECONDS

    def _is_spent(self) -> bool:
        return self._stop.is_set() or perf_counter() >= self._deadline

    def _done(self) -> float:
        by_iterations = self._searcher.iterations_made / self._iterations
        if self._deadline == inf:
            return by_iterations
        by_time = 1 - (self._deadline - perf_counter()) / self._effort.seconds
        return min(1, max(by_iterations, by_time))

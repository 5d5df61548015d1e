"""One search of a view, shared out among threads and, if it leaves keys open, among its cases."""

from collections.abc import Callable
from functools import partial
from math import inf, sqrt
from time import perf_counter
from typing import Any, NamedTuple

from pisti_fast import Card
from solver._hints.premises import brief, needs_of
from solver._players.player import Searcher
from solver._players.registry import MOST_ITERATIONS, Strategy
from solver._runtime.stop import StopFlag
from solver._runtime.threads import run_threads
from solver._worlds.cases import Cases

# A search that settles: what it may leave in doubt, in points, and the least worlds that it draws.
_BEST_CARD = 0.02, 8192
_LOSS_OF_A_PLAY = 0.028, 1024
_FEWEST_CASES = 32  # among which even a short search is shared
_MOST_WORLDS_A_CASE = 32

Figures = dict[str, Any]


class CaseResult(NamedTuple):
    facts: dict[str, int]
    means: dict[int, tuple[float, float]]  # by card: the chance of the match, and the points


class Findings(NamedTuple):
    iterations: int
    best: int
    choices: dict[int, Figures]
    interrupted: bool = False
    cases: tuple[CaseResult, ...] = ()


def search(
    cases: Cases,
    strategy: Strategy,
    threads: int,
    seed: int,
    callers_stop: StopFlag | None,
    played: Card | None = None,
) -> Findings:
    """Search on each thread apart, and pool what they measured."""
    view, stop = cases.view, callers_stop or StopFlag()
    total = strategy.iterations or MOST_ITERATIONS
    threads = max(1, min(threads, total // 16))
    searchers = []
    for _ in range(threads):
        searcher = strategy.build(view.rules, stop, in_match=bool(view.score), threads=threads)
        assert isinstance(searcher, Searcher)
        if strategy.settles:  # the threads' errors shrink when they are pooled
            trifle, least_worlds = _BEST_CARD if played is None else _LOSS_OF_A_PLAY
            searcher.settle(trifle * sqrt(threads), least_worlds // threads, played)
        searchers.append(searcher)
    deadline = perf_counter() + (strategy.seconds or inf)
    results: list[list[CaseResult]] = [[] for _ in searchers]

    def is_spent() -> bool:
        return stop.is_set() or perf_counter() >= deadline

    def measure(at: int) -> None:
        if at and is_spent():  # the first always runs, so there is an answer
            return
        effort = strategy._replace(iterations=(total + at) // threads)
        if strategy.seconds:
            effort = effort._replace(seconds=max(deadline - perf_counter(), 1e-9))
        results[at] = measure_view(searchers[at], cases, effort, seed, at, is_spent)

    interrupted = False
    try:
        run_threads([partial(measure, at) for at in range(threads)], stop)
    except KeyboardInterrupt:
        if not searchers[0].findings()[0]:
            raise
        interrupted = True
    for other in searchers[1:]:
        searchers[0].absorb(other)
    by_case = tuple(result for each in results for result in each)
    return Findings(*searchers[0].findings(), interrupted, by_case)


def measure_view(
    searcher: Searcher,
    cases: Cases,
    effort: Strategy,
    seed: int,
    stream: int,
    is_spent: Callable[[], bool],
) -> list[CaseResult]:
    """One searcher's share. Each case gets a short search, and counts as one sample."""
    worlds, left = cases.likeliest, effort.iterations or MOST_ITERATIONS
    brief(searcher, worlds, learns=effort.learns)
    if not cases.open_keys:
        searcher.limit(left, effort.seconds or 0)
        searcher.measure(worlds.view._state, seed, stream, needs_of(worlds.view))
        return []
    choices = searcher.begin_cases(worlds.view._state, needs_of(worlds.view))
    size = choices * max(1, min(left // (_FEWEST_CASES * choices), _MOST_WORLDS_A_CASE))
    results: list[CaseResult] = []
    for case in cases.draws(seed, stream):
        searcher.limit(min(size, left), 0)
        if case.worlds.what_ifs is not worlds.what_ifs:
            brief(searcher, worlds := case.worlds, learns=effort.learns)
        searcher.measure(case.view._state, seed, len(results) << 16 | stream, needs_of(case.view))
        results.append(CaseResult(case.facts, searcher.pool_case()))
        left -= size
        if left <= 0 or is_spent() or (effort.settles and searcher.are_cases_settled()):
            break
    searcher.end_cases()
    return results

"""The walk of an ending's lines, shared out among threads."""

from collections.abc import Sequence
from contextlib import suppress
from functools import reduce
from time import perf_counter
from typing import Any

from pisti_fast import Card
from solver._endings.expectimax import Expectimax
from solver._ismcts.belief_state import BeliefState
from solver._runtime.slices import SLICE_SECONDS, Slices, side_by_side
from solver._runtime.stop import StopFlag
from solver._worlds.layouts import Layouts

_MOST_PARTS = 12  # of one card's lines; the next seat has about so many replies


class Walk:
    """Several threads take each card's lines in parts, so that they end at about the same time."""

    def __init__(
        self,
        state: BeliefState,
        layouts: Layouts,
        cards: Sequence[Card],
        negligible: float,
        threads: int,
    ) -> None:
        self._state, self._layouts, self._negligible = state, layouts, negligible
        self._parts = min(2 * threads, _MOST_PARTS) if threads > 1 else 1
        self._waiting = [(card, part) for card in cards for part in range(self._parts)]
        self._threads = min(threads, len(self._waiting))
        self._share = self._threads / len(self._waiting)  # of a thread's work, in each part
        self._found: dict[tuple[Card, int], dict[str, Any]] = {}

    def slices(self, stop: StopFlag) -> Slices[None]:
        return side_by_side([self._take_parts() for _ in range(self._threads)], stop)

    def findings(self, card: Card) -> dict[str, Any]:
        return reduce(_added, (self._found[card, part] for part in range(self._parts)))

    def _take_parts(self) -> Slices[None]:
        slice_end = perf_counter() + SLICE_SECONDS
        expectimax, finished = Expectimax(self._state, self._layouts), 0
        with suppress(IndexError):  # another thread may take the last part
            while True:
                card, part = self._waiting.pop()
                expectimax.begin(card, self._negligible, part, self._parts)
                while (done := expectimax.advance(slice_end - perf_counter())) is not None:
                    yield min(1, (finished + done) * self._share)
                    slice_end = perf_counter() + SLICE_SECONDS
                self._found[card, part], finished = expectimax.findings(), finished + 1


def _added(first: Any, second: Any) -> Any:
    """Two parts' findings, figure by figure. An outcome may be missing from either."""
    if isinstance(first, dict):
        return first | second | {k: _added(v, second[k]) for k, v in first.items() if k in second}
    return [*map(_added, first, second)] if isinstance(first, Sequence) else first + second

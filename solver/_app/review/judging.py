"""Saved rounds, judged a slice at a time. Each is judged once, so all screens agree on it."""

from collections.abc import Callable, Hashable, Mapping
from time import perf_counter
from typing import Any, NamedTuple

from pisti_fast._base.language import Message
from pisti_fast._records.saved import SavedMatch
from solver._app.recent import Recent
from solver._reviews.judge import Judged, judged_slices
from solver._runtime.slices import SLICE_SECONDS, Slices
from solver._service.review_requests import ListedRound, judge_for, listed_match

MOST_ROUNDS = 200  # of one review


class Found(NamedTuple):
    rounds: list[tuple[ListedRound, Judged]]
    left_out: list[Message]
    progress: float | None  # None once all are judged


class Judging:
    def __init__(self, search: Mapping[str, Any]) -> None:
        self._judge = judge_for(dict(search))
        self._done = Recent[Hashable, Judged | Message](2 * MOST_ROUNDS)
        self._running = Recent[Hashable, Slices[Judged | Message]](4)

    def found(
        self,
        match: SavedMatch,
        *,
        everyone: bool,
        first: int,
        works: bool,
        keep: Callable[[int, Judged], None],
    ) -> Found:
        """What is judged so far, after a slice more if it `works`. Round `first` is done first.

        Each round goes to `keep` once, with its number.
        """
        listed = list(listed_match(match, {"mine": not everyone}))[-MOST_ROUNDS:]
        # A round is judged by what the earlier ones taught.
        keys = {each.number: (match.rounds[: each.number], everyone) for each in listed}
        until, share = perf_counter() + SLICE_SECONDS * works, 0.0
        for each in sorted(listed, key=lambda each: each.number != first):
            while self._done.get(keys[each.number]) is None and perf_counter() < until:
                share = self._step(keys[each.number], each)
                if isinstance(judged := self._done.get(keys[each.number]), Judged):
                    keep(each.number, judged)
        results = [(each, self._done.get(keys[each.number])) for each in listed]
        done = sum(result is not None for _each, result in results)
        left_out = [result for _each, result in results if isinstance(result, Message)]
        if len(listed) < len(match.rounds):
            left_out.append(
                Message("Only the last {count} rounds are reviewed.", count=MOST_ROUNDS)
            )
        rounds = [(each, result) for each, result in results if isinstance(result, Judged)]
        return Found(rounds, left_out, (done + share) / len(listed) if done < len(listed) else None)

    def _step(self, key: Hashable, listed: ListedRound) -> float:
        work = self._running.get(key) or self._slices(listed)
        self._running.drop(key)  # and so it stays, if the step raises
        try:
            share = next(work)
        except StopIteration as end:
            self._done.put(key, end.value)
            return 0
        self._running.put(key, work)
        return share

    def _slices(self, listed: ListedRound) -> Slices[Judged | Message]:
        if isinstance(transcript := listed.transcript(), Message):
            return transcript
        return (yield from judged_slices(transcript, self._judge))

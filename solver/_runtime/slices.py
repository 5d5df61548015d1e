"""Long work as a generator, so that its caller can show progress, and stop it, without a thread."""

import sys
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from functools import partial
from typing import TypeVar

from solver._runtime.stop import StopFlag
from solver._runtime.threads import run_threads

T = TypeVar("T")

# Yields the share done, from 0 to 1, about every SLICE_SECONDS; returns the result.
Slices = Generator[float, None, T]

# In a browser, the page that is drawn after each slice takes a phone as long as a short one.
SLICE_SECONDS = 0.125 if sys.platform == "emscripten" else 0.05


def run_to_end(slices: Slices[T], progress: Callable[[float], object] = lambda _done: None) -> T:
    """A Ctrl-C that falls between two slices is passed in, as the work may have an answer to it."""
    with closing(slices):
        try:
            try:
                while True:
                    progress(next(slices))
            except KeyboardInterrupt as interrupt:
                slices.throw(interrupt)
                raise
        except StopIteration as end:
            result: T = end.value
            return result


def as_part(slices: Slices[T], start: float, end: float) -> Slices[T]:
    """The same work, with its progress scaled to a part of some larger work."""
    with closing(slices):
        try:
            done = next(slices)
            while True:
                try:
                    yield start + done * (end - start)
                except KeyboardInterrupt as interrupt:
                    done = slices.throw(interrupt)
                else:
                    done = next(slices)
        except StopIteration as stopped:
            result: T = stopped.value
            return result


def side_by_side(works: Sequence[Slices[None]], stop: StopFlag) -> Slices[None]:
    """A slice of each at a time, each on its own thread. One alone needs no thread."""
    done: dict[int, float | None] = dict.fromkeys(range(len(works)), 0.0)

    def advance(at: int) -> None:
        done[at] = next(works[at], None)

    while unfinished := [at for at, share in done.items() if share is not None]:
        if len(unfinished) == 1:
            advance(unfinished[0])
        else:
            run_threads([partial(advance, at) for at in unfinished], stop)
        yield sum(1 if share is None else share for share in done.values()) / len(works)

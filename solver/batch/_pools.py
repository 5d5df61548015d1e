"""Run calls side by side and give their results in order, however many calls there are."""

import queue
import threading
from collections.abc import Callable, Generator, Iterable
from concurrent import futures
from contextlib import suppress
from functools import partial
from typing import Protocol, TypeVar

from solver._stop import StopFlag

Result = TypeVar("Result")

_POLL_SECONDS = 0.1  # on Windows an endless wait cannot be interrupted


class Pool(Protocol):
    depth: int  # how many calls may be unfinished or unread at once
    call_seconds: float  # a call of this length makes the cost of sending it negligible
    stop: StopFlag | None  # raised when the pool closes, if the calls run in this process

    def submit(self, call: Callable[[], Result]) -> Callable[[], Result]:
        """Start `call`. The function that comes back waits for its result."""

    def close(self) -> None: ...


class Threads:
    """A pool of threads in this process."""

    call_seconds = 0.01

    def __init__(self, count: int) -> None:
        self.depth = 8 * count
        self._stop = StopFlag()
        self.stop: StopFlag | None = self._stop
        self._executor = futures.ThreadPoolExecutor(count)

    def submit(self, call: Callable[[], Result]) -> Callable[[], Result]:
        return partial(_result, self._executor.submit(call))

    def close(self) -> None:
        self._stop.set()
        self._executor.shutdown(cancel_futures=True)


def in_order(pool: Pool, calls: Iterable[Callable[[], Result]]) -> Generator[Result, None, None]:
    """Each call's result, as soon as it and those before it are ready.

    `calls` is read on a thread of its own, so waiting for input never holds a result back.
    """
    pending: queue.SimpleQueue[Callable[[], Result] | BaseException | None]
    pending = queue.SimpleQueue()
    room = threading.Semaphore(pool.depth)
    closed = threading.Event()

    def feed() -> None:
        try:
            for call in calls:
                room.acquire()
                if closed.is_set():
                    return
                pending.put(pool.submit(call))
            pending.put(None)
        except BaseException as error:
            pending.put(error)

    threading.Thread(target=feed, daemon=True).start()
    try:
        while (wait := _next(pending)) is not None:
            if isinstance(wait, BaseException):
                raise wait
            yield wait()
            room.release()
    finally:
        closed.set()
        room.release()


def _next(pending: queue.SimpleQueue[Result]) -> Result:
    while True:
        with suppress(queue.Empty):
            return pending.get(timeout=_POLL_SECONDS)


def _result(future: futures.Future[Result]) -> Result:
    while not future.done():
        futures.wait([future], _POLL_SECONDS)
    return future.result()

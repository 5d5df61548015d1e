"""Run calls side by side and give their results in order, however many calls there are."""

import queue
import threading
from collections.abc import Callable, Generator, Iterable
from concurrent import futures
from contextvars import copy_context
from functools import partial
from typing import Protocol, TypeVar

from solver._runtime.stop import StopFlag
from solver._runtime.threads import take

Result = TypeVar("Result")
Call = Callable[[StopFlag], Result]  # the flag is raised when the result is no longer wanted


class Pool(Protocol):
    depth: int  # how many calls may be unfinished or unread at once
    call_seconds: float  # how long a call should take, for the cost of sending it to be negligible
    is_remote: bool

    def submit(self, call: Call[Result]) -> Callable[[], Result]:
        """Start `call`. The function that comes back waits for its result."""

    def close(self) -> None: ...


class Threads:
    """A pool of threads in this process."""

    call_seconds = 0.01
    is_remote = False

    def __init__(self, count: int) -> None:
        self.depth = 8 * count
        self.stop = StopFlag()
        self._executor = futures.ThreadPoolExecutor(count)

    def submit(self, call: Call[Result]) -> Callable[[], Result]:
        return partial(_result, self._executor.submit(copy_context().run, call, self.stop))

    def close(self) -> None:
        self.stop.set()
        self._executor.shutdown(cancel_futures=True)


def in_order(pool: Pool, calls: Iterable[Call[Result]]) -> Generator[Result, None, None]:
    """Each call's result, as soon as it and those before it are ready.

    `calls` is read on a thread of its own, so waiting for input never holds a result back.
    """
    pending: queue.Queue[Callable[[], Result] | BaseException | None] = queue.Queue()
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

    threading.Thread(target=copy_context().run, args=(feed,), daemon=True).start()
    try:
        while (wait := take(pending)) is not None:
            if isinstance(wait, BaseException):
                raise wait
            yield wait()
            room.release()
    finally:
        closed.set()
        room.release()


def _result(future: futures.Future[Result]) -> Result:
    done: queue.Queue[futures.Future[Result]] = queue.Queue()
    future.add_done_callback(done.put)
    return take(done).result()

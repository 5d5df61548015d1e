"""Run compiled searches on threads, so that the calling thread can still hear Ctrl-C."""

import os
import queue
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from contextvars import copy_context
from threading import Thread, current_thread, main_thread
from typing import TypeVar

from pisti_fast._base.arguments import read_int
from solver._runtime.stop import StopFlag

Item = TypeVar("Item")

MAX_THREADS = 256
POLL_SECONDS = 0.05  # on Windows an endless wait cannot be interrupted


def usable_cores() -> int:
    """The number of cores that this process may run on."""
    if hasattr(os, "sched_getaffinity"):
        return min(len(os.sched_getaffinity(0)), MAX_THREADS)
    return min(os.cpu_count() or 1, MAX_THREADS)


def read_threads(threads: object) -> int:
    return usable_cores() if threads is None else read_int("threads", threads, 1, MAX_THREADS)


def take(box: "queue.Queue[Item]", meanwhile: Callable[[], object] = lambda: None) -> Item:
    """The one way to wait. `meanwhile` is called now and then, and may give up by raising."""
    while True:
        with suppress(queue.Empty):
            return box.get(timeout=POLL_SECONDS)
        meanwhile()


def _in_background(job: Callable[[], object], ended: "queue.Queue[BaseException | None]") -> Thread:
    """Start a job that tells `ended` what it raised, or None.

    It has the caller's context, and so its language. It never holds up Python's exit.
    """

    def run() -> None:
        try:
            job()
            ended.put(None)
        except BaseException as error:
            ended.put(error)

    thread = Thread(target=copy_context().run, args=(run,), daemon=True)
    thread.start()
    return thread


def run_watched(job: Callable[[], Item], meanwhile: Callable[[], object]) -> Item:
    """Wait for a job on another thread, which is abandoned if `meanwhile` raises."""
    results: list[Item] = []
    ended: queue.Queue[BaseException | None] = queue.Queue()
    _in_background(lambda: results.append(job()), ended)
    if error := take(ended, meanwhile):
        raise error
    return results[0]


def run_threads(jobs: Sequence[Callable[[], object]], stop: StopFlag) -> None:
    """Run each job on its own thread and wait for all.

    On Ctrl-C, or when a job raises, `stop` is set; the exception is raised once all have ended.
    """
    # Ctrl-C reaches only the main thread, and a browser has neither it nor other threads.
    if sys.platform == "emscripten" or (len(jobs) == 1 and current_thread() is not main_thread()):
        for job in jobs:
            job()
        return
    ended: queue.Queue[BaseException | None] = queue.Queue()
    threads: list[Thread] = []
    try:
        threads.extend(_in_background(job, ended) for job in jobs)
        for _ in jobs:
            if (error := take(ended)) is not None:
                raise error
    except BaseException:
        stop.set()
        for thread in threads:
            thread.join()
        raise

"""Run compiled searches on threads, so that the calling thread can still hear Ctrl-C."""

import os
import threading
from collections.abc import Callable, Sequence

from solver._stop import StopFlag

MAX_THREADS = 256
_POLL_SECONDS = 0.1  # on Windows an endless wait cannot be interrupted


def usable_cores() -> int:
    """The number of cores that this process may run on."""
    if hasattr(os, "sched_getaffinity"):
        return min(len(os.sched_getaffinity(0)), MAX_THREADS)
    return min(os.cpu_count() or 1, MAX_THREADS)


def run_threads(jobs: Sequence[Callable[[], object]], stop: StopFlag) -> None:
    """Run each job on its own thread and wait for all.

    On Ctrl-C, or when a job raises, `stop` is set; the exception is raised once all have ended.
    """
    errors: list[BaseException] = []

    def guarded(job: Callable[[], object], ended: threading.Event) -> None:
        try:
            job()
        except BaseException as error:
            errors.append(error)
            stop.set()
        finally:
            ended.set()

    started: list[threading.Event] = []
    try:
        for job in jobs:
            ended = threading.Event()
            threading.Thread(target=guarded, args=(job, ended), daemon=True).start()
            started.append(ended)
        for ended in started:
            while not ended.wait(_POLL_SECONDS):
                pass
    except BaseException:
        stop.set()
        for ended in started:
            ended.wait()
        raise
    if errors:
        raise errors[0]

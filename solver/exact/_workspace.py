"""Each thread's own search memory, kept from one solve to the next."""

import threading
from types import NoneType

from pisti_fast import PistiError
from pisti_fast._errors import check_type
from pisti_fast._values import read_int
from solver._stop import StopFlag
from solver.exact._search import Search

DEFAULT_MEMORY = 64  # MB
MOST_MEMORY = 1 << 20


class StoppedError(PistiError):
    """The caller's stop flag was raised before there was an answer."""


class _Workspace(threading.local):
    memory: object = None
    stop: StopFlag | None = None
    search: Search


_workspace = _Workspace()


def thread_search(memory: int = DEFAULT_MEMORY, stop: StopFlag | None = None) -> Search:
    """This thread's search, with a table of at most `memory` MB."""
    kept = _workspace
    if memory is not kept.memory or stop is not kept.stop or memory is None:
        check_type("stop", stop, StopFlag, NoneType)
        megabytes = read_int("memory", memory, 1, MOST_MEMORY)
        kept.search = Search(stop or StopFlag(), megabytes << 20)
        kept.memory, kept.stop = memory, stop
    return kept.search


def check_not_stopped(stop: StopFlag | None) -> None:
    if stop is not None and stop.is_set():
        raise StoppedError("the search was stopped")

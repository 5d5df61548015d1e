"""Each thread's own search memory, reused from one solve to the next."""

import threading
from types import NoneType

from pisti_fast import PistiError, PositionError, Rules
from pisti_fast._base.arguments import read_int
from pisti_fast._base.errors import check_type
from pisti_fast._base.language import Message
from solver._exact.search import Search
from solver._runtime.stop import StopFlag

DEFAULT_MEMORY = 64  # MB; the table takes under one, so any bound is met
MOST_MEMORY = 1 << 20


class StoppedError(PistiError):
    """The caller's stop flag was raised before there was an answer."""


class _Workspace(threading.local):
    stop: StopFlag | None = None
    search: Search | None = None


_workspace = _Workspace()


def thread_search(stop: StopFlag | None, memory: int = DEFAULT_MEMORY) -> Search:
    read_int("memory", memory, 1, MOST_MEMORY)
    if _workspace.search is None or stop is not _workspace.stop:
        check_type("stop", stop, StopFlag, NoneType)
        _workspace.search, _workspace.stop = Search(stop or StopFlag()), stop
    return _workspace.search


def check_not_stopped(stop: StopFlag | None) -> None:
    if stop is not None and stop.is_set():
        raise StoppedError("the search was stopped")


def check_solvable(rules: Rules) -> None:
    if rules.sides > 2:
        message = Message(
            "With more than two sides there is no single open-card value, as a player can choose "
            "whom to help. Use analyse."
        )
        raise PositionError(message, "too_many_sides", "players" if rules.players == 3 else "teams")

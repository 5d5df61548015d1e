"""A pool of Dask workers. The scheduler and every worker need this version of the package."""

import logging
import pickle
from collections.abc import Callable
from concurrent.futures import CancelledError
from functools import partial
from typing import Any

from pisti_fast import InputError, PistiError
from pisti_fast._base.errors import quoted
from pisti_fast._base.language import Message
from solver._runtime.pools import Call, Result
from solver._runtime.shortages import shortage
from solver._runtime.stop import StopFlag
from solver._runtime.threads import run_watched
from solver._runtime.version import VERSION

_CONNECT_SECONDS = 5


class ClusterError(PistiError):
    """The cluster could not be reached, or could not do the work."""


class Cluster:
    """Dask itself runs a call again when its worker dies, or is lost with the result."""

    call_seconds = 0.25
    is_remote = True

    def __init__(self, address: str) -> None:
        self._address = quoted(address)
        self._client = _connect(address)
        self.threads: int = sum(self._client.nthreads().values())
        self.depth = max(32, 4 * self.threads)  # with room for workers that join later

    def submit(self, call: Call[Result]) -> Callable[[], Result]:
        work = pickle.dumps(call)  # so that only a worker unpacks it, and after its checks
        try:
            # Dask looks inside lists and tuples for its own keys, but not inside a function.
            # Without pure=False, equal calls would share one result.
            future = self._client.submit(partial(_run_here, VERSION, work), pure=False)
        except Exception as error:  # a plain Exception is what a closed client raises
            raise self._lost() from error
        return partial(self._result, future)

    def close(self) -> None:
        self._client.close()

    def _result(self, future: Any) -> Any:
        from distributed import KilledWorker

        try:
            return future.result()  # its timeout would cover the download too, so none is set
        except (CancelledError, OSError) as error:
            raise self._lost() from error
        except KilledWorker as error:
            message = Message("Several workers died on the same piece of work. See their logs.")
            raise ClusterError(message) from error
        except (ImportError, AttributeError, RuntimeError) as error:  # raised by unpickling
            if shortage(error):
                raise
            message = Message(
                "The cluster could not run the work: {reason}. "
                "Install pisti-fast {version} for its scheduler and every worker.",
                reason=quoted(error),
                version=VERSION,
            )
            raise ClusterError(message) from error

    def _lost(self) -> ClusterError:
        message = Message("The scheduler at {address} was lost.", address=self._address)
        return ClusterError(message)


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        message = Message('--scheduler needs Dask. Install it: pip install "dask[distributed]"')
        raise ClusterError(message) from None
    for logger in ("distributed", "distributed.client"):  # they would log tracebacks
        logging.getLogger(logger).setLevel(logging.CRITICAL)
    connect: Callable[..., Any] = Client
    try:
        return connect(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (ValueError, TypeError):
        message = Message(
            "{address} is not a scheduler's address, such as tcp://127.0.0.1:8786.",
            address=quoted(address),
        )
        raise InputError(message, "bad_value", "scheduler") from None
    except (OSError, RuntimeError) as error:
        if shortage(error):
            raise
        message = Message(
            "No scheduler answers at {address}. Start one with: dask scheduler",
            address=quoted(address),
        )
        raise ClusterError(message) from error


def _run_here(version: str, work: bytes) -> Any:
    if version != VERSION:
        message = Message(
            "A worker has pisti-fast {theirs}, not {ours}, and might answer otherwise.",
            theirs=VERSION,
            ours=version,
        )
        raise ClusterError(message)
    try:
        call = pickle.loads(work)
    except ModuleNotFoundError as error:
        message = Message(
            "A worker cannot import the module {name}. Install it for every worker.",
            name=quoted(error.name),
        )
        raise ClusterError(message) from None
    return _until_cancelled(call)


def _until_cancelled(call: Call[Result]) -> Result:
    """Dask marks the tasks of a client that has gone as cancelled, but lets them run on."""
    from distributed import Reschedule, get_worker

    worker = get_worker()
    task = worker.state.tasks[worker.get_current_task()]
    stop = StopFlag()

    def stop_if_cancelled() -> None:
        if task.state == "cancelled":
            stop.set()

    try:
        return run_watched(partial(call, stop), stop_if_cancelled)
    finally:
        if stop.is_set():
            raise Reschedule  # work cut short is no result, should the task be wanted after all

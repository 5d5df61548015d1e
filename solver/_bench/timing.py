"""Time workloads in turns, so that a slow spell of the machine falls on all alike."""

import os
import statistics
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from time import perf_counter, process_time
from typing import Any

from pisti_fast import PistiError
from pisti_fast._base.language import Message
from solver._bench import machine
from solver._bench.workloads import WORKLOADS, WorkUnit, expert_signature, signature
from solver._runtime.stop import StopFlag
from solver._runtime.threads import run_threads, usable_cores
from solver._runtime.version import VERSION

FORMAT = 1
SAMPLES = 7
LEAST_CPU_SHARE = 0.9
MOST_SPREAD = 0.1
PORTABLE_ROLLOUTS = "portable_policy_rollouts_per_s"
RATES = (*WORKLOADS, PORTABLE_ROLLOUTS)
SCALED = ("ismcts_iterations_per_s", "expert_iterations_per_s", "solves_48_per_s")

Timer = Callable[[float], float]  # from seconds to a rate


def rate(units: Sequence[WorkUnit], seconds: float) -> float:
    """The work done a second by the wall clock, with each unit repeated on a thread of its own."""
    stop, done = StopFlag(), [0] * len(units)
    started = perf_counter()

    def repeat(thread: int) -> None:
        while not done[thread] or (perf_counter() - started < seconds and not stop.is_set()):
            done[thread] += units[thread]()

    run_threads([partial(repeat, thread) for thread in range(len(units))], stop)
    return sum(done) / (perf_counter() - started)


def _timer(name: str, threads: int) -> Timer:
    units = [WORKLOADS[name]() for _ in range(threads)]
    rate(units, 0)  # to warm up
    return partial(rate, units)


def serve_rollouts() -> None:
    """Answer each line of seconds with a rate. The code path is fixed when a process starts."""
    timer = _timer("policy_rollouts_per_s", 1)
    for line in sys.stdin:
        print(timer(float(line)), flush=True)


@contextmanager
def _portable_rollouts() -> Iterator[Timer]:
    package_root = os.path.dirname(os.path.dirname(os.path.dirname(__file__)))
    program = f"import sys; sys.path.append({package_root!r}); import {__name__} as timing; "
    with subprocess.Popen(
        [sys.executable, "-P", "-c", program + "timing.serve_rollouts()"],
        env=os.environ | {"PISTI_CPU": "portable"},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        start_new_session=True,  # Ctrl-C is for this process to handle
    ) as child:

        def timer(seconds: float) -> float:
            assert child.stdin is not None
            assert child.stdout is not None
            print(seconds, file=child.stdin, flush=True)
            if not (answer := child.stdout.readline()):
                raise PistiError(Message("The portable build could not be run."))
            return float(answer)

        try:
            yield timer
        finally:
            child.kill()


def steadiness(samples: Sequence[Sequence[float]], cpu_share: float) -> dict[str, Any]:
    """Whether the machine was quiet. A passing load spreads the samples; a steady one takes CPU.

    A rate's slowest and fastest sample are left out here, as they hardly move its median.
    """
    middle = [sorted(rates)[1:-1] for rates in samples]
    spread = statistics.median(
        (rates[-1] - rates[0]) / statistics.median(rates) for rates in middle
    )
    return {
        "trusted": spread <= MOST_SPREAD and cpu_share >= LEAST_CPU_SHARE,
        "typical_spread": round(spread, 3),
        "cpu_share": round(min(1.0, cpu_share), 3),
    }


def measure(seconds: float, threads: int, advance: Callable[[int, int], object]) -> dict[str, Any]:
    """Every figure of `pisti bench`, from about `seconds` of timing. advance(done, total)."""
    with ExitStack() as cleanup:
        timers = {}
        for name in WORKLOADS:
            for count in {1, threads} if name in SCALED else {1}:
                timers[name, count] = _timer(name, count)
        timers[PORTABLE_ROLLOUTS, 1] = cleanup.enter_context(_portable_rollouts())
        samples: dict[tuple[str, int], list[float]] = {key: [] for key in timers}
        turns = SAMPLES * list(timers)
        worked = waited = 0.0  # by the samples of this process that have one thread
        for done, key in enumerate(turns, 1):
            started = process_time(), perf_counter()
            samples[key].append(timers[key](seconds / len(turns)))
            if key[1] == 1 and key[0] in WORKLOADS:
                worked += process_time() - started[0]
                waited += perf_counter() - started[1]
            advance(done, len(turns))

    def speed_up(name: str) -> float:
        pairs = zip(samples[name, threads], samples[name, 1], strict=True)
        return round(statistics.median(many / one for many, one in pairs), 2)

    return {
        **{name: round(statistics.median(samples[name, 1])) for name in RATES},
        "signature": signature(),
        "expert_signature": expert_signature(),
        "spread": {
            name: [round(min(samples[name, 1])), round(max(samples[name, 1]))] for name in RATES
        },
        **steadiness([samples[name, 1] for name in RATES], worked / waited),
        "samples": SAMPLES,
        "threads": threads,
        "scaling": {name: speed_up(name) for name in SCALED},
        "peak_memory_mb": machine.peak_memory_mb(),
        "cpu": machine.cpu_name(),
        "cores": usable_cores(),
        "code_path": machine.code_path(),
        "version": VERSION,
        "format": FORMAT,
    }

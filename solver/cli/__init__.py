"""The program `pisti`. It reads flags and draws answers, and decides nothing."""

import gc
import os
import sys
from typing import NoReturn

from solver._runtime.interrupts import INTERRUPTED, end_interrupted, listen

__all__ = ["main"]

_OBJECTS_AT_START = 50_000  # imports make about so many, and none of them is garbage


def main() -> NoReturn:
    gc.set_threshold(_OBJECTS_AT_START)
    from solver.cli.program import run

    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # started with the stream closed
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
    try:
        listen(raising=True)
        status = run(sys.argv[1:])
        listen(raising=False)
    except KeyboardInterrupt:  # before the command began, or while a failure was being told
        status = INTERRUPTED
    if status == INTERRUPTED:
        end_interrupted()
    gc.freeze()  # or Python would look through every object once more
    sys.exit(status)

"""How Ctrl-C ends the program. This is imported before all else, so it imports little."""

import os
import signal
import sys

INTERRUPTED = 130


def end_interrupted(*_signal: object) -> None:
    """End at once, whatever threads and libraries would like to tidy up.

    A shell leaves its loop only if the command died of SIGINT. Windows has just the status.
    """
    if sys.platform != "win32":
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        signal.raise_signal(signal.SIGINT)
    os._exit(INTERRUPTED)


def listen(*, raising: bool) -> None:
    """Have Ctrl-C raise KeyboardInterrupt, or else end the process. If ignored, it stays so."""
    if signal.getsignal(signal.SIGINT) in (signal.default_int_handler, end_interrupted):
        signal.signal(signal.SIGINT, signal.default_int_handler if raising else end_interrupted)


def _is_the_program() -> bool:
    """Whether Python was started as `pisti` or `python -m solver`. A library leaves signals be."""
    if sys.argv[:1] == ["-m"]:  # as it is until the module is found
        return sys.orig_argv[-len(sys.argv) :][:1] in (["solver"], ["-msolver"])
    return bool(sys.argv) and os.path.basename(sys.argv[0]) in ("pisti", "pisti.exe")


# Imports take most of a short command's time, and come before any `try` of ours.
if _is_the_program():
    listen(raising=False)

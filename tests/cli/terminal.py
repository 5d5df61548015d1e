"""`pisti` on a real pseudo-terminal of 80 columns."""

import os
import re
import signal

import pytest

from tests.cli.running import PROGRAM, ROOT

pexpect = pytest.importorskip("pexpect", reason="needs pexpect")
if not hasattr(pexpect, "spawn"):
    pytest.skip("needs a pseudo-terminal", allow_module_level=True)

_PROMPT_OPENS = "\x1b[?2004h"  # prompt_toolkit turns bracketed paste on for each prompt
_ESCAPE = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]|\r")
_UNSET = ("COLUMNS", "NO_COLOR", "FORCE_COLOR", "TTY_COMPATIBLE")


class Terminal:
    """After each step, `screen` is what was printed and `label` the prompt; None once it ended."""

    def __init__(self, *args, **env):
        ours = {"TERM": "xterm", "LANGUAGE": "en", "PYTHONUTF8": "1", "PYTHONPATH": str(ROOT)}
        theirs = {name: value for name, value in os.environ.items() if name not in _UNSET}
        self._process = pexpect.spawn(
            PROGRAM[0],
            [*PROGRAM[1:], *map(str, args)],
            env=theirs | ours | env,
            dimensions=(24, 80),
            encoding="utf-8",
            timeout=60,
        )
        self._process.delaybeforesend = None
        self.raw = ""
        self._wait()

    def __enter__(self):
        return self

    def __exit__(self, *_error):
        self._process.close(force=True)

    def type(self, line):
        return self.press(line + "\r")

    def press(self, keys):
        self._process.send(keys)
        self._wait()
        return self.screen

    def kill(self):
        self._process.kill(signal.SIGKILL)
        self._process.wait()

    @property
    def status(self):
        """As `subprocess` gives it: negative for a signal."""
        self._process.wait()
        return -(self._process.signalstatus or 0) or self._process.exitstatus

    def _wait(self):
        has_ended = self._process.expect_exact([_PROMPT_OPENS, pexpect.EOF])
        self.raw += self._process.before
        self.screen = _ESCAPE.sub("", self._process.before)
        self.label = None
        if not has_ended:
            self._process.expect_exact(">")
            self.label = _ESCAPE.sub("", self._process.before)

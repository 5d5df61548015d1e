"""Reading the user's lines: with editing and history on a terminal, plainly from a pipe."""

import sys
from collections import deque
from collections.abc import Iterator
from io import BufferedIOBase
from typing import TYPE_CHECKING, cast

from pisti_fast import InputError
from pisti_fast._base.errors import printable
from pisti_fast._base.language import Message
from pisti_fast._reading.files import MOST_FILE_BYTES, MOST_LINE_BYTES, decode

if TYPE_CHECKING:
    from prompt_toolkit import PromptSession


class Prompt:
    def __init__(self) -> None:
        self.interactive = sys.stdin.isatty() and sys.stdout.isatty()
        self._editor = _editor() if self.interactive else None
        self._pasted: deque[str] = deque()
        self._piped = _lines(cast(BufferedIOBase, sys.stdin.buffer))

    def read(self, label: str) -> str:
        """The next line, stripped. Raises EOFError when there is none."""
        label = f"{label}> "
        if self._editor and not self._pasted:
            sys.stdout.flush()
            encoding = sys.stdout.encoding
            label = label.encode(encoding, sys.stdout.errors or "replace").decode(encoding)
            self._pasted += self._editor.prompt([("bold", label)]).splitlines() or [""]
            return self._pasted.popleft().strip()
        print(label, end="", flush=True)
        line = self._pasted.popleft() if self._pasted else next(self._piped, None)
        print(printable((line or "").strip()))  # nobody typed it here, so the screen lacks it
        if line is None:
            raise EOFError
        return line.strip()


def _editor() -> "PromptSession[str]":
    from prompt_toolkit import PromptSession
    from prompt_toolkit.output import create_output
    from prompt_toolkit.output.vt100 import Vt100_Output

    output = create_output()
    if isinstance(output, Vt100_Output):
        output.enable_cpr = False  # only menus need it, and a terminal without it gets a warning
    return PromptSession(output=output, enable_suspend=True)


def _lines(stream: BufferedIOBase) -> Iterator[str]:
    """Each line as soon as it has come. Blank lines are kept, as they answer with the default."""
    while data := stream.read1(MOST_FILE_BYTES):  # all that has come, as UTF-16 cannot be cut
        if not data.endswith(b"\n"):
            data += stream.readline(MOST_LINE_BYTES)
        for line in decode(data).splitlines():
            if len(line.encode(errors="replace")) >= MOST_LINE_BYTES:
                message = Message("A line is longer than {limit} bytes.", limit=MOST_LINE_BYTES)
                raise InputError(message, "too_large")
            if not line.lstrip().startswith("#"):
                yield line

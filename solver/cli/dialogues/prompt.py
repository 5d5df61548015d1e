"""Reading the user's lines: with editing and history on a terminal, plainly from a pipe."""

import sys
from collections import deque
from itertools import chain
from typing import TYPE_CHECKING

from pisti_fast._base.errors import printable
from pisti_fast._reading.files import decode
from solver._dialogues.dialogue import check_length
from solver._dialogues.events import Question
from solver._service.batch.lines import all_lines

if TYPE_CHECKING:
    from prompt_toolkit import PromptSession


class Prompt:
    def __init__(self, is_json: bool) -> None:
        self.is_json = is_json
        self.interactive = sys.stdin.isatty() and sys.stdout.isatty() and not is_json
        self._editor = _editor() if self.interactive else None
        self._pasted: deque[str] = deque()
        self._piped = chain.from_iterable(all_lines(sys.stdin.buffer))

    def read(self, question: Question) -> str:
        """The line that answers it. Raises EOFError when there is none."""
        if self.is_json:  # a program is owed a reply to every line, however bad
            if (data := next(self._piped, None)) is None:
                raise EOFError
            return data.decode("utf-8-sig", "replace")
        if question.is_pause and not self.interactive:
            return ""
        label = f"{question.text}> "
        if self._editor and not self._pasted:
            sys.stdout.flush()
            encoding = sys.stdout.encoding
            label = label.encode(encoding, sys.stdout.errors or "replace").decode(encoding)
            self._pasted += self._editor.prompt([("bold", label)]).splitlines() or [""]
            return self._pasted.popleft().strip()
        print(label, end="", flush=True)
        line = self._pasted.popleft() if self._pasted else self._next_piped()
        print(printable((line or "").strip()))  # nobody typed it here, so the screen lacks it
        if line is None:
            raise EOFError
        return line.strip()

    def _next_piped(self) -> str | None:
        """Comments are passed over. A blank line is not, as it answers with the default."""
        lines = (check_length(decode(data)) for data in self._piped)
        return next((line for line in lines if not line.lstrip().startswith("#")), None)


def _editor() -> "PromptSession[str]":
    from prompt_toolkit import PromptSession
    from prompt_toolkit.output import create_output
    from prompt_toolkit.output.vt100 import Vt100_Output

    output = create_output()
    if isinstance(output, Vt100_Output):
        output.enable_cpr = False  # only menus need it, and a terminal without it gets a warning
    return PromptSession(output=output, enable_suspend=True)

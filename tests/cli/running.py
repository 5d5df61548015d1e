"""Run `pisti` as a user would: quickly in this process, or as a process of its own."""

import io
import json
import os
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import Any, NamedTuple
from unittest import mock

from pisti_fast._base.language import set_language
from solver.cli.program import run

ROOT = Path(__file__).parents[2]
PROGRAM = (sys.executable, "-m", "solver")
PLAIN_TERMINAL = {
    "COLUMNS": "80",
    "LANGUAGE": "en",
    "PYTHONIOENCODING": "utf-8",
    "PYTHONPATH": str(ROOT),
    "TTY_COMPATIBLE": "0",  # Rich then draws no colour, whatever FORCE_COLOR says
}


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self) -> Any:
        assert self.status == 0, self.err
        return json.loads(self.out)

    @property
    def lines(self) -> list[Any]:
        return [json.loads(line) for line in self.out.splitlines()]


def pisti(*args: object, stdin: str | bytes = b"", encoding: str = "utf-8", **env: str) -> Ran:
    given = stdin.encode() if isinstance(stdin, str) else stdin
    buffers = {"stdin": io.BytesIO(given), "stdout": io.BytesIO(), "stderr": io.BytesIO()}
    with ExitStack() as stack:
        stack.enter_context(mock.patch.dict(os.environ, PLAIN_TERMINAL | env))
        stack.callback(set_language, "en")
        for name, buffer in buffers.items():
            stream = io.TextIOWrapper(buffer, encoding, newline="\n", write_through=True)
            stack.enter_context(mock.patch.object(sys, name, stream))
        status = run([str(arg) for arg in args])
        out, err = (buffers[name].getvalue().decode(encoding) for name in ("stdout", "stderr"))
    return Ran(status, out, err)


def start(*args: object, **settings: Any) -> subprocess.Popen[bytes]:
    """A process whose three streams are pipes, unless `settings` says otherwise."""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    env = os.environ | PLAIN_TERMINAL | settings.pop("env", {})
    return subprocess.Popen([*PROGRAM, *map(str, args)], env=env, **pipes | settings)


def json_lines(objects: Any) -> str:
    return "".join(json.dumps(value) + "\n" for value in objects)


def timeless(answer: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in answer.items() if key != "seconds"}

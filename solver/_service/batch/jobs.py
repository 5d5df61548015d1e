"""Answering a chunk of a batch's lines. This part runs on a worker thread, or another machine."""

import json
import struct
import time
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pisti_fast import InputError, Rules
from pisti_fast._base.arguments import plain_key, read_int
from pisti_fast._base.language import Message, json_language, translated
from pisti_fast._base.pasted import INVISIBLE
from pisti_fast._game.line import is_line, read_line
from pisti_fast._game.rules import RULE_KEYS
from pisti_fast._reading.files import (
    MOST_LINE_BYTES,
    as_written,
    decode,
    parse_object,
    without_comment,
)
from pisti_fast._reading.forms import not_used
from solver._exact.workspace import check_not_stopped, thread_search
from solver._runtime.stop import StopFlag
from solver._runtime.threads import MAX_THREADS
from solver._service.batch.compiled_solve import solve_lines
from solver._service.batch.lines import Line
from solver._service.requests import (
    SOLVE,
    SOLVE_KEYS,
    Operation,
    Request,
    checked_keys,
    overridden,
    wants_value_only,
)

_NOT_OF_A_POSITION = frozenset((*RULE_KEYS, *SOLVE_KEYS))


class Answers(NamedTuple):
    text: bytes  # a line of JSON for each line asked
    checksums: bytes  # of the lines asked
    lines: int
    refusals: int
    last_line_number: int
    seconds: float


@dataclass(frozen=True)
class Job:
    """All that decides a batch's answers, but for its lines."""

    operation: Operation
    defaults: Request
    echo: bool = False
    is_journalled: bool = True  # or no checksums are made
    language: str = field(default_factory=json_language)  # it travels to other machines

    def answer(self, lines: Sequence[Line], stop: StopFlag | None = None) -> Answers:
        started = time.perf_counter()
        texts, refusals = self._compiled_answers(lines, stop), 0
        for at in [at for at, text in enumerate(texts) if not text]:
            name, answer = self._answer_line(*lines[at], stop)
            refusals += "error" in answer
            opening = "{" if name is None else f'{{"id": {name}, '
            texts[at] = f"{opening}{json.dumps(translated(answer, self.language))[1:]}\n".encode()
        asked = checksums(lines) if self.is_journalled else b""
        seconds = time.perf_counter() - started
        return Answers(b"".join(texts), asked, len(lines), refusals, lines[-1][0], seconds)

    def _compiled_answers(self, lines: Sequence[Line], stop: StopFlag | None) -> list[bytes]:
        """The answers that compiled code can give by itself, and empty ones for the rest."""
        may_be_compiled = (
            self.operation == SOLVE and not self.echo and self.defaults.keys() <= _NOT_OF_A_POSITION
        )
        if not may_be_compiled or (rules := Rules.from_position(self.defaults)).sides > 2:
            return [b""] * len(lines)
        texts = solve_lines(
            thread_search(stop), rules._state, lines, wants_value_only(self.defaults)
        )
        check_not_stopped(stop)
        return texts

    def _answer_line(
        self, number: int, line: bytes, stop: StopFlag | None
    ) -> tuple[str | None, dict[str, Any]]:
        """The id as JSON text, which a float would round, and the rest of the answer."""
        name = None
        echoed: dict[str, Any] = {}
        try:
            text = _text(line)
            if not text.startswith("{") and is_line(text):
                text = json.dumps(read_line(text))
            written = parse_object(text)
            id_key = next((key for key in written if plain_key(key) == "id"), None)
            name = id_key and as_written(text, id_key)
            if self.echo:
                echoed = {"position": {k: v for k, v in written.items() if k != id_key}}
            return name, self._answer_keys(written, stop) | echoed
        except InputError as error:
            refusal = {"error": str(error), "code": error.code, "field": error.field}
            return name or "null", {"line_number": number} | refusal | echoed

    def _answer_keys(self, written: Request, stop: StopFlag | None) -> dict[str, Any]:
        keys = checked_keys(written, (*self.operation.keys, "threads"))
        threads = read_int("threads", keys.pop("threads", 1), 1, MAX_THREADS)
        answer = self.operation.answer(overridden(self.defaults, keys), stop)
        if threads > 1:
            unused = not_used("threads", Message("a line of a batch gets one thread."))
            answer["assumed"] = [*answer.get("assumed", ()), unused]
        return answer


def checksums(lines: Iterable[Line]) -> bytes:
    """Eight hex digits and a newline for each line, from its text and its number."""
    return hex_lines([zlib.crc32(text, number) for number, text in lines])


def hex_lines(numbers: Sequence[int]) -> bytes:
    """Eight hex digits a line. A loop would hold the GIL while other threads wait to solve."""
    return struct.pack(f">{len(numbers)}I", *numbers).hex("\n", 4).encode() + b"\n"


def _text(line: bytes) -> str:
    if len(line) > MOST_LINE_BYTES:
        message = Message(
            "The line is longer than {limit} bytes. Give one position a line.",
            limit=MOST_LINE_BYTES,
        )
        raise InputError(message, "too_large")
    return without_comment(decode(line).strip(INVISIBLE))

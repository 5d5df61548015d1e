"""Which answers of an interrupted run stand. Each must belong to its line of this input."""

import codecs
import json
import zlib
from collections import deque
from collections.abc import Iterator, Mapping
from itertools import chain
from typing import Any, BinaryIO, NamedTuple

from pisti_fast import InputError
from pisti_fast._base.arguments import plain_key
from pisti_fast._base.language import N_, Message
from pisti_fast._reading.files import decode
from solver._service.batch.jobs import Job, checksums, is_refusal
from solver._service.batch.journal import changed_options, read_entry
from solver._service.batch.lines import Line

_LONGEST_ANSWER = 1 << 24
_HOLE = bytes(4)  # what a power cut may leave in place of the last writes
# An answer out of place shifts all that follow it, so the last few speak for the rest.
_ASKED_AGAIN = 8
_CERTAIN_KEYS = {"solve": "value", "score": "points"}  # for open cards, the same in every run

_BAD_JOURNAL = N_("{file}.resume is damaged or from another version. Leave out --resume.")
_OTHER_OPTIONS = N_(
    "{file} was begun with other options ({options}). "
    "Give the same ones, or leave out --resume to start again."
)
_SHORTER_INPUT = N_(
    "{file} has more answers than this input has lines. "
    "Give the same input, or leave out --resume to start again."
)
_OTHER_INPUT = N_(
    "{file} was begun with other input: line {line} differs. "
    "Give the same input, or leave out --resume to start again."
)
_OTHER_ANSWER = N_(
    "{file} has been changed: its line {line} is not the answer that this run wrote. "
    "Put the file back as it was, in UTF-8, or leave out --resume to start again."
)


class _Written(NamedTuple):
    """A line of the output."""

    number: int
    text: bytes
    line_end: bytes  # empty if the file stops first
    end: int  # its place in the file


class Kept:
    """What stands of an output and its journal: at first, nothing."""

    def __init__(self, path: str, job: Job) -> None:
        self._path, self._job = path, job
        self.answers = self.refusals = 0
        self.output_bytes = self.journal_bytes = 0
        self.line_end = b"\n"

    def check(
        self, journal: BinaryIO, options: Mapping[str, object], blocks: Iterator[list[Line]]
    ) -> Iterator[list[Line]]:
        """Go through the earlier answers, changing no file, and give the input after them."""
        changed = changed_options(journal, options)
        if changed is None:
            raise self._refusal(_BAD_JOURNAL)
        if changed:
            raise self._refusal(_OTHER_OPTIONS, options=", ".join(changed))
        self.journal_bytes = journal.tell()
        unproven: deque[tuple[Line, _Written]] = deque(maxlen=_ASKED_AGAIN)
        block: list[Line] = []
        at = 0
        with open(self._path, "rb") as output:
            for written, is_last in _whole_lines(output):
                if at == len(block):
                    block, at = next(blocks, []), 0
                entry, line = read_entry(journal), block[at] if block else None
                checksum = entry.answer if entry else None
                if checksum != zlib.crc32(written.text):
                    written = written._replace(text=_as_we_write(written.text))
                    if checksum not in (None, zlib.crc32(written.text)):
                        raise self._refusal(_OTHER_ANSWER, line=written.number)
                if line is None or (entry and entry.question != checksums([line])):
                    if entry and self.answers and is_last and is_refusal(written.text):
                        break  # the input's writer died in mid-line, and the stump was answered
                    raise self._refusal(
                        _OTHER_INPUT if line else _SHORTER_INPUT, line=line and line[0]
                    )
                if checksum is None:
                    if not _may_answer(written.text, line):
                        raise self._refusal(_OTHER_ANSWER, line=written.number)
                    unproven.append((line, written))
                if entry is None or not written.line_end:
                    break  # one of the two files lost its end, so the line is answered again
                at += 1
                self.answers += 1
                self.refusals += is_refusal(written.text)
                self.output_bytes, self.journal_bytes = written.end, journal.tell()
                self.line_end = written.line_end
        for line, written in unproven:
            if not self._is_given_again(written.text, line):
                raise self._refusal(_OTHER_ANSWER, line=written.number)
        return chain([block[at:]], blocks)

    def _is_given_again(self, answer: bytes, line: Line) -> bool:
        """False only if the line has one right answer, and that is another."""
        key, asked = _CERTAIN_KEYS.get(self._job.operation.name), _keys(line)
        if key is None or not asked.keys() & {"deck", "hands"} or is_refusal(answer):
            return True
        again = _object(self._job.answer([line]).text) or {}
        return key not in again or (_object(answer) or {}).get(key) == again[key]

    def _refusal(self, template: str, **fields: object) -> InputError:
        return InputError(Message(template, file=self._path, **fields), "cannot_resume", "output")


def _whole_lines(output: BinaryIO) -> Iterator[tuple[_Written, bool]]:
    """Each line before the one that was cut short, and whether it is the file's last."""
    lines = _lines(output)
    written = next(lines, None)
    while written:
        following = next(lines, None)
        start, hole, _rest = written.text.partition(_HOLE)
        if (hole or following is None) and _is_stump(start.rstrip(b"\0")):
            return
        yield written, following is None
        written = following


def _lines(output: BinaryIO) -> Iterator[_Written]:
    """An editor may have added a byte-order mark, blank lines, spaces and CR."""
    number = end = 0
    while data := output.readline(_LONGEST_ANSWER):
        number, end = number + 1, end + len(data)
        if text := data.removeprefix(codecs.BOM_UTF8).strip():
            line_end = b"\r\n" if data.endswith(b"\r\n") else b"\n" * data.endswith(b"\n")
            yield _Written(number, text, line_end, end)


def _is_stump(text: bytes) -> bool:
    """Whether it is the start of one answer: an object in ASCII that never closes."""
    return text.isascii() and text[:2] in (b"", b"{", b'{"') and _object(text) is None


def _as_we_write(text: bytes) -> bytes:
    """A tool such as jq may have changed the spaces and the escapes."""
    answer = _object(text, alone=True)
    return text if answer is None else json.dumps(answer).encode()


def _may_answer(text: bytes, line: Line) -> bool:
    """Whether an answer that has no checksum names this line, as far as it names any."""
    answer, asked = _object(text, alone=True), _keys(line)
    if answer is None:
        return False
    if "error" in answer:
        return answer.get("line_number") == line[0]
    echoed = answer.get("position", asked)
    is_echoed = isinstance(echoed, dict) and all(
        asked.get(plain_key(key)) == value for key, value in echoed.items()
    )
    return is_echoed and answer.get("id") == asked.get("id")


def _keys(line: Line) -> dict[str, Any]:
    return {plain_key(key): value for key, value in (_object(line[1]) or {}).items()}


def _object(text: bytes, *, alone: bool = False) -> dict[str, Any] | None:
    """The object that a line starts with; if `alone`, nothing may follow it."""
    try:
        line = decode(text, "utf-8").lstrip()
        found = json.loads(line) if alone else json.JSONDecoder().raw_decode(line)[0]
    except (ValueError, RecursionError):
        return None
    return found if isinstance(found, dict) else None

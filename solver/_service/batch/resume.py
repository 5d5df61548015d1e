"""Which answers of an interrupted run can stay. Each must belong to its line of this input."""

import codecs
import json
import zlib
from collections.abc import Iterator, Mapping
from itertools import chain
from typing import Any, BinaryIO, NamedTuple

from pisti_fast import InputError
from pisti_fast._base.arguments import plain_key
from pisti_fast._base.language import N_, Message
from solver._service.batch.jobs import checksums
from solver._service.batch.journal import FORMAT, changed_options, read_checksums
from solver._service.batch.lines import Line

_LONGEST_LINE = 1 << 24
_HOLE = bytes(4)  # what a power cut may leave in place of the last writes
# The keys that mark an answer: a refusal, a hint or a solution, a score, a review, a study.
_ANSWER_KEYS = (
    *({"line_number", "error"}, {"best", "moves"}, {"cards", "over"}, {"plays", "seats"}),
    {"positions", "groups"},
)
_VALUE_ONLY_KEYS = {"id", "value", "assumed", "position"}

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


def are_answers(opening: str, may_be_cut: bool) -> bool:
    """Whether a file that begins so is a batch's. A run that died may have cut its first short."""
    first, *later = opening.encode().partition(_HOLE)[0].strip().split(b"\n", 1)
    return _is_answer(first) or (may_be_cut and not later and _is_cut_short(first.rstrip(b"\0")))


class ResumePoint:
    """How much of an output and its journal can stay: at first, nothing."""

    def __init__(self, path: str) -> None:
        self._path = path
        self.answers = self.refusals = 0
        self.output_bytes = self.journal_bytes = 0
        self.line_end = b"\n"
        self.version: object = None  # of the program that began the run

    def check(
        self,
        output: BinaryIO,
        journal: BinaryIO,
        options: Mapping[str, object],
        blocks: Iterator[list[Line]],
    ) -> Iterator[list[Line]]:
        """Go through the earlier answers, changing no file, and give the input after them."""
        self._check_header(journal, options)
        block: list[Line] = []
        at = 0
        for written, is_last in (lines := _whole_lines(output)):
            if at == len(block):
                block, at = next(blocks, []), 0
            logged, line = read_checksums(journal), block[at] if block else None
            if logged and logged.answer != zlib.crc32(written.text):
                written = written._replace(text=_as_we_write(written.text))
                if logged.answer != zlib.crc32(written.text):
                    raise self._refusal(_OTHER_ANSWER, line=written.number)
            if line is None or (logged and logged.input != checksums([line])):
                if logged and self.answers and is_last and _is_refusal(written.text):
                    break  # the input's writer died in mid-line, and that part was answered
                raise self._refusal(_OTHER_INPUT if line else _SHORTER_INPUT, line=line and line[0])
            if logged is None:  # a power cut took the journal's end, so these are answered again
                if not _may_answer(written.text, line):
                    raise self._refusal(_OTHER_ANSWER, line=written.number)
                for later in (each for each, _is_last in lines if not _is_answer(each.text)):
                    raise self._refusal(_OTHER_ANSWER, line=later.number)
            if logged is None or not written.line_end:
                break
            at += 1
            self.answers += 1
            self.refusals += _is_refusal(written.text)
            self.output_bytes, self.journal_bytes = written.end, journal.tell()
            self.line_end = written.line_end
        return chain([block[at:]], blocks)

    def _check_header(self, journal: BinaryIO, options: Mapping[str, object]) -> None:
        earlier = _object(journal.readline(_LONGEST_LINE), alone=True) or {}
        if earlier.get("format") != FORMAT:
            raise self._refusal(_BAD_JOURNAL)
        if changed := changed_options(earlier, options):
            raise self._refusal(_OTHER_OPTIONS, options=", ".join(changed))
        self.version, self.journal_bytes = earlier.get("version"), journal.tell()

    def _refusal(self, template: str, **fields: object) -> InputError:
        return InputError(Message(template, file=self._path, **fields), "cannot_resume", "output")


def _whole_lines(output: BinaryIO) -> Iterator[tuple[_Written, bool]]:
    """Each line before the one that was cut short, and whether it is the file's last."""
    lines = _lines(output)
    written = next(lines, None)
    while written:
        following = next(lines, None)
        start, hole, _rest = written.text.partition(_HOLE)
        if (hole or following is None) and _is_cut_short(start.rstrip(b"\0")):
            return
        yield written, following is None
        written = following


def _lines(output: BinaryIO) -> Iterator[_Written]:
    """An editor may have added a byte-order mark, blank lines, spaces and CR."""
    number = end = 0
    while data := output.readline(_LONGEST_LINE):
        number, end = number + 1, end + len(data)
        if text := data.removeprefix(codecs.BOM_UTF8).strip():
            line_end = b"\r\n" if data.endswith(b"\r\n") else b"\n" * data.endswith(b"\n")
            yield _Written(number, text, line_end, end)


def _is_cut_short(text: bytes) -> bool:
    """Whether it is the start of one answer: an object in ASCII that never closes."""
    return text.isascii() and text[:2] in (b"", b"{", b'{"') and _object(text) is None


def _as_we_write(text: bytes) -> bytes:
    """A tool such as jq may have changed the spaces and the escapes."""
    answer = _object(text, alone=True)
    return text if answer is None else json.dumps(answer).encode()


def _is_answer(text: bytes) -> bool:
    keys = (_object(text, alone=True) or {}).keys()
    return any(marks <= keys for marks in _ANSWER_KEYS) or {"value"} <= keys <= _VALUE_ONLY_KEYS


def _is_refusal(text: bytes) -> bool:
    return b'"line_number": ' in text and "error" in (_object(text, alone=True) or {})


def _may_answer(text: bytes, line: Line) -> bool:
    """Whether it is an answer that names this line, as far as it names any."""
    answer = _object(text) or {}
    if "error" in answer:
        return answer.get("line_number") == line[0]
    asked = {plain_key(key): value for key, value in (_object(line[1]) or {}).items()}
    return _is_answer(text) and answer.get("id") == asked.get("id")


def _object(text: bytes, *, alone: bool = False) -> dict[str, Any] | None:
    """The object that a line starts with; if `alone`, nothing may follow it."""
    try:
        line = text.decode("utf-8-sig", "replace").lstrip()
        found = json.loads(line) if alone else json.JSONDecoder().raw_decode(line)[0]
    except (ValueError, RecursionError):
        return None
    return found if isinstance(found, dict) else None

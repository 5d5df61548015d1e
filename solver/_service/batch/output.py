"""Where a batch's answers go, and the journal that lets a killed run go on.

Beside an output FILE lies FILE.resume: a line of JSON with the options, then the checksum of
each input line, eight hex digits and a newline. A checksum is written before its answer, so
whenever a run dies, every whole answer can be checked against the input that is given again.
"""

import json
import os
from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from itertools import chain
from typing import BinaryIO

from pisti_fast import InputError
from pisti_fast._base.language import N_, Message
from solver._service.batch.jobs import Answers, checksums, is_refusal
from solver._service.batch.lines import Line

_FORMAT = 1
_LONGEST_ANSWER = 1 << 24


def journal_path(path: str) -> str:
    return f"{path}.resume"


class Output:
    """Writes whole answers at once to a stream that the caller owns."""

    def __init__(self, stream: BinaryIO) -> None:
        self._stream = stream
        self.kept = 0  # answers of an earlier run
        self.kept_refusals = 0

    def unanswered(self, blocks: Iterator[list[Line]]) -> Iterator[list[Line]]:
        """The input that is still to be answered. Call this once, before `write`."""
        return blocks

    def write(self, answers: Answers) -> None:
        _write_all(self._stream, answers.text)
        self._stream.flush()


class JournalledOutput(Output):
    """A file that is not changed until it is known that the run may start, or go on."""

    def __init__(
        self, files: ExitStack, path: str, options: Mapping[str, object], resume: bool
    ) -> None:
        super().__init__(files.enter_context(open(path, "ab", buffering=0)))  # noqa: SIM115
        self._files = files
        self._path = path
        self._journal_path = journal_path(path)
        self._options = json.loads(json.dumps({"format": _FORMAT, **options}))
        self._resume = resume and os.path.getsize(path) > 0
        self._lock()

    def unanswered(self, blocks: Iterator[list[Line]]) -> Iterator[list[Line]]:
        answered = journalled = 0
        if self._resume:
            answered, journalled, blocks = self._pass_answered(blocks)
        self._stream.truncate(answered)
        self._journal = self._files.enter_context(open(self._journal_path, "ab", buffering=0))  # noqa: SIM115
        self._journal.truncate(journalled)
        if not journalled:
            _write_all(self._journal, json.dumps(self._options).encode() + b"\n")
        return blocks

    def write(self, answers: Answers) -> None:
        _write_all(self._journal, answers.checksums)
        super().write(answers)

    def _lock(self) -> None:
        """Two runs that append to one file would each spoil the other's answers."""
        if os.name != "posix":
            return
        import fcntl

        try:
            fcntl.flock(self._stream, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise self._refusal(N_("Another run is writing to {file}."), "output_busy") from None
        except OSError:
            pass  # a file system without locks

    def _pass_answered(self, blocks: Iterator[list[Line]]) -> tuple[int, int, Iterator[list[Line]]]:
        """How many bytes of the output and of the journal stand, and the input after them."""
        if not os.path.exists(self._journal_path):
            raise self._refusal(
                N_("{file} cannot be resumed, as {file}.resume is missing. Leave out --resume.")
            )
        with open(self._path, "rb") as output, open(self._journal_path, "rb") as journal:
            self._check_options(journal.readline(_LONGEST_ANSWER))
            answered, journalled = 0, journal.tell()
            block: list[Line] = []
            at = 0
            while (answer := output.readline(_LONGEST_ANSWER)).endswith(b"}\n"):
                if not (checksum := journal.readline(9)).endswith(b"\n") or b"\0" in answer:
                    break  # a power cut lost the end of one file
                if at == len(block):
                    block, at = next(blocks, []), 0
                if checksums(block[at : at + 1]) != checksum:
                    if self.kept and is_refusal(answer) and not output.peek(1):
                        break  # the input's writer died in mid-line, and the stump was answered
                    raise self._other_input(block[at][0] if block else None)
                at += 1
                answered += len(answer)
                journalled += len(checksum)
                self.kept += 1
                self.kept_refusals += is_refusal(answer)
        return answered, journalled, chain([block[at:]], blocks)

    def _check_options(self, header: bytes) -> None:
        try:
            earlier = json.loads(header)
        except (ValueError, RecursionError):
            earlier = None
        if not isinstance(earlier, dict) or earlier.get("format") != _FORMAT:
            raise self._refusal(
                N_("{file}.resume is damaged or from another version. Leave out --resume.")
            )
        changed = [
            key for key in earlier | self._options if earlier.get(key) != self._options.get(key)
        ]
        if changed:
            raise self._refusal(
                N_(
                    "{file} was begun with other options ({options}). "
                    "Give the same ones, or leave out --resume to start again."
                ),
                options=", ".join(changed),
            )

    def _other_input(self, line_number: int | None) -> InputError:
        if line_number is None:
            template = N_(
                "{file} has more answers than this input has lines. "
                "Give the same input, or leave out --resume to start again."
            )
        else:
            template = N_(
                "{file} was begun with other input: line {line} differs. "
                "Give the same input, or leave out --resume to start again."
            )
        return self._refusal(template, line=line_number)

    def _refusal(self, template: str, code: str = "cannot_resume", **fields: object) -> InputError:
        return InputError(Message(template, file=self._path, **fields), code, "output")


def open_output(files: ExitStack, path: str, options: Mapping[str, object], resume: bool) -> Output:
    """Answers go to `path`, which is closed with `files`."""
    if os.path.isfile(path) or not os.path.exists(path):
        return JournalledOutput(files, path, options, resume)
    if resume:
        problem = Message(N_("{file} is not a plain file, so it cannot be resumed."), file=path)
        raise InputError(problem, "cannot_resume", "output")
    return Output(files.enter_context(open(path, "wb", buffering=0)))


def _write_all(stream: BinaryIO, data: bytes) -> None:
    """An unbuffered stream may take only a part."""
    left = memoryview(data)
    while left:
        left = left[stream.write(left) :]

"""Where a batch's answers go: to a stream, or to a file with a journal beside it."""

import errno
import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, suppress
from functools import partial
from typing import BinaryIO

from pisti_fast import InputError
from pisti_fast._base.language import N_, Message
from pisti_fast._base.outputs import check_replaceable
from pisti_fast._base.writing import is_stream
from solver._service.batch.jobs import Answers
from solver._service.batch.journal import checksum_lines, header, is_journal, journal_path
from solver._service.batch.lines import Line
from solver._service.batch.resume import ResumePoint, are_answers

_ON_WINDOWS = sys.platform == "win32"


class Output:
    """Writes whole answers at once to a stream that the caller owns."""

    def __init__(self, stream: BinaryIO, path: str = "-") -> None:
        self._stream = stream
        self.resumed = ResumePoint(path)

    def unanswered(self, blocks: Iterator[list[Line]]) -> Iterator[list[Line]]:
        """The input that is still to be answered. Call this once, before `write`."""
        return blocks

    def write(self, answers: Answers) -> None:
        try:
            _write_all(self._stream, answers.text)
            self._stream.flush()
        except OSError as error:
            if _ON_WINDOWS and error.errno == errno.EINVAL:  # its word for a closed pipe
                raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE)) from None
            raise

    def finish(self) -> None:
        """Call this when every line has its answer."""


class JournalledOutput(Output):
    """A file that keeps what it held until there is an answer to write, or the input has ended."""

    def __init__(
        self, files: ExitStack, path: str, options: Mapping[str, object], resume: bool
    ) -> None:
        is_new, has_journal = not os.path.exists(path), os.path.exists(journal_path(path))
        super().__init__(files.enter_context(open(path, "a+b", buffering=0)), path)  # noqa: SIM115
        self._path, self._options = path, options
        self._has_begun = False
        # The output's own lock holds under any of its names, but on Windows it shuts out readers.
        if not _ON_WINDOWS:
            self._lock(self._stream)
        with _reader(self._stream) as output:
            check_replaceable(path, output, partial(are_answers, may_be_cut=has_journal))
        self._resume = resume and os.path.getsize(path) > 0
        if self._resume and not has_journal:
            missing = N_(
                "{file} cannot be resumed, as {file}.resume is missing. Leave out --resume."
            )
            raise _refusal(missing, path)
        try:
            self._journal = files.enter_context(open(journal_path(path), "a+b", buffering=0))  # noqa: SIM115
            if _ON_WINDOWS:
                self._lock(self._journal)
            with _reader(self._journal) as journal:
                check_replaceable(journal_path(path), journal, is_journal)
        except (OSError, InputError):
            if is_new:
                self._stream.close()
                with suppress(OSError):
                    os.unlink(os.path.realpath(path))
            raise

    def unanswered(self, blocks: Iterator[list[Line]]) -> Iterator[list[Line]]:
        if self._resume:
            with _reader(self._stream) as output, _reader(self._journal) as journal:
                blocks = self.resumed.check(output, journal, self._options, blocks)
        return blocks

    def write(self, answers: Answers) -> None:
        self._begin()
        _write_all(self._journal, checksum_lines(answers))
        _write_all(self._stream, answers.text.replace(b"\n", self.resumed.line_end))

    def finish(self) -> None:
        self._begin()

    def _begin(self) -> None:
        if not self._has_begun:
            self._has_begun = True
            self._stream.truncate(self.resumed.output_bytes)
            self._journal.truncate(self.resumed.journal_bytes)
            if not self.resumed.journal_bytes:
                _write_all(self._journal, header(self._options))

    def _lock(self, file: BinaryIO) -> None:
        """Two runs that append to one file would each spoil the other's answers."""
        from filelock import lock_descriptor

        with suppress(OSError):  # a file system without locks
            if not lock_descriptor(file.fileno(), blocking=False):
                raise _refusal(N_("Another run is writing to {file}."), self._path, "output_busy")


def open_output(files: ExitStack, path: str, options: Mapping[str, object], resume: bool) -> Output:
    """Answers go to `path`, which is closed with `files`."""
    if not is_stream(path):
        return JournalledOutput(files, path, options, resume)
    if resume:
        raise _refusal(N_("{file} is not a plain file, so it cannot be resumed."), path)
    return Output(files.enter_context(open(path, "ab", buffering=0)))


def _reader(file: BinaryIO) -> BinaryIO:
    """From the start, through the same descriptor: on Windows and SMB a lock shuts out others."""
    file.seek(0)
    return open(file.fileno(), "rb", closefd=False)


def _refusal(template: str, path: str, code: str = "cannot_resume") -> InputError:
    return InputError(Message(template, file=path), code, "output")


def _write_all(stream: BinaryIO, data: bytes) -> None:
    """An unbuffered stream may take only a part."""
    left = memoryview(data)
    while left:
        left = left[stream.write(left) :]

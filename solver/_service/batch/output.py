"""Where a batch's answers go: to a stream, or to a file with a journal beside it."""

import errno
import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, suppress
from typing import BinaryIO

from pisti_fast import InputError
from pisti_fast._base.language import N_, Message
from pisti_fast._base.writing import is_stream
from solver._service.batch.jobs import Answers, Job
from solver._service.batch.journal import entries, header, journal_path
from solver._service.batch.kept import Kept
from solver._service.batch.lines import Line

_ON_WINDOWS = sys.platform == "win32"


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
        self, files: ExitStack, path: str, job: Job, options: Mapping[str, object], resume: bool
    ) -> None:
        is_new = not os.path.lexists(path)
        super().__init__(files.enter_context(open(path, "ab", buffering=0)))  # noqa: SIM115
        self._path, self._options = path, options
        self._standing = Kept(path, job)
        self._has_begun = False
        if resume and os.path.getsize(path) and not os.path.exists(journal_path(path)):
            missing = N_(
                "{file} cannot be resumed, as {file}.resume is missing. Leave out --resume."
            )
            raise _refusal(missing, path)
        try:
            self._journal = files.enter_context(open(journal_path(path), "a+b", buffering=0))  # noqa: SIM115
        except OSError:
            if is_new:
                self._stream.close()
                os.unlink(path)
            raise
        self._lock()
        self._resume = resume and os.path.getsize(path) > 0

    def unanswered(self, blocks: Iterator[list[Line]]) -> Iterator[list[Line]]:
        if self._resume:
            # Through the descriptor that has the lock: on Windows no other may read.
            with open(self._journal.fileno(), "rb", closefd=False) as journal:
                journal.seek(0)
                blocks = self._standing.check(journal, self._options, blocks)
            self.kept, self.kept_refusals = self._standing.answers, self._standing.refusals
        return blocks

    def write(self, answers: Answers) -> None:
        self._begin()
        _write_all(self._journal, entries(answers))
        _write_all(self._stream, answers.text.replace(b"\n", self._standing.line_end))

    def finish(self) -> None:
        self._begin()

    def _begin(self) -> None:
        if not self._has_begun:
            self._has_begun = True
            self._stream.truncate(self._standing.output_bytes)
            self._journal.truncate(self._standing.journal_bytes)
            if not self._standing.journal_bytes:
                _write_all(self._journal, header(self._options))

    def _lock(self) -> None:
        """Two runs that append to one file would each spoil the other's answers."""
        from filelock import lock_descriptor

        # The output's own lock holds under any of its names, but on Windows it shuts out readers.
        locked = self._journal if _ON_WINDOWS else self._stream
        with suppress(OSError):  # a file system without locks
            if not lock_descriptor(locked.fileno(), blocking=False):
                raise _refusal(N_("Another run is writing to {file}."), self._path, "output_busy")


def open_output(
    files: ExitStack, path: str, job: Job, options: Mapping[str, object], resume: bool
) -> Output:
    """Answers go to `path`, which is closed with `files`."""
    if not is_stream(path):
        return JournalledOutput(files, path, job, options, resume)
    if resume:
        raise _refusal(N_("{file} is not a plain file, so it cannot be resumed."), path)
    return Output(files.enter_context(open(path, "ab", buffering=0)))


def _refusal(template: str, path: str, code: str = "cannot_resume") -> InputError:
    return InputError(Message(template, file=path), code, "output")


def _write_all(stream: BinaryIO, data: bytes) -> None:
    """An unbuffered stream may take only a part."""
    left = memoryview(data)
    while left:
        left = left[stream.write(left) :]

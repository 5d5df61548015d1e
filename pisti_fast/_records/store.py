"""The file of a saved match: replaced in one step, and only if it holds what we left there."""

import os
import re
from dataclasses import replace
from pathlib import Path

from pisti_fast._base.errors import InputError, PistiError
from pisti_fast._base.language import Message
from pisti_fast._base.writing import replace_file
from pisti_fast._reading.files import MOST_FILE_BYTES, decode, parse_object, without_comment
from pisti_fast._records.format import damaged, match_text, read_match
from pisti_fast._records.saved import SavedMatch


class FileChangedError(PistiError):
    """Somebody else has written to the file, or will not let go of it."""


class UnsavableError(PistiError):
    """No file could hold this match and be read again."""


class MatchFile:
    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path)
        self._held: bytes | None = None  # what we last read or wrote
        self._comments = ""  # the user's, which a save keeps above the match

    def load(self) -> SavedMatch | None:
        """The saved match, or None if there is no such file yet."""
        data = self._read()
        if data is None:
            return None
        try:
            _check_size(data)
            text, comments = _split_comments(decode(data))
            if not text.strip():
                raise InputError(Message("It is empty."))
            keys = parse_object(text)
        except InputError as error:
            raise damaged(error) from None
        match = read_match(keys)
        self._held, self._comments = data, comments
        return match

    def save(self, match: SavedMatch) -> None:
        """Whenever the process dies, the file is whole: it has the old match or the new."""
        data = (self._comments + match_text(match)).encode()
        if data == self._held:
            return
        try:
            _check_size(data)
            # Earlier rounds were read when the file was opened, or when they were the latest.
            read_match(parse_object(match_text(replace(match, rounds=match.rounds[-2:]))))  # type: ignore[arg-type]
        except InputError as error:
            raise UnsavableError(error.message) from None
        try:
            replace_file(self.path, data, self._check_unchanged)
        except TimeoutError:
            raise FileChangedError(Message("another program is holding it")) from None
        self._held = data

    def _check_unchanged(self) -> None:
        if self._read() not in (None, self._held):
            raise FileChangedError(Message("another program has changed it"))

    def _read(self) -> bytes | None:
        if not self.path.exists():
            return None
        if not self.path.is_file():  # a device must not be replaced, and a pipe would block
            raise InputError(Message("It is not an ordinary file."), "bad_file")
        with self.path.open("rb") as stream:
            return stream.read(MOST_FILE_BYTES + 1)


def _check_size(data: bytes) -> None:
    if len(data) > MOST_FILE_BYTES:
        raise InputError(Message("It is larger than {limit} bytes.", limit=MOST_FILE_BYTES))


def _split_comments(text: str) -> tuple[str, str]:
    """The JSON, with its lines where they were, and the comments, one to a line."""
    lines = re.split("\r\n|\r|\n", text)
    kept = [without_comment(line) for line in lines]
    cut = (line[len(start) :] for line, start in zip(lines, kept, strict=True))
    return "\n".join(kept), "".join(f"{end}\n" for end in cut if end.startswith(("#", "//")))

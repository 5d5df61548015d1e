"""A saved file: replaced in one step, and only if it holds what we left there."""

import os
import re
from abc import ABC, abstractmethod
from dataclasses import replace
from pathlib import Path
from typing import Any, Generic, TypeVar

from pisti_fast._base.errors import InputError, PistiError
from pisti_fast._base.language import Message
from pisti_fast._base.writing import replace_file
from pisti_fast._reading.files import MOST_FILE_BYTES, decode, parse_object, without_comment
from pisti_fast._records.format import damaged, match_text, read_match
from pisti_fast._records.saved import SavedMatch

T = TypeVar("T")


class FileChangedError(PistiError):
    """Somebody else has written to the file, or will not let go of it."""


class UnsavableError(PistiError):
    """No file could hold this and be read again."""


class SavedFile(ABC, Generic[T]):
    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path)
        self._held: bytes | None = None  # what we last read or wrote
        self._comments = ""  # the user's, which a save keeps at the top

    @abstractmethod
    def _from_keys(self, keys: dict[str, Any]) -> T: ...

    @abstractmethod
    def _text(self, content: T) -> str: ...

    @abstractmethod
    def _damaged(self, cause: InputError) -> InputError: ...

    def _unchecked_part(self, content: T) -> T:
        """What has yet to be shown to read back."""
        return content

    def load(self) -> T | None:
        """What it holds, or None if there is no such file yet."""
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
            raise self._damaged(error) from None
        content = self._from_keys(keys)
        self._held, self._comments = data, comments
        return content

    def save(self, content: T) -> None:
        """Whenever the process dies, the file is whole: it has the old content or the new."""
        data = (self._comments + self._text(content)).encode()
        if data == self._held:
            return
        try:
            _check_size(data)
            self._from_keys(parse_object(self._text(self._unchecked_part(content))))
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


class MatchFile(SavedFile[SavedMatch]):
    def _from_keys(self, keys: dict[str, Any]) -> SavedMatch:
        return read_match(keys)

    def _text(self, content: SavedMatch) -> str:
        return match_text(content)

    def _damaged(self, cause: InputError) -> InputError:
        return damaged(cause)

    def _unchecked_part(self, content: SavedMatch) -> SavedMatch:
        """Earlier rounds were read when the file was opened, or when they were the latest."""
        return replace(content, rounds=content.rounds[-2:])  # type: ignore[arg-type]


def _check_size(data: bytes) -> None:
    if len(data) > MOST_FILE_BYTES:
        raise InputError(Message("It is larger than {limit} bytes.", limit=MOST_FILE_BYTES))


def _split_comments(text: str) -> tuple[str, str]:
    """The JSON, with its lines where they were, and the comments, one to a line."""
    lines = re.split("\r\n|\r|\n", text)
    kept = [without_comment(line) for line in lines]
    cut = (line[len(start) :] for line, start in zip(lines, kept, strict=True))
    return "\n".join(kept), "".join(f"{end}\n" for end in cut if end.startswith(("#", "//")))

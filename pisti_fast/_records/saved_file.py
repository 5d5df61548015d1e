"""A saved file: replaced in one step, and only if it holds what we left there."""

import re
from abc import ABC, abstractmethod
from dataclasses import replace
from typing import Any, Generic, TypeVar

from pisti_fast._base.errors import InputError, PistiError, cannot_open
from pisti_fast._base.language import Message
from pisti_fast._reading.files import MOST_FILE_BYTES, decode, parse_object, without_comment
from pisti_fast._records.format import damaged, match_text, read_match
from pisti_fast._records.saved import SavedMatch
from pisti_fast._records.store import Name, Store

T = TypeVar("T")


class FileChangedError(PistiError):
    """Somebody else has written to the file, or will not let go of it."""


class UnsavableError(PistiError):
    """No file could hold this and be read again."""


class SavedFile(ABC, Generic[T]):
    def __init__(self, store: Store, name: Name) -> None:
        self._store, self.name, self.label = store, name, store.label(name)
        self._held: bytes | None = None  # what we last read or wrote
        self._comments = ""  # the user's, which a save keeps at the top

    @abstractmethod
    def _from_keys(self, keys: dict[str, Any]) -> T: ...

    @abstractmethod
    def _text(self, content: T, /) -> str: ...

    @abstractmethod
    def _damaged(self, cause: InputError) -> InputError: ...

    def _unchecked_part(self, content: T) -> T:
        """The part that a save reads back first, to be sure that the file will open."""
        return content

    def _blank(self) -> dict[str, Any]:
        """The keys of a file without JSON."""
        raise InputError(Message("It is empty."))

    def load(self) -> T | None:
        """What it holds, or None if there is no such file yet."""
        data = self._store.read(self.name)
        if data is None:
            return None
        try:
            _check_size(data)
            text, comments = _split_comments(decode(data))
            keys = parse_object(text) if text.strip() else self._blank()
        except InputError as error:
            raise self._damaged(error) from None
        content = self._from_keys(keys)
        self._held, self._comments = data, comments
        return content

    def has_changed(self) -> bool:
        return self._store.read(self.name) != self._held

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
            is_written = self._store.write(self.name, data, self._held)
        except TimeoutError:
            raise FileChangedError(Message("another program is holding it")) from None
        if not is_written:
            raise FileChangedError(Message("another program has changed it"))
        self._held = data


class MatchFile(SavedFile[SavedMatch]):
    _from_keys = staticmethod(read_match)
    _text = staticmethod(match_text)
    _damaged = staticmethod(damaged)

    def _unchecked_part(self, content: SavedMatch) -> SavedMatch:
        """Earlier rounds were read when the file was opened, or when they were the latest."""
        return replace(content, rounds=content.rounds[-2:])  # type: ignore[arg-type]


def loaded(file: SavedFile[T]) -> T | None:
    """Any error names the file."""
    try:
        return file.load()
    except InputError as error:
        message = Message(
            '"{file}": {problem} The file was left as it is.',
            file=file.label,
            problem=error.message,
        )
        raise InputError(message, error.code) from None
    except OSError as error:
        raise cannot_open(file.label, error) from None


def _check_size(data: bytes) -> None:
    if len(data) > MOST_FILE_BYTES:
        raise InputError(Message("It is larger than {limit} bytes.", limit=MOST_FILE_BYTES))


def _split_comments(text: str) -> tuple[str, str]:
    """The JSON, with its lines where they were, and the comments, one to a line."""
    lines = re.split("\r\n|\r|\n", text)
    kept = [without_comment(line) for line in lines]
    cut = (line[len(start) :] for line, start in zip(lines, kept, strict=True))
    return "\n".join(kept), "".join(f"{end}\n" for end in cut if end.startswith(("#", "//")))

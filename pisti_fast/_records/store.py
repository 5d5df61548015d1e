"""The file of a saved match: replaced in one step, and only if it holds what we left there."""

import os
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

from pisti_fast._base.errors import InputError, PistiError
from pisti_fast._base.language import Message
from pisti_fast._reading.files import MOST_FILE_BYTES, decode, parse_object
from pisti_fast._records.format import damaged, match_text, read_match
from pisti_fast._records.saved import SavedMatch


class FileChangedError(PistiError):
    """Somebody else has written to the file."""


class MatchFile:
    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path)
        self._held: bytes | None = None  # what we last read or wrote

    def load(self) -> SavedMatch | None:
        """The saved match, or None if there is no such file yet."""
        data = self._read()
        if data is None:
            return None
        try:
            if len(data) > MOST_FILE_BYTES:
                raise InputError(Message("It is larger than {limit} bytes.", limit=MOST_FILE_BYTES))
            keys = parse_object(decode(data))
        except InputError as error:
            raise damaged(error) from None
        match = read_match(keys)
        self._held = data
        return match

    def save(self, match: SavedMatch) -> None:
        """Whenever the process dies, the file is whole: it has the old match or the new."""
        data = match_text(match).encode()
        if data == self._held:
            return
        if self._read() not in (None, self._held):
            raise FileChangedError(Message("another program has changed it"))
        target = self.path.resolve()  # a link stays a link
        handle, draft = tempfile.mkstemp(dir=target.parent, prefix=".pisti-", suffix=".tmp")
        try:
            with open(handle, "wb") as stream:
                stream.write(data)
                stream.flush()
                os.fsync(handle)
            with suppress(OSError):
                shutil.copymode(target, draft)
            os.replace(draft, target)
        except BaseException:
            with suppress(OSError):
                os.unlink(draft)
            raise
        self._held = data

    def _read(self) -> bytes | None:
        if not self.path.exists():
            return None
        if not self.path.is_file():  # a device must not be replaced, and a pipe would block
            raise InputError(Message("It is not an ordinary file."), "bad_file")
        with self.path.open("rb") as stream:
            return stream.read(MOST_FILE_BYTES + 1)

"""Where saved files are kept: in a folder, in memory, or wherever a front end likes."""

import errno
import os
from abc import ABC, abstractmethod
from pathlib import Path

from pisti_fast._base.errors import InputError, quoted
from pisti_fast._base.language import Message
from pisti_fast._base.writing import check_folder, remove_file, remove_leftovers, replace_file
from pisti_fast._reading.files import MOST_FILE_BYTES

Name = str | Path


class Store(ABC):
    """Files by name. A method that fails raises OSError."""

    @abstractmethod
    def names(self) -> list[str]:
        """Of all its files, the last to be written last."""

    @abstractmethod
    def read(self, name: Name) -> bytes | None:
        """None if there is no such file."""

    @abstractmethod
    def write(self, name: Name, data: bytes, old: bytes | None) -> bool:
        """Write the file in one step; but if it exists and holds other than `old`, return False."""

    def remove(self, name: Name, old: bytes) -> bool:
        """Delete the file, unless it holds other than `old`. Only the app needs this."""
        raise OSError(errno.ENOSYS, os.strerror(errno.ENOSYS))

    def check_writable(self, name: Name) -> None:  # noqa: B027 (most stores have nothing to check)
        """Raise OSError if a write is sure to fail."""

    def label(self, name: Name) -> str:
        """What people call the file."""
        return str(name)


class MemoryStore(Store):
    """`files` has the bytes of each, by name."""

    def __init__(self) -> None:
        self.files: dict[str, bytes] = {}

    def names(self) -> list[str]:
        return list(self.files)

    def read(self, name: Name) -> bytes | None:
        return self.files.get(str(name))

    def write(self, name: Name, data: bytes, old: bytes | None) -> bool:
        if self.read(name) not in (None, old):
            return False
        self.files.pop(str(name), None)
        self.files[str(name)] = data
        return True

    def remove(self, name: Name, old: bytes) -> bool:
        return self.read(name) == old and self.files.pop(str(name)) == old


class _ChangedError(Exception):
    """Calls off a write."""


class FileStore(Store):
    """A name that is a string stays within `folder`. One that is a Path may lead anywhere."""

    def __init__(self, folder: str | os.PathLike[str]) -> None:
        self._folder = Path(folder)
        self._swept: set[Path] = set()  # folders; once is enough, as each time lists them

    def names(self) -> list[str]:
        remove_leftovers(self._folder / "any")
        paths = filter(Path.is_file, self._folder.glob("*.json"))
        return [path.name for path in sorted(paths, key=os.path.getmtime)]

    def read(self, name: Name) -> bytes | None:
        if (path := self._path(name)).parent not in self._swept:
            self._swept.add(path.parent)
            remove_leftovers(path)
        return _read(path)

    def write(self, name: Name, data: bytes, old: bytes | None) -> bool:
        def check_unchanged() -> None:
            if _read(path) not in (None, old):
                raise _ChangedError

        path = self._path_to_write(name)
        try:
            replace_file(path, data, check_unchanged)
        except _ChangedError:
            return False
        return True

    def remove(self, name: Name, old: bytes) -> bool:
        path = self._path(name)
        return remove_file(path, lambda: _read(path) == old)

    def check_writable(self, name: Name) -> None:
        check_folder(self._path_to_write(name))

    def label(self, name: Name) -> str:
        return str(self._path(name))

    def _path(self, name: Name) -> Path:
        if isinstance(name, Path):
            return name
        if Path(name).name != name or not name.strip(".") or "\0" in name:
            message = Message("{name} is not a plain file name.", name=quoted(name))
            raise InputError(message, "bad_file")
        return self._folder / name

    def _path_to_write(self, name: Name) -> Path:
        if isinstance(name, str):
            self._folder.mkdir(parents=True, exist_ok=True)
        return self._path(name)


def _read(path: Path) -> bytes | None:
    if not path.exists():
        return None
    if not path.is_file():  # a device must not be replaced, and a pipe would block
        raise InputError(Message("It is not an ordinary file."), "bad_file")
    with path.open("rb") as stream:
        return stream.read(MOST_FILE_BYTES + 1)

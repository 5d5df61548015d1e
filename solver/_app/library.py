"""The saved matches in a store. A deleted one is kept, under another name, until it is erased."""

import re
from pathlib import PurePath
from typing import NamedTuple

from pisti_fast import InputError
from pisti_fast._base.errors import cannot_open, printable
from pisti_fast._base.language import Message, _
from pisti_fast._records.format import match_text
from pisti_fast._records.names import DRILLS, PEOPLE, match_names
from pisti_fast._records.saved import PlayMatch, SavedMatch
from pisti_fast._records.saved_file import MatchFile, loaded
from pisti_fast._records.store import MemoryStore, Store
from solver._app.recent import Recent
from solver._dialogues.saving import free_name

LONGEST_NAME = 60
_DELETED = ".deleted."
_MADE = re.compile(r"(?:play|table)-(\d{4})(\d\d)(\d\d)-(\d\d)(\d\d)\d\d(?:-\d+)*")
_UNSAFE = re.compile(r'[/\\:*?"<>|]')
_DEVICE = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\..*)?")  # on Windows


class Kept(NamedTuple):
    name: str
    match: SavedMatch | None
    problem: str = ""  # why it does not open

    @property
    def is_play(self) -> bool:
        return isinstance(self.match, PlayMatch)

    @property
    def title(self) -> str:
        return title_of(self.name)


def stem_of(name: str) -> str:
    return name.removeprefix(_DELETED).removesuffix(".json")


def title_of(name: str) -> str:
    """A name that was made from the time is shown as that time."""
    if not (made := _MADE.fullmatch(stem_of(name))):
        return printable(stem_of(name))
    year, month, day, hour, minute = made.groups()
    date = _("{year}-{month}-{day}").format(year=year, month=month, day=day)
    return f"{date} {hour}:{minute}"


class Library:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._read = Recent[bytes, SavedMatch](256)

    def names(self, *, deleted: bool = False) -> list[str]:
        """The latest first."""
        names = self._store.names()[::-1]
        return (
            [name for name in names if name.startswith(_DELETED)] if deleted else match_names(names)
        )

    def data(self, name: str, *, deleted: bool = False) -> bytes:
        """Only a name that the store lists ever reaches it."""
        data = self._store.read(name) if name in self.names(deleted=deleted) else None
        if data is None:
            message = Message("There is no such match. It may have been renamed or deleted.")
            raise InputError(message, "bad_file")
        return data

    def match(self, name: str) -> SavedMatch:
        return self._match_in(name, self.data(name))

    def kept(self, name: str) -> Kept:
        try:
            return Kept(name, self._match_in(name, self._store.read(name) or b""))
        except InputError as error:
            return Kept(name, None, error.localized())
        except OSError as error:
            return Kept(name, None, cannot_open(printable(name), error).localized())

    def rename(self, name: str, wanted: str) -> str:
        new = _checked_stem(wanted.strip().removesuffix(".json")) + ".json"
        if new != name:
            self._move(name, self.data(name), new)
        return new

    def delete(self, name: str) -> str:
        new = free_name(_DELETED + stem_of(name), self._store)
        self._move(name, self.data(name), new)
        return new

    def restore(self, name: str) -> str:
        new = free_name(stem_of(name), self._store)
        self._move(name, self.data(name, deleted=True), new)
        return new

    def erase(self, name: str) -> None:
        self._store.remove(name, self.data(name, deleted=True))

    def by_content(self) -> dict[str, str]:
        """The name of each match that opens, by its text as it would be saved."""
        return {
            match_text(kept.match): kept.name for kept in map(self.kept, self.names()) if kept.match
        }

    def add(self, file: str, data: bytes, known: dict[str, str]) -> str:
        """One that is `known`, as `by_content` gives them, is not added twice. None is replaced."""
        text = match_text(self._match_in(file[:LONGEST_NAME], data))
        if text in known:
            return known[text]
        try:
            stem = _checked_stem(_UNSAFE.sub("-", PurePath(file).stem)[:LONGEST_NAME])
        except InputError:
            stem = "match"
        self._write(name := free_name(stem, self._store), data)
        known[text] = name
        return name

    def _match_in(self, name: str, data: bytes) -> SavedMatch:
        if (match := self._read.get(data)) is None:
            (memory := MemoryStore()).write(printable(name), data, None)
            match = loaded(MatchFile(memory, printable(name)))
            assert match is not None
        return self._read.put(data, match)

    def _write(self, name: str, data: bytes) -> None:
        if not self._store.write(name, data, None):
            raise InputError(Message("Another match has that name."), "conflict")

    def _move(self, name: str, data: bytes, new: str) -> None:
        """The copy comes first, so that a kill leaves one match too many, and never too few."""
        self._write(new, data)
        if not self._store.remove(name, data):
            self._store.remove(new, data)
            raise InputError(Message("The match has just changed. Try again."), "conflict")


def _checked_stem(stem: str) -> str:
    if not 0 < len(stem) <= LONGEST_NAME:
        raise InputError(Message("A name has from 1 to {limit} characters.", limit=LONGEST_NAME))
    if _UNSAFE.search(stem) or stem.startswith(".") or not stem.isprintable():
        message = Message(
            "A name cannot begin with a dot, nor have any of {marks}", marks='/ \\ : * ? " < > |'
        )
        raise InputError(message)
    if f"{stem.casefold()}.json" in (DRILLS, PEOPLE) or _DEVICE.fullmatch(stem):
        raise InputError(Message("That name is reserved. Choose another."))
    return stem

"""Opening and saving what a dialogue keeps. A failed save is a warning, and is tried again."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import count
from typing import Generic, TypeVar

from pisti_fast import InputError
from pisti_fast._base.errors import cannot_open, system_reason
from pisti_fast._base.language import Message
from pisti_fast._records.names import PEOPLE
from pisti_fast._records.saved import PlayMatch, SavedMatch, TableMatch
from pisti_fast._records.saved_file import (
    FileChangedError,
    MatchFile,
    SavedFile,
    UnsavableError,
    loaded,
)
from pisti_fast._records.store import Name, Store
from solver._dialogues.events import Note, warning
from solver._drills.progress import Progress, ProgressFile
from solver._people.file import PeopleFile
from solver._people.meetings import People

T = TypeVar("T")

_MOST_TRIES = 5  # of a save, while another program keeps changing the file


class MatchSaver:
    """Keeps a match of `command` under `name`, or else under a name made from the time."""

    def __init__(self, command: str, store: Store, name: Name | None) -> None:
        self.command, self.store = command, store
        self.file = None if name is None else MatchFile(store, name)
        self.is_saved = self.has_failed = False
        self._latest: SavedMatch | None = None  # that was loaded, or that a save was tried for

    @property
    def name(self) -> str | None:
        return str(self.file.name) if self.file else None

    @property
    def is_outdated(self) -> bool:
        """Whether another program has changed the file since it was last read or written."""
        return self.file is not None and self.file.has_changed()

    def open(self, resume: bool) -> SavedMatch | None:
        """The match to go on with, if any. Without a name, `resume` takes the last one saved."""
        if self.file is None and resume:
            own = [name for name in self.store.names() if name.startswith(f"{self.command}-")]
            if not own:
                raise InputError(Message("There is no saved match to resume."), "bad_file")
            self.file = MatchFile(self.store, own[-1])
        if self.file is None:
            return None
        match, file = loaded(self.file), self.file.label
        if match is None and resume:
            message = Message('There is no match to resume in "{file}".', file=file)
            raise InputError(message, "bad_file")
        command = "play" if isinstance(match, PlayMatch) else "table"
        if match is None:
            try:  # so that it is refused before the user has typed a card
                self.store.check_writable(self.file.name)
            except OSError as error:
                raise InputError(_cannot_save(file, error), "bad_file") from None
        elif command != self.command:
            message = Message(
                '"{file}" holds a match of pisti {command}. Go on with that command.',
                file=file,
                command=command,
            )
            raise InputError(message, "bad_file")
        self._latest, self.is_saved = match, match is not None
        return match

    def save(self, match: SavedMatch) -> list[Note]:
        is_blank = isinstance(match, TableMatch) and not match.rounds[0].entries
        if _is_same(match, self._latest) or (is_blank and self.file is None):
            return []
        self._latest = match
        return list(self._write(match))

    def save_at_end(self, match: SavedMatch) -> Iterator[Note]:
        if self.has_failed:
            yield from self._write(match)
        if self.has_failed:
            yield warning(Message("The latest cards could not be saved."), "not_saved")

    def _write(self, match: SavedMatch, *, may_move: bool = True) -> Iterator[Note]:
        """If another program has taken the file, the match moves to a new one."""
        try:
            self.file = self.file or MatchFile(self.store, new_name(self.command, self.store))
            self.file.save(match)
        except (FileChangedError, InputError, OSError, UnsavableError) as error:
            moves = may_move and isinstance(error, FileChangedError | InputError)
            if moves or not self.has_failed:
                file = self.file.label if self.file else self.store.label(self.command)
                yield warning(_cannot_save(file, error), "not_saved")
            self.has_failed = not moves
            if moves:
                self.file = None
                yield from self._write(match, may_move=False)
        else:
            self.is_saved, self.has_failed = True, False
            if not may_move:
                message = Message('The match is now saved in "{file}".', file=self.file.label)
                yield warning(message, "moved")


def _is_same(match: SavedMatch, other: SavedMatch | None) -> bool:
    """Matches are equal whatever their conditions."""
    if other is None or match != other:
        return False
    return [each.conditions for each in match.rounds] == [each.conditions for each in other.rounds]


def new_name(command: str, store: Store) -> str:
    return free_name(f"{command}-{time.strftime('%Y%m%d-%H%M%S')}", store)


def free_name(stem: str, store: Store) -> str:
    names, taken = (f"{stem}{f'-{n}' if n > 1 else ''}.json" for n in count(1)), store.names()
    return next(name for name in names if name not in taken)


class ChangeSaver(Generic[T]):
    """Saves changes rather than the whole, so that two dialogues on one file lose none."""

    def __init__(self, file: SavedFile[T], blank: T) -> None:
        self.file, self._blank = file, blank
        self.content = loaded(file) or blank
        self.has_failed = False
        self._unsaved: list[Callable[[T], T]] = []

    def refreshed(self) -> T:
        """With what another program has saved meanwhile."""
        with suppress(InputError, OSError):  # the next save says so
            if self.file.has_changed():
                self._reload()
        return self.content

    def save(self, *changes: Callable[[T], T]) -> Iterator[Note]:
        self.content = _changed(self.content, changes)
        self._unsaved += changes
        try:
            self._write()
        except (FileChangedError, InputError, OSError, UnsavableError) as error:
            if not self.has_failed:
                yield warning(_cannot_save(self.file.label, error), "not_saved")
            self.has_failed = True
        else:
            self._unsaved, self.has_failed = [], False

    def _write(self) -> None:
        for tries_left in reversed(range(_MOST_TRIES if self._unsaved else 0)):
            try:
                self.file.save(self.content)
                return
            except FileChangedError:
                if not tries_left:
                    raise
                self._reload()

    def _reload(self) -> None:
        self.content = _changed(self.file.load() or self._blank, self._unsaved)


class PeopleSaver(ChangeSaver[People]):
    def __init__(self, store: Store) -> None:
        super().__init__(PeopleFile(store, PEOPLE), People())

    def save_or_refuse(self, change: Callable[[People], People]) -> None:
        for note in self.save(change):
            raise InputError(note.text, "bad_file")


class ProgressSaver(ChangeSaver[Progress]):
    def __init__(self, store: Store, name: Name) -> None:
        super().__init__(ProgressFile(store, name), Progress())
        self._was_full = False
        try:
            store.check_writable(name)
        except OSError as error:
            raise cannot_open(self.file.label, error) from None

    def save(self, *changes: Callable[[Progress], Progress]) -> Iterator[Note]:
        warnings = list(super().save(*changes))
        if self.content.is_full and not self._was_full:
            self._was_full = True
            message = Message(
                '"{file}" is full, with {limit} drills still to learn, so no new one is kept. '
                "Learn some, or name another file with --progress.",
                file=self.file.label,
                limit=len(self.content.unlearnt),
            )
            yield warning(message, "full")
        yield from warnings


def _cannot_save(file: str, error: Exception) -> Message:
    why = system_reason(error) if isinstance(error, OSError) else error.args[0]
    why = why.localized() if isinstance(why, Message) else why
    return Message('Cannot save to "{file}": {reason}.', file=file, reason=why.rstrip("."))


def _changed(content: T, changes: Sequence[Callable[[T], T]]) -> T:
    for change in changes:
        content = change(content)
    return content

"""Which file a match is kept in, and what the user is told about it."""

import os
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

import click

from pisti_fast import InputError
from pisti_fast._base.language import _
from pisti_fast._base.writing import check_folder, remove_leftovers
from pisti_fast._game.sides import against
from pisti_fast._records.saved import PlayMatch, SavedMatch, TableMatch
from pisti_fast._records.store import FileChangedError, MatchFile, UnsavableError
from solver._service.requests import ANALYSE_KEYS, options
from solver.cli.failures import cannot_open, localized, reason
from solver.cli.matches.going_on import command_line
from solver.cli.screens.terminal import tell


class Saver:
    """Keeps the match of `command`, in the user's file or in one of our own."""

    def __init__(self, command: str, file: str | None) -> None:
        self._command = command
        self._file = MatchFile(file) if file is not None else None
        self._is_saved = False
        self.has_failed = False

    def open(self, resume: bool, confirm: Callable[[str], bool] | None) -> SavedMatch | None:
        """The match to go on with, if any. `confirm` may offer the last one, if unfinished."""
        remove_leftovers(self._file.path if self._file else own_folder() / self._command)
        if self._file is None and resume:
            self._file = self._latest()
            if self._file is None:
                raise InputError(_("There is no saved match to resume."), "bad_file")
        if self._file is not None:
            match = self._load(self._file)
            if match is None and resume:
                problem = _('There is no match to resume in "{file}".')
                raise InputError(problem.format(file=self._file.path), "bad_file")
            self._is_saved = match is not None
            return match
        return self._offer_latest(confirm) if confirm else None

    def check_writable(self) -> None:
        """Refuse a file of the user's that cannot be written, before they have typed a card."""
        if self._file is not None:
            try:
                check_folder(self._file.path)
            except OSError as error:
                raise InputError(self._cannot_save(reason(error)), "bad_file") from None

    def save(self, match: SavedMatch) -> None:
        """A failure does not end the match: it is told once, and the next card tries again."""
        if self._file is None and isinstance(match, TableMatch) and not match.rounds[0].entries:
            return  # nothing yet that is worth a file
        try:
            if self._file is None:
                self._file = self._new_file()
            self._file.save(match)
        except (FileChangedError, InputError) as error:
            tell(self._cannot_save(localized(error)))
            self._file = None
            self.save(match)
            if self._file is not None and not self.has_failed:
                tell(_('The match is now saved in "{file}".').format(file=self._file.path))
        except (OSError, UnsavableError) as error:
            if not self.has_failed:
                why = reason(error) if isinstance(error, OSError) else localized(error)
                tell(self._cannot_save(why))
            self.has_failed = True
        else:
            self._is_saved, self.has_failed = True, False

    def farewell(self, match: SavedMatch, flags: Mapping[str, Any]) -> None:
        """`flags` are all that the file does not keep."""
        if self.has_failed:
            self.save(match)
        if self.has_failed:
            tell(_("The latest cards could not be saved."))
        elif self._file is not None and self._is_saved:
            note, name = _("Saved. To go on: {command}"), self._command
            if match.standing.is_over:
                note, name = _("Saved. To go over it: {command}"), "review"
                flags = options(flags, "history", *ANALYSE_KEYS)
            tell(note.format(command=command_line(name, [self._file.path], flags)))

    def _cannot_save(self, why: str) -> str:
        file = self._file.path if self._file else own_folder()
        return _('Cannot save to "{file}": {reason}.').format(file=file, reason=why.rstrip("."))

    def _load(self, file: MatchFile) -> SavedMatch | None:
        try:
            match = file.load()
        except InputError as error:
            raise refused_file(file.path, error) from None
        except OSError as error:
            raise cannot_open(str(file.path), error) from None
        command = "play" if isinstance(match, PlayMatch) else "table"
        if match is not None and command != self._command:
            problem = _('"{file}" holds a match of pisti {command}. Go on with that command.')
            raise InputError(problem.format(file=file.path, command=command), "bad_file")
        return match

    def _offer_latest(self, confirm: Callable[[str], bool]) -> SavedMatch | None:
        file, match = self._latest(), None
        with suppress(InputError):  # a damaged old match must not stand in the way of a new one
            match = self._load(file) if file else None
        if match is None or match.standing.is_over:
            return None
        question = _("The last match stopped in round {number}, at {score}. Go on with it?")
        score = against(match.standing.scores).localized()
        if not confirm(question.format(number=len(match.rounds), score=score)):
            return None
        self._file, self._is_saved = file, True
        return match

    def _latest(self) -> MatchFile | None:
        paths = [path for path in own_folder().glob(f"{self._command}-*.json") if path.is_file()]
        return MatchFile(max(paths, key=os.path.getmtime)) if paths else None

    def _new_file(self) -> MatchFile:
        own_folder().mkdir(parents=True, exist_ok=True)
        stem = f"{self._command}-{time.strftime('%Y%m%d-%H%M%S')}"
        paths = (own_folder() / f"{stem}{f'-{n}' if n > 1 else ''}.json" for n in count(1))
        return MatchFile(next(path for path in paths if not path.exists()))


def own_folder() -> Path:
    return Path(click.get_app_dir("pisti"))


def refused_file(path: Path, error: InputError) -> InputError:
    problem = _('"{file}": {problem} The file was left as it is.')
    return InputError(problem.format(file=path, problem=error.localized()), error.code)

"""Everything that the user keeps, as one zip of the terminal's files."""

import io
import zipfile
import zlib
from pathlib import PurePosixPath
from typing import NamedTuple

from pisti_fast import InputError
from pisti_fast._base.language import Message
from pisti_fast._reading.files import MOST_FILE_BYTES
from pisti_fast._records.names import DRILLS, PEOPLE
from pisti_fast._records.saved_file import loaded
from pisti_fast._records.store import MemoryStore, Store
from solver._app.library import Library
from solver._dialogues.saving import PeopleSaver, ProgressSaver
from solver._drills.progress import FORMAT, Progress, ProgressFile
from solver._people import file as people_file
from solver._people.meetings import People

MOST_ZIP_BYTES = 16 << 20
MOST_FILES = 10_000
MOST_UNZIPPED_BYTES = 128 << 20


class Imported(NamedTuple):
    matches: int  # that are here now, whether or not they were before
    has_drills: bool
    has_people: bool
    problems: list[str]  # one for each file that was left out


def zipped(library: Library, store: Store) -> bytes:
    """The oldest first, and without the deleted matches."""
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name in [*reversed(library.names()), DRILLS, PEOPLE]:
            if (held := store.read(name)) is not None:
                archive.writestr(name.encode(errors="replace").decode(), held)
    return data.getvalue()


def is_zip(data: bytes) -> bool:
    return data.startswith(b"PK")


def holds_drills(data: bytes) -> bool:
    return _has_format(data, FORMAT)


def holds_people(data: bytes) -> bool:
    return _has_format(data, people_file.FORMAT)


def _has_format(data: bytes, format: str) -> bool:
    """By its content, as a second download gets another name. Zero bytes are UTF-16's."""
    return f'"{format}"'.encode() in data.replace(b"\0", b"")


def unzipped(data: bytes) -> list[tuple[str, bytes]]:
    """Its JSON files, from any of its folders. A system's hidden files are passed over."""
    too_large = Message(
        "A zip may have {most} MiB, with {count} files of {unzipped} MiB in all.",
        most=MOST_ZIP_BYTES >> 20,
        count=MOST_FILES,
        unzipped=MOST_UNZIPPED_BYTES >> 20,
    )
    if len(data) > MOST_ZIP_BYTES:
        raise InputError(too_large, "too_large")
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        named = [(PurePosixPath(each.filename).name, each) for each in archive.infolist()]
        wanted = [(n, each) for n, each in named if n.lower().endswith(".json") and n[0] != "."]
        if wanted[MOST_FILES:] or sum(each.file_size for _, each in wanted) > MOST_UNZIPPED_BYTES:
            raise InputError(too_large, "too_large")
        return [(name, archive.open(each).read(MOST_FILE_BYTES + 1)) for name, each in wanted]
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, RuntimeError, ValueError, EOFError, OSError):
        message = Message("That zip is damaged, has a password, or is packed in a rare way.")
        raise InputError(message, "bad_file") from None


def add_all(files: list[tuple[str, bytes]], library: Library, store: Store) -> Imported:
    """Nothing that is here is lost, and a bad file does not hold up the others."""
    matches, has_drills, has_people, problems, known = 0, False, False, [], library.by_content()
    for name, data in files:
        try:
            if holds_people(data):
                _add_people(data, store)
                has_people = True
            elif holds_drills(data):
                _add_drills(data, store)
                has_drills = True
            else:
                library.add(name, data, known)
                matches += 1
        except InputError as error:
            problems.append(error.localized())
    return Imported(matches, has_drills, has_people, problems)


def _add_drills(data: bytes, store: Store) -> None:
    """A drill that is here keeps its own schedule, so a second import changes nothing."""
    (memory := MemoryStore()).write(DRILLS, data, None)
    theirs = loaded(ProgressFile(memory, DRILLS)) or Progress()

    def merged(ours: Progress) -> Progress:
        asked, right = max((ours.asked, ours.right), (theirs.asked, theirs.right))
        counting = max(ours.counting, theirs.counting, key=lambda each: each.asked)
        return ours.with_drills(theirs.drills)._replace(asked=asked, right=right, counting=counting)

    if warnings := list(ProgressSaver(store, DRILLS).save(merged)):
        raise InputError(warnings[0].text)


def _add_people(data: bytes, store: Store) -> None:
    (memory := MemoryStore()).write(PEOPLE, data, None)
    theirs = loaded(people_file.PeopleFile(memory, PEOPLE)) or People()
    PeopleSaver(store).save_or_refuse(lambda ours: ours.merged(theirs))

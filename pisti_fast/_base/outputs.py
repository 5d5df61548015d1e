"""Files that a flag names to be written, and the one rule for what they may hold already."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import BinaryIO

from pisti_fast._base.errors import InputError, printable
from pisti_fast._base.language import Message
from pisti_fast._base.writing import check_folder, is_stream, remove_leftovers, replace_file

Kind = Callable[[str], object]  # whether a file that begins with this text is of the kind

_OPENING_BYTES = 1 << 20  # room for the longest answer of a batch


def check_replaceable(path: str, file: BinaryIO, kind: Kind) -> None:
    """The rule: only an empty file, or an earlier output of the same kind, is written over."""
    file.seek(0)
    opening = file.read(_OPENING_BYTES).decode("utf-8-sig", "replace").lstrip()
    if opening and not kind(opening):
        message = Message(
            '"{file}" holds something else, which would be lost. Choose another file.',
            file=printable(path),
        )
        raise InputError(message, "bad_file")


def check_output(path: str, kind: Kind) -> None:
    """Raise InputError or OSError now, and not after the work, if `path` may not be written."""
    if is_stream(path):
        os.stat(path)
        return
    try:
        with Path(path).open("r+b") as file:
            check_replaceable(path, file, kind)
    except FileNotFoundError:
        check_folder(Path(path))


def write_output(path: str, kind: Kind, data: bytes) -> None:
    """Write all of it at once. The file is checked again, as the work may have taken an hour."""
    file, check = Path(path), partial(check_output, path, kind)
    if is_stream(path) or not os.access(file.resolve().parent, os.W_OK):  # no room for a draft
        with opened_output(path, kind) as stream:
            stream.write(data)
    else:
        remove_leftovers(file)
        replace_file(file, data, check)


def opened_output(path: str, kind: Kind) -> BinaryIO:
    """To write piece by piece: a file is emptied, and a stream keeps what it has."""
    check_output(path, kind)
    return open(path, "ab" if is_stream(path) else "wb")

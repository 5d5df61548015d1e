"""One request, from a file and from flags."""

import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, BinaryIO

from pisti_fast import InputError, Round, View, parse_cards
from pisti_fast._base.errors import cannot_open
from pisti_fast._base.language import _
from pisti_fast._game.line import is_line, read_line
from pisti_fast._reading.files import read_file
from pisti_fast._reading.forms import POSITION_KEYS, assuming
from pisti_fast._reading.what_ifs import WHAT_IF_KEYS
from solver._service.requests import Request, checked_keys, overridden
from solver.cli.command import refuse, stray_words
from solver.cli.options import given

if TYPE_CHECKING:
    from pisti_fast._records.saved import SavedMatch


@contextmanager
def opened(path: str) -> Iterator[BinaryIO]:
    """A file to read, or standard input for `-`."""
    if path == "-":
        yield sys.stdin.buffer
        return
    try:
        stream = open(path, "rb")  # noqa: SIM115
    except OSError as error:
        raise cannot_open(path, error) from None
    with stream:
        yield stream


def is_typed_line(file: str) -> bool:
    """Whether a position's one line stands in place of a file."""
    return is_line(file) and not os.path.exists(file)


def read_keys(file: str | None) -> dict[str, Any]:
    """What a file holds, its keys as yet unchecked."""
    if file is None:
        return {}
    if is_typed_line(file):
        return read_line(file)
    if not os.path.exists(file) and _is_cards(file):
        refuse(stray_words(file))
    with opened(file) as stream:
        return read_file(stream)


def checked_flags(flags: Mapping[str, Any]) -> Request:
    """Those that were given. Click has refused any unknown one, but left their text as typed."""
    return checked_keys(given(flags), tuple(flags))


def request_from(
    file: str | None,
    keys: Mapping[str, Any],
    flags: Mapping[str, Any],
    own_keys: tuple[str, ...] = (),
) -> Request:
    """The file's `keys`, overridden by the flags. `own_keys` are those that are no position's."""
    request = overridden(checked_keys(keys, own_keys), checked_flags(flags))
    if file is None and not request.keys() & POSITION_KEYS:
        refuse(_("No position was given. Use flags, or name a file."))
    return request


def request_or_moment(
    file: str | None, flags: Mapping[str, Any], own_keys: tuple[str, ...]
) -> tuple[Request, Round | View | None]:
    """If the file is a saved match, the moment of it that the flags name comes with them."""
    keys = read_keys(file)
    allowed = ("round", "play", "history", "unseen", *WHAT_IF_KEYS)
    match = "format" in keys and saved_match(keys, {**flags, **dict.fromkeys(allowed)})
    if not match:
        return request_from(file, keys, flags, own_keys), None
    from pisti_fast._records.moments import moment_of
    from solver._service.earlier_rounds import history_before

    request = given(flags)
    earlier, assumed = history_before(match, request)
    moment = moment_of(match, request.get("round"), request.get("play"), earlier)
    return request, assuming(moment, *assumed)  # type: ignore[type-var]  # either kind will do


def _is_cards(text: str) -> bool:
    try:
        return bool(parse_cards(text))
    except InputError:
        return False


def saved_match(keys: Mapping[str, Any], flags: Mapping[str, Any]) -> "SavedMatch | None":
    """The match in a file's keys; None if they are a position's. `flags` must not amend it."""
    from pisti_fast._records.format import is_saved_match, read_match  # a hint must not wait for it

    if not is_saved_match(keys):
        return None
    for key in (key for key in given(flags) if key in POSITION_KEYS):
        problem = _("{flag} does not go with a saved match. Leave it out.")
        refuse(problem.format(flag="--" + key.replace("_", "-")))
    return read_match(keys)

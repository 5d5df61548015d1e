"""The flag --history: earlier rounds with the same people, from files or a position's line."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from pisti_fast import InputError
from pisti_fast._base.errors import printable
from pisti_fast._base.language import Message
from pisti_fast._game.line import read_line
from pisti_fast._reading.files import read_positions
from solver.cli.input import is_typed_line, opened, saved_match
from solver.cli.options import position_option


def history_in(sources: Sequence[str]) -> list[Any] | None:
    rounds = []
    for source in sources:
        try:
            rounds += _rounds_in(source)
        except InputError as error:
            if error.code == "bad_file":
                raise
            message = Message("In {path}: {problem}", path=printable(source), problem=error.message)
            raise InputError(message, error.code, "history") from None
    return rounds or None


def _rounds_in(source: str) -> list[Any]:
    if is_typed_line(source):
        items = [read_line(source)]
    else:
        with opened(source) as stream:
            items = read_positions(stream)
    first = items[0] if len(items) == 1 and isinstance(items[0], dict) else {}
    if match := first and saved_match(first, {}):
        return list(match.past(len(match.rounds) - (match.current.points is None)))
    return first["history"] if isinstance(first.get("history"), list) else items


_flag = partial(
    position_option,
    "--history",
    metavar="FILE",
    multiple=True,
    help="Earlier rounds with the same people, or a saved match. It may be repeated.",
)
history_option = _flag(callback=lambda _context, _param, sources: history_in(sources))
history_sources_option = _flag()  # for a command that must also know where the rounds came from

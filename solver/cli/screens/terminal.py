"""Plain lines, JSON and figures, none of which waits for Rich to load."""

import codecs
import io
import json
import sys
import unicodedata

from pisti_fast._base.errors import printable
from pisti_fast._base.language import translated
from solver._texts.figures import plus_minus

# One character for one, so that tables keep their shape.
_PLAIN = dict(zip("♣♦♥♠ı─│·–—−’‘“”…×≈←→█", "CDHSi-|----''\"\".x~<>#", strict=True))


def _plain_letters(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    letters = error.object[error.start : error.end]
    plain = "".join(_PLAIN.get(c) or unicodedata.normalize("NFD", c)[0] for c in letters)
    return plain.encode("ascii", "replace").decode(), error.end


def prepare_streams() -> None:
    """Where the terminal lacks a character, print the nearest: 10♦ as 10D, ş as s.

    Each line is written at once, so that Ctrl-C has nothing to flush into a pipe that may be full.
    """
    codecs.register_error("pisti", _plain_letters)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="pisti", line_buffering=True)


def symbol(wanted: str, otherwise: str) -> str:
    """`wanted` if standard output can encode it."""
    try:
        wanted.encode(sys.stdout.encoding or "ascii")
    except UnicodeEncodeError:
        return otherwise
    return wanted


def tell(message: str) -> None:
    """Write a line for people on standard error."""
    print(printable(message), file=sys.stderr, flush=True)


def print_json(answer: object) -> None:
    print(json.dumps(translated(answer)), flush=True)


def margin_sign() -> str:
    return symbol("±", "+/-")


def interval(half_width: float | None, digits: int = 1) -> str:
    """To follow a figure; nothing if it has no interval."""
    return "" if half_width is None else " " + plus_minus(half_width, digits, margin_sign())

"""Plain lines, JSON and figures, none of which waits for Rich to load."""

import codecs
import io
import json
import sys
import unicodedata

from pisti_fast._base.errors import printable
from pisti_fast._base.language import Message, _, translated

# One character for one, so that tables keep their shape.
_PLAIN = dict(zip("♣♦♥♠ı─│·–—−’‘“”…×≈←→█", "CDHSi-|----''\"\".x~<>#", strict=True))
_ROUNDING_NOISE = 1e-4  # what sums of equal samples may leave of an interval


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


def for_people(text: str) -> str:
    return text.localized() if isinstance(text, Message) else text


def signed(value: float, digits: int = 0) -> str:
    """`+1.8`, `-3` or `0.0`."""
    return f"{value:+.{digits}f}" if round(value, digits) else f"{0:.{digits}f}"


def plus_minus(half_width: float, digits: int = 1) -> str:
    """An estimate never shows as ±0, which would pass for exact."""
    shown = max(half_width, 10.0**-digits) if half_width > _ROUNDING_NOISE else 0
    return f"{symbol('±', '+/-')}{shown:.{digits}f}"


def interval(half_width: float | None, digits: int = 1) -> str:
    """To follow a figure; nothing if it has no interval."""
    return "" if half_width is None else " " + plus_minus(half_width, digits)


def percent(share: float, digits: int = 0) -> str:
    """A share from 0 to 1. Only what is certain shows as 0% or 100%."""
    step = 10.0**-digits
    number = f"{100 * share:.{digits}f}"
    bound = ""
    if 0 < 100 * share < step:
        bound, number = "<", f"{step:.{digits}f}"
    elif 100 - step < 100 * share < 100:
        bound, number = ">", f"{100 - step:.{digits}f}"
    # Turkish writes the sign first.
    return bound + _("{number}%").format(number=number)

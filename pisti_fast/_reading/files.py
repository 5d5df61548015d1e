"""Files as people save them: from bytes to the keys of a position."""

import codecs
import json
import math
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from typing import Any, BinaryIO, NoReturn

from pisti_fast._base.arguments import plain_key, repeated_key
from pisti_fast._base.errors import InputError, quoted
from pisti_fast._base.language import Message
from pisti_fast._base.pasted import visible
from pisti_fast._game.line import is_line, read_line
from pisti_fast._reading.forms import POSITION_KEYS

SAVED_MATCH_FORMAT = "pisti-match"  # the value of the key `format`

MOST_FILE_BYTES = 1 << 20
MOST_LINE_BYTES = 1 << 16
MOST_NESTING = 16

# Patterns are compiled when first used, as a hint from flags needs none.
_STRING = r'"(?:[^"\\]|\\.)*+"?'
_KEY_LINE = r"\s*(?:--)?[\"']?([^\W\d][\w -]{0,40}?)[\"']?\s*[:=：](.*)"
# No key is also a card, so a known key needs no colon: spreadsheets part it off in other ways.
_KNOWN_KEY_LINE = rf"(?i)\s*({'|'.join(POSITION_KEYS)})(?:[\s,;]+|$)(.*)"
_QUOTED_CELLS = r'"[^"]*"(?:[,;\t]+"[^"]*")+[,;\s]*'  # a row of a spreadsheet
_NO_DATA = r"[\s;,]*|\s*---\s*|sep=."  # the last is Excel's


def read_file(stream: BinaryIO) -> dict[str, Any]:
    """The keys in an open position file."""
    return parse_position(stream.read(MOST_FILE_BYTES + 1))


def parse_position(data: bytes) -> dict[str, Any]:
    """The keys in a file that holds a JSON object, `key: value` lines, or a position's line."""
    return _parse_lines(_lines_of(data))


def _parse_lines(lines: list[str]) -> dict[str, Any]:
    text = "\n".join(lines)
    if not text.lstrip().startswith("{") and is_line(text):
        return read_line(text)
    return parse_object(text) if text.lstrip()[0] in "{[" else _parse_key_lines(lines)


def read_positions(stream: BinaryIO) -> list[Any]:
    """What an open file lists: in a JSON array, one to a line, or just one."""
    lines = _lines_of(stream.read(MOST_FILE_BYTES + 1))
    filled = [line for line in map(str.strip, lines) if line]
    if filled[0].startswith("[") and not is_line(filled[0]):
        return list(_parse_json("\n".join(lines)))
    if filled[1:] and all(line[0] + line[-1] == "{}" or is_line(line) for line in filled):
        return [_parse_listed(line, number) for number, line in enumerate(filled, 1)]
    return [_parse_lines(lines)]


def _parse_listed(line: str, number: int) -> dict[str, Any]:
    try:
        return _parse_lines([line])
    except InputError as error:
        message = Message("Round {number}: {problem}", number=number, problem=error.message)
        raise InputError(message, error.code, error.field) from None


def _lines_of(data: bytes) -> list[str]:
    """Without comments; at least one is not blank."""
    if len(data) > MOST_FILE_BYTES:
        message = Message(
            "The file is larger than {limit} bytes. For many positions, use --batch.",
            limit=MOST_FILE_BYTES,
        )
        raise InputError(message, "too_large")
    text = decode(data)
    lines = [without_comment(line) for line in re.split("\r\n|\r|\n", visible(text, gap=" "))]
    opening = next((line.strip() for line in lines if line.strip()), "")
    if not opening:
        raise InputError(Message("The file is empty. It should hold a position."), "empty")
    if opening.startswith(("{\\rtf", "<", "PK\x03", "%PDF")) and not is_line(opening):
        raise _not_text()
    return lines


def decode(data: bytes) -> str:
    """Text from UTF-8, UTF-16, UTF-32 or Windows Turkish, without any byte-order mark."""
    # Detectors that go by statistics misread texts as short as ours: 7♥ in UTF-8 passes for UTF-16.
    for attempt in (json.detect_encoding(data), "cp1254"):
        with suppress(UnicodeDecodeError):
            text = data.decode(attempt).rstrip("\0\x1a")  # padding, and DOS's end of file
            if "\0" not in text:
                return text.replace("\ufeff", "")
    raise _not_text()


def narrowed(reads: Iterator[bytes]) -> Iterator[bytes]:
    """A stream with UTF-16 or UTF-32 as UTF-8, so that it can be cut into lines to `decode`."""
    head = b""
    for data in reads:
        head += data
        if len(head) >= 4 or b"\n" in head:
            break
    reads, encoding = chain([head], reads), json.detect_encoding(head)
    if encoding.startswith("utf-8"):  # or Windows Turkish
        return reads
    return (text.encode() for text in codecs.iterdecode(reads, encoding, "replace"))


def _not_text() -> InputError:
    message = Message("This is not plain text. Save it as plain text, in UTF-8.")
    return InputError(message, "bad_encoding")


def without_comment(line: str) -> str:
    if line.startswith("```"):  # pasted with its Markdown fence
        return ""
    if "#" not in line and "//" not in line:
        return line
    # `//` opens a comment only after a space or a comma, as hands are parted by slashes.
    for found in re.finditer(rf"{_STRING}|#|(?<![^\s,{{])//", line):
        if not found[0].startswith('"'):
            return line[: found.start()]
    return line


def _parse_key_lines(lines: list[str]) -> dict[str, Any]:
    """A line without a key continues the list of the key before it."""
    values: dict[str, list[str]] = {}
    current: list[str] | None = None
    for number, row in enumerate(lines, 1):
        is_quoted = re.fullmatch(_QUOTED_CELLS, row) and re.match(
            _KNOWN_KEY_LINE, row.split('"')[1]
        )
        line = row.replace('"', "") if is_quoted else row
        if re.fullmatch(_NO_DATA, line):
            continue
        if found := re.fullmatch(_KEY_LINE, line) or re.fullmatch(_KNOWN_KEY_LINE, line):
            key = plain_key(found[1])
            if key in values:
                raise repeated_key(key)
            current = values[key] = [found[2]]
        elif current is not None:
            current.append(line)
        else:
            message = Message(
                "Line {number}, {text}, has no key. Write lines such as hand: 7H JS, "
                "and start a comment with #.",
                number=number,
                text=quoted(line.strip()),
            )
            raise InputError(message, "bad_syntax")
    return {key: _value(key, parts) for key, parts in values.items()}


def _value(key: str, lines: list[str]) -> Any:
    parts = [part for line in lines if (part := line.strip().rstrip(";,").rstrip())]
    text = "\n".join(parts)
    if text == "null":
        return None
    if text.startswith(("[", "{")):
        try:
            return _parse_json(text)
        except InputError:
            pass  # such as [7H, JS], which reads as a list of cards all the same
    parts = [re.sub(r"\bnull\b", "?", part) for part in parts]
    text = "\n".join(parts)
    if parts and all(part.startswith("- ") for part in parts) and "/" not in text:  # YAML's list
        return [part[2:] for part in parts]
    if key == "hands" and "/" not in text:  # one hand a line
        return parts
    quotes = text[:1] + text[-1:]
    return text[1:-1] if len(text) > 1 and quotes in ('""', "''", "“”") else text


def parse_object(text: str) -> dict[str, Any]:
    """One JSON object, such as a line of a batch."""
    value = None if text.lstrip().startswith("[") else _parse_json(text)
    if not isinstance(value, dict):
        message = Message(
            'A position must be one JSON object, such as {{"hand": "7H JS"}}. '
            "A batch has one on each line, with no array around them."
        )
        raise InputError(message, "bad_json")
    return value


def as_written(text: str, key: str) -> str:
    """The JSON text of a key's value, in an object that has parsed. It is escaped to ASCII."""
    end, found = 0, None
    while found != key:
        found, end = _DECODER.raw_decode(text, text.index('"', end))
        start = len(text) - len(text[end:].lstrip(": \t"))
        end = _DECODER.raw_decode(text, start)[1]
    # A tab can stand only between values, and any other such character only in a string.
    return re.sub("[^ -~]", lambda c: json.dumps(c[0])[1:-1], text[start:end].replace("\t", " "))


def _parse_json(text: str) -> Any:
    if text.count("[") + text.count("{") > MOST_NESTING:
        _check_nesting(text)
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError as error:
        raise InputError(_json_problem(text, error), "bad_json") from None
    except InputError:
        raise
    except ValueError:  # an integer of thousands of digits
        _bad_number("")


def _check_nesting(text: str) -> None:
    depth = 0
    for found in re.finditer(rf"{_STRING}|[\[\]{{}}]", text):
        depth += (found[0] in ("[", "{")) - (found[0] in ("]", "}"))
        if depth > MOST_NESTING:
            message = Message("The JSON is nested more than {limit} deep.", limit=MOST_NESTING)
            raise InputError(message, "too_large")


def _json_problem(text: str, error: json.JSONDecodeError) -> Message:
    place = {"line": error.lineno, "column": error.colno}
    before, rest = text[: error.pos].rstrip(), text[error.pos :].strip()
    if error.msg == "Extra data" and rest.startswith("{"):
        return Message("There is more than one JSON object. For one position a line, use --batch.")
    if not rest or error.msg.startswith("Unterminated"):
        return Message("The JSON ends too soon. Close every quote and bracket.")
    if rest[0] in "'“”„‘’":
        return Message(
            'JSON needs straight double quotes (") at line {line}, column {column}.', **place
        )
    if rest[0] == "," or (before.endswith(",") and rest[0] in "]}"):
        return Message("The JSON has a comma too many at line {line}, column {column}.", **place)
    return Message(
        "This is not valid JSON at line {line}, column {column}, near {text}. "
        "Check the quotes and commas.",
        text=quoted(rest[:20]),
        **place,
    )


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = {}
    for key, value in pairs:
        if key in found:
            raise repeated_key(key)
        found[key] = value
    return found


def _float(text: str) -> float:
    number = float(text)
    return number if math.isfinite(number) else _bad_number(text)


def _bad_number(_text: str) -> NoReturn:
    raise InputError(Message("The JSON has a number that is too large, or NaN."), "bad_json")


_DECODER = json.JSONDecoder(
    object_pairs_hook=_object, parse_float=_float, parse_constant=_bad_number
)

"""A stream's lines as they arrive, in bounded memory, whatever its encoding and line ends."""

import select
from collections.abc import Iterator
from typing import BinaryIO

from pisti_fast._base.pasted import INVISIBLE
from pisti_fast._reading.files import MOST_LINE_BYTES, narrowed

Line = tuple[int, bytes]  # its number from 1, and its text in UTF-8 or a one-byte encoding

_READ_BYTES = 1 << 19
_BLANK = " \t\xa0\x0c\x1a\0" + INVISIBLE  # 1A ends a DOS file


def line_blocks(stream: BinaryIO) -> Iterator[list[Line]]:
    """The lines that each read completes, numbered, but for blank ones and comments."""
    count = 0
    for texts in all_lines(stream):
        block = [
            (number, text[: MOST_LINE_BYTES + 1])
            for number, text in enumerate(texts, count + 1)
            if text[:1] == b"{" or _holds_request(text)
        ]
        count += len(texts)
        if block:
            yield block


def all_lines(stream: BinaryIO) -> Iterator[list[bytes]]:
    """The lines that each read completes.

    A line past the limit is given, cut short, as soon as it is too long; its rest is dropped.
    """
    unfinished = b""
    dropping = after_return = False
    for data in narrowed(_reads(stream)):
        if after_return:  # a read ended between CR and LF
            data = data.removeprefix(b"\n")
        after_return = data.endswith(b"\r")
        if b"\r" in data:
            data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        texts = data.split(b"\n")
        texts[0] = unfinished + texts[0]
        unfinished = texts.pop()
        if dropping:
            dropping = not texts
            texts, unfinished = texts[1:], b"" if dropping else unfinished
        if len(unfinished) > MOST_LINE_BYTES:
            texts.append(unfinished)
            unfinished, dropping = b"", True
        yield texts
    if unfinished.strip(b"\0\x1a"):
        yield [unfinished]


def count_lines(path: str) -> int:
    """About how many lines a file has, for a progress bar."""
    with open(path, "rb") as stream:
        return sum(data.count(b"\n") for data in _reads(stream))


def _holds_request(text: bytes) -> bool:
    if len(text) > MOST_LINE_BYTES:
        return True
    opening = text.decode(errors="replace").lstrip(_BLANK)
    return bool(opening) and not opening.startswith(("#", "//", "```"))


def _reads(stream: BinaryIO) -> Iterator[bytes]:
    # The raw stream gives what has come without waiting for more, and holds no lock meanwhile.
    raw = getattr(stream, "raw", stream)
    while (data := raw.read(_READ_BYTES)) != b"":
        if data is None:  # the parent process made the pipe non-blocking
            select.select([raw], [], [])
        else:
            yield data

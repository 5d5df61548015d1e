"""FILE.resume, which says what each answer in FILE was an answer to.

Its first line is JSON, with the options. Then each answer has a line with two checksums of eight
hex digits: of the input line and its number, and of the answer.
That line is written before its answer, so whenever a run dies, every whole answer has one.
"""

import json
import re
import zlib
from collections.abc import Mapping
from typing import BinaryIO, NamedTuple

from solver._service.batch.jobs import Answers, hex_lines

FORMAT = 2
_CHECKSUMS = re.compile(rb"([0-9a-f]{8}) ([0-9a-f]{8})\r?\n")

is_journal = re.compile(r'{"format": \d+, "version": "').match


class Checksums(NamedTuple):
    input: bytes  # of the input line, as `checksums` writes it
    answer: int


def journal_path(path: str) -> str:
    return f"{path}.resume"


def header(options: Mapping[str, object]) -> bytes:
    return json.dumps({"format": FORMAT, **options}).encode() + b"\n"


def history_checksum(rounds: object) -> int:
    """What stands for the option `history`. A round's `seats` count only where it has any."""
    return zlib.crc32(repr(rounds).replace(", seats=()", "").encode())


def checksum_lines(answers: Answers) -> bytes:
    """Filled in by columns, as a loop over the lines would hold the GIL for longer."""
    given = hex_lines([*map(zlib.crc32, answers.text.splitlines())])
    both = bytearray(b" " * 2 * len(given))
    for column in range(8):
        both[column::18] = answers.checksums[column::9]
    for column in range(9):
        both[9 + column :: 18] = given[column::9]
    return bytes(both)


def changed_options(earlier: Mapping[str, object], options: Mapping[str, object]) -> list[str]:
    """Those that differ from a header's. Any version may finish what another began."""
    now = json.loads(header(options))
    return [
        key for key in {**earlier, **now} if key != "version" and earlier.get(key) != now.get(key)
    ]


def read_checksums(journal: BinaryIO) -> Checksums | None:
    """None at the end, whether that is whole or not."""
    found = _CHECKSUMS.fullmatch(journal.readline(32))
    return found and Checksums(found[1] + b"\n", int(found[2], 16))

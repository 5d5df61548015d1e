"""Numbered lists of cards, such as `2. 3D 3. 4S`, whose numbers must not pass for ranks."""

import re
from collections.abc import Callable
from itertools import pairwise
from typing import TypeVar

from pisti_fast._base.errors import CardError
from pisti_fast._base.language import Message

T = TypeVar("T")

_LABEL = re.compile(
    r"""(?<![^\s,;|\["']) \(? ([0-9]{1,3})
    (?: \.?\) | [.:-](?!\S) | \.(?=\w\w?[cdhs♣♦♥♠](?!\w)) )  # 2) or 2. or 2: or 2.7H
    (?![ \t]*[,;|(\[])""",
    re.VERBOSE | re.IGNORECASE,
)


def without_numbering(text: str, read: Callable[[str], list[T]]) -> list[T]:
    """What `read` finds in the items of a numbered list, or else in the whole text."""
    numbers: list[int] = []
    items: list[list[T]] = []  # what stands before each number, and after the last
    start = 0
    for label in _LABEL.finditer(text):
        # A figure that an item needs is its rank: "1. kupa 7." or "1. 7."
        item = _attempt(read, text[start : label.start()])
        if item and not numbers and text[: label.start()].rstrip().endswith("."):
            break  # full stops part the cards: "7H. 5. K. 6."
        if item or (item is not None and not numbers):
            numbers.append(int(label[1]))
            items.append(item)
            start = label.end()
    rest = text[start:]
    is_dotted = text[:start].endswith(".") and "." in rest and 2 <= numbers[0] <= 10
    if not numbers or (len(numbers) == 1 and (items[0] or is_dotted or not _attempt(read, rest))):
        return read(text)  # "7H 8. 9S", "7. K. 9S" or "7. karo"
    items.append(read(rest))
    # Numbers count the items, or the cards in them.
    steps = zip(pairwise(numbers), items[1:], strict=False)
    jump = next((pair for pair, item in steps if pair[1] - pair[0] not in (1, len(item))), None)
    if jump and all(word.endswith(".") for word in text.split()[:-1]):
        return read(text)  # "7. K. 9. 2."
    if jump:
        message = Message(
            "The numbering goes from {first} to {second}. Mend it, or leave it out.",
            first=jump[0],
            second=jump[1],
        )
        raise CardError(message, "ambiguous_card")
    return [card for item in items for card in item]


def _attempt(read: Callable[[str], list[T]], text: str) -> list[T] | None:
    try:
        return read(text)
    except CardError as error:
        if error.code == "too_large":
            raise
        return None

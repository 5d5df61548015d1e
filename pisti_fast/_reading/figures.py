"""Numbers where cards are expected. They are ranks, unless the key `numbers` says `cards`."""

import re
from collections.abc import Iterable, Mapping
from itertools import islice
from numbers import Integral
from typing import Any

from pisti_fast._base.arguments import read_choice
from pisti_fast._base.errors import CardError, quoted
from pisti_fast._base.language import Message
from pisti_fast._cards.card import Card
from pisti_fast._cards.lists import in_key
from pisti_fast._cards.numbers import MOST_ITEMS, NAMES, RANK_LETTERS
from pisti_fast._game.line import BY_SEAT_KEYS, CARD_KEYS

# Without `numbers` only what no two programs count differently is read, and that is said.
_MEANINGS = {
    None: dict(enumerate(RANK_LETTERS[1:10], 2)),
    "ranks": dict(enumerate(RANK_LETTERS + "A", 1)),
    "cards": dict(enumerate(NAMES)),
}
_FIGURES_ONLY = re.compile(r"(?:[0-9]{1,9}\b|[\s,;/|\[\]?]|-(?![0-9]))*+")
_LONE_FIGURE = re.compile(r"(?<![^\s,;/|\[(])[0-9]+(?![^\s,;/|\]).:])")


def with_numbers_named(given: Mapping[str, Any], assumed: list[Message]) -> dict[str, Any]:
    """A position's keys, with a name in place of each number that stands for a card."""
    meaning = given.get("numbers")
    reader = _Reader(
        None if meaning is None else read_choice("numbers", meaning, ("ranks", "cards"))
    )
    named, guessed = dict(given), []
    for key in (key for key in given if key in CARD_KEYS or key in BY_SEAT_KEYS):
        before = reader.count
        try:
            if key in CARD_KEYS:
                named[key] = reader.named(given[key], depth=2 if key == "hands" else 1)
            elif isinstance(given[key], Mapping):
                named[key] = {seat: reader.named(cards, 1) for seat, cards in given[key].items()}
        except CardError as error:
            raise in_key(key, error) from None
        if meaning is None and reader.count > before:
            guessed.append(key)
    if guessed:
        message = Message(
            "The numbers in {keys} are taken to be ranks. "
            "If they are card numbers, from 0 to 51, set numbers to cards.",
            keys=guessed,
        )
        assumed.append(message)
    return named


class _Reader:
    def __init__(self, meaning: str | None) -> None:
        self._meaning = meaning
        self.count = 0  # of the numbers read

    def named(self, value: object, depth: int) -> object:
        if isinstance(value, str):
            return self._text(value) if self._meaning else value
        if isinstance(value, list) and not self._meaning and {*map(type, value)} <= {str, Card}:
            return value  # the usual case, and a history has thousands of cards
        if isinstance(value, float) and value.is_integer():  # as spreadsheets export them
            return self._name(int(value))
        if isinstance(value, Integral) and not isinstance(value, Card | bool):
            return self._name(int(value))
        if depth and isinstance(value, Iterable) and not isinstance(value, Mapping | bytes):
            return [self.named(item, depth - 1) for item in islice(value, MOST_ITEMS + 1)]
        return value

    def _text(self, text: str) -> str:
        if _FIGURES_ONLY.fullmatch(text):
            return re.sub("[0-9]+", lambda figure: self._name(int(figure[0])), text)
        if self._meaning == "cards" and _LONE_FIGURE.search(text):
            message = Message(
                "numbers is cards, so {text} must hold card numbers only, or none.",
                text=quoted(text),
            )
            raise CardError(message, "ambiguous_card")
        return text

    def _name(self, number: int) -> str:
        self.count += 1
        if name := _MEANINGS[self._meaning].get(number):
            return name
        message = Message(
            "{text} is not a card. A number is a rank from 2 to 10; with numbers set to ranks, "
            "a rank from 1 to 14; and with numbers set to cards, a card from 0 to 51.",
            text=quoted(number),
        )
        raise CardError(message, "bad_card")

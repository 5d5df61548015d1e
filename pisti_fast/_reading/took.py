"""The key `took`: which of the plays that were missed captured the pile."""

import re
from collections.abc import Mapping

from pisti_fast._base.arguments import read_int
from pisti_fast._base.errors import PositionError
from pisti_fast._base.language import Message
from pisti_fast._cards.card import NO_CARD
from pisti_fast._game.origins import Pile, SeenSnapshot, SeenStart
from pisti_fast._game.rules import PLAYS, Rules


def read_took(
    keys: Mapping[str, object], origin: SeenStart | SeenSnapshot, played: Pile, rules: Rules
) -> frozenset[int]:
    """The plies of those plays. The key counts from 1, among the plays that are listed."""
    if "took" not in keys:
        return frozenset()
    numbers, record = read_numbers("took", keys["took"], len(played)), origin.record(rules)
    for number, card in enumerate(played, 1):
        if number in numbers and (card is not None or not record.table["pile"]):
            message = Message(
                "took has {number}, but that play is not a ? that fell on a pile.", number=number
            )
            raise PositionError(message, "bad_value", "took")
        record = record.after(NO_CARD if card is None else card, number in numbers)
    return frozenset(origin.ply + number - 1 for number in numbers)


def read_numbers(key: str, value: object, high: int, low: int = 1) -> list[int]:
    """`[5, 17]`, `"5,17"` or `5`, each from `low` to `high`."""
    if isinstance(value, str):
        value = re.split(r"[\s,;-]+", value.strip("[]() \t\r\n"), maxsplit=PLAYS)
    items = value if isinstance(value, list | tuple) else [value]
    return [read_int(key, item, low, high) for item in items]

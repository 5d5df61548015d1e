"""The keys by which a player says what they know. Whether any layout fits is asked in `solver`."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from pisti_fast._base.arguments import read_bool, read_choice
from pisti_fast._base.errors import PositionError, quoted
from pisti_fast._base.language import Message
from pisti_fast._cards.lists import read_cards
from pisti_fast._cards.numbers import MOST_CARD_TEXT, too_long
from pisti_fast._game.rules import Rules
from pisti_fast._game.suppositions import OTHERS, BySeat, Supposed, Suppositions
from pisti_fast._game.view import View
from pisti_fast._reading.seats import chairs_named

NARROWING_KEYS = ("out", "holds", "lacks")
WHAT_IF_KEYS = (*NARROWING_KEYS, "others", "read_plays")
_MOST_CARDS = 156  # every card, for each of three seats
# A seat and its colon begin an entry. `7:H` is a card, as no rank is a suit's letter.
_ENTRY = r"(?i)[\n/]|(?<![^\s,;])(?=\w+\s*[:=](?![CDHS♣♦♥♠](?!\w)))"
_SEAT_AND_CARDS = r"(?s)(\w+)\s*[:=]?(.*)"


def supposing(view: View, given: Mapping[str, Any]) -> View:
    """The view, with the what-ifs among these keys added to any that it has."""
    if not given.keys() & WHAT_IF_KEYS:
        return view
    return view._with(supposed=added(view._setting.supposed, given, view.seat, view.rules))


def added(before: Suppositions, given: Mapping[str, Any], seat: int, rules: Rules) -> Suppositions:
    """`seat` is that of the player who supposes."""
    holds, lacks = (_by_seat(key, given.get(key, ()), seat, rules) for key in ("holds", "lacks"))
    after = Suppositions(
        before.holds + holds,
        before.lacks + lacks,
        before.out + _cards("out", given.get("out")),
        read_choice("others", given["others"], OTHERS) if "others" in given else before.others,
        read_bool("read_plays", given.get("read_plays", before.read_plays)),
    )
    if max(map(len, after[:3])) > _MOST_CARDS:
        raise too_long()
    return after


def _cards(key: str, value: object) -> tuple[Supposed, ...]:
    return tuple(card for card in read_cards(key, value) if card is not None)


def _by_seat(key: str, value: object, seat: int, rules: Rules) -> BySeat:
    players = rules.players
    pairs: list[tuple[int, Supposed]] = []
    for who, cards in _entries(key, value):
        chairs = chairs_named(key, str(who), seat, rules)
        if not chairs:
            message = Message(
                "In {key}, {text} is not one of the other seats: {seats}. "
                'Write a seat and its cards, as in "next: J 7H".',
                key=key,
                text=quoted(who),
                seats=[(seat + on) % players + 1 for on in range(players - 1)],
            )
            raise PositionError(message, "bad_value", key)
        named = _cards(key, cards)
        pairs += [((seat - 1 + on) % players + 1, card) for on in chairs for card in named]
        if len(pairs) > _MOST_CARDS:
            raise too_long()
    return tuple(pairs)


def _entries(key: str, value: object) -> Iterator[tuple[object, object]]:
    if isinstance(value, Mapping):
        yield from value.items()
        return
    for text in value if isinstance(value, list | tuple) else [value]:
        if len(str(text)) > MOST_CARD_TEXT:
            raise too_long()
        for entry in filter(None, (part.strip(" ,;\r\t") for part in re.split(_ENTRY, str(text)))):
            found = re.fullmatch(_SEAT_AND_CARDS, entry)
            if not (found and found[2].strip() and isinstance(text, str)):
                message = Message(
                    'In {key}, {text} is not a seat and its cards, as in "next: J 7H".',
                    key=key,
                    text=quoted(entry),
                )
                raise PositionError(message, "bad_value", key)
            yield found[1], found[2]

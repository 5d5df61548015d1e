"""A position as one short line, with nothing in it that a chat or a shell would alter.

pisti:hand=7HJS2C9D/start=5C/played=8DxKS/holds=2:JK,3:7H

The rounds of `history` are parted by commas, and each is written `seat:1.start:5.played:8K2C...`.
"""

import re
from collections.abc import Callable, Mapping
from typing import Any

from pisti_fast._base.arguments import plain_key, repeated_key
from pisti_fast._base.errors import InputError, quoted
from pisti_fast._base.language import Message
from pisti_fast._base.pasted import clean_line
from pisti_fast._game.rules import RULE_KEYS

CARD_KEYS = (
    *("deck", "hands", "hand", "start", "played", "since", "stock"),
    *("pile", "top", "seen", "unseen", "out", "hidden", "bottom"),
)
BY_SEAT_KEYS = ("holds", "lacks")
_MARK = "pisti:"
_CARD = re.compile(r"(?i)(?:10|[A2-9TJQK])[CDHS]?|x")
_MOST_LENGTH = 64_000  # room for the longest history


def write_line(keys: Mapping[str, Any], written: Callable[[str], str]) -> str:
    """`written` gives each card of the position as its owner named it."""
    parts = [
        f"{key.replace('_', '-')}={_written_value(key, value, written)}"
        for key, value in keys.items()
        if value != [] and key != "history"
    ]
    if history := keys.get("history"):
        parts.append("history=" + ",".join(_written_round(past, keys) for past in history))
    return _MARK + "/".join(parts)


def _written_value(key: str, value: Any, written: Callable[[str], str]) -> str:
    def cards(names: str | list[str]) -> str:
        return "".join(
            "x" if n == "?" else written(n) for n in ([names] if isinstance(names, str) else names)
        )

    if key == "hands":
        return ",".join(cards(hand) or "-" for hand in value)
    if key in BY_SEAT_KEYS:
        return ",".join(f"{seat}:{''.join(names)}" for seat, names in value.items())
    if key in CARD_KEYS:
        return "".join(value) if key == "out" else cards(value)
    return ",".join(map(str, value)) if isinstance(value, list) else str(value).lower()


def _written_round(past: Mapping[str, Any], position: Mapping[str, Any]) -> str:
    """Suits tell nothing of habits, so only the cards that need one keep it."""

    def written(name: str) -> str:
        return name if name in ("2C", "TD", past.get("bottom")) else name[0]

    return ".".join(
        f"{key.replace('_', '-')}:{_written_value(key, value, written).replace(',', '-')}"
        for key, value in past.items()
        if value != [] and not (key in RULE_KEYS and value == position.get(key))
    )


def is_line(text: object) -> bool:
    return isinstance(text, str) and clean_line(text)[: len(_MARK)].lower() == _MARK


def read_line(text: str) -> dict[str, Any]:
    """Its keys, as yet unchecked. Line breaks that a narrow window has added do no harm."""
    text = clean_line(text)
    if len(text) > _MOST_LENGTH:
        message = Message("A position's line has at most {limit} characters.", limit=_MOST_LENGTH)
        raise InputError(message, "too_large")
    keys: dict[str, Any] = {}
    for part in text[len(_MARK) :].split("/"):
        name, equals, value = part.partition("=")
        if not (equals and value):
            raise _damaged(part)
        if (key := plain_key(name)) in keys:
            raise repeated_key(key)
        if key == "hands":
            keys[key] = [_cards(hand.strip("-")) for hand in value.split(",")]
        elif key == "history":
            keys[key] = [_read_round(past) for past in value.split(",")]
        elif key in BY_SEAT_KEYS:
            pairs = (entry.partition(":") for entry in value.split(","))
            keys[key] = [f"{seat}: {', '.join(_cards(cards))}" for seat, _, cards in pairs]
        else:
            keys[key] = _cards(value) if key in CARD_KEYS else value
    return keys


def _read_round(text: str) -> dict[str, Any]:
    keys: dict[str, Any] = {}
    for part in text.split("."):
        name, colon, value = part.partition(":")
        if not (colon and value):
            raise _damaged(part)
        if (key := plain_key(name)) in keys:
            raise repeated_key(key)
        keys[key] = _cards(value) if key in CARD_KEYS else value
    return keys


def _cards(text: str) -> list[str]:
    if _CARD.sub("", text):
        raise _damaged(text)
    return ["?" if card in "xX" else card.upper() for card in _CARD.findall(text)]


def _damaged(text: str) -> InputError:
    message = Message(
        "The position's line cannot be read at {text}. Copy it again, whole.", text=quoted(text)
    )
    return InputError(message, "bad_syntax")

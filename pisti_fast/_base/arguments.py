"""The keys of a position, and the values that are not cards."""

import operator
import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import SupportsIndex

from pisti_fast._base.errors import InputError, quoted
from pisti_fast._base.language import Message
from pisti_fast._base.pasted import visible
from pisti_fast._base.typos import likely_meant

BySide = tuple[int, ...]  # one figure for each side

_YES = ("true", "yes", "on", "1", "evet")
_NO = ("false", "no", "off", "0", "hayır", "hayir")
# What people call a key that they have not looked up, in English or Turkish.
_OTHER_NAMES = {
    "hand": ("el", "elim", "cards", "my_hand"),
    "hands": ("eller",),
    "pile": ("yer", "masa", "orta", "table", "board", "centre", "center", "discard"),
    "played": ("oynanan", "plays", "moves", "history"),
    "start": ("açik", "acik", "upcard"),
    "bottom": ("dip", "alt"),
    "hidden": ("kapali",),
    "deck": ("deste",),
    "seat": ("oyuncu", "sira", "turn"),
    "score": ("skor",),
    "points": ("puan",),
    "target": ("hedef",),
}


def plain_key(key: str) -> str:
    """`Jack-Pisti`, `jack pisti` and `--JACK_PİSTİ` are all `jack_pisti`."""
    lowered = visible(key).lower().replace("\u0307", "").replace("ı", "i")  # the dot is İ's
    return "_".join(lowered.replace("-", " ").split())


def known_keys(given: Mapping[str, object], known: Collection[str]) -> dict[str, object]:
    """`given` under plain keys, its texts without invisible marks; an unknown key is refused."""
    found: dict[str, object] = {}
    for written, value in given.items():
        key = plain_key(written) if isinstance(written, str) else quoted(written)
        if key not in known:
            raise unknown_key(key, known)
        if key in found:
            raise repeated_key(key)
        found[key] = visible(value, gap=" ") if isinstance(value, str) else value
    return found


def unknown_key(key: str, known: Collection[str]) -> InputError:
    meant = (name for name, others in _OTHER_NAMES.items() if key in others and name in known)
    if nearest := next(meant, None) or likely_meant(key, known):
        message = Message(
            "{key} is not a known key. The nearest is {nearest}.", key=quoted(key), nearest=nearest
        )
    else:
        message = Message(
            "{key} is not a known key. These are: {keys}.", key=quoted(key), keys=sorted({*known})
        )
    return InputError(message, "unknown_key", key)


def repeated_key(key: str) -> InputError:
    message = Message("The key {key} is given twice. Keep one.", key=quoted(key))
    return InputError(message, "repeated_key", key)


def _as_int(value: object) -> int | None:
    if type(value) is int:
        return value
    if isinstance(value, str):
        found = re.fullmatch(r"\s*([+-]?[0-9]{1,20})(\.0+)?\s*", value)
        return int(found[1]) if found else None
    if isinstance(value, float):
        return int(value) if value.is_integer() else None
    if isinstance(value, SupportsIndex) and not isinstance(value, bool):
        with suppress(TypeError):  # every NumPy array claims to be an index
            return operator.index(value)
    return None


def read_int(key: str, value: object, low: int, high: int) -> int:
    number = _as_int(value)
    if number is None or not low <= number <= high:
        message = Message(
            "{key} must be a whole number from {low} to {high}, not {value}.",
            key=key,
            low=low,
            high=high,
            value=quoted(value),
        )
        raise InputError(message, "bad_value", key)
    return number


def read_by_side(key: str, value: object, high: int, sides: int) -> BySide:
    """`[12, 30]` or `"12,30"`, with a number for each side."""
    parts = value
    if isinstance(value, str):
        parts = re.split(r"\s*[,;:/–-]\s*|\s+", " ".join(value.strip("[]() \t\r\n").split()))
    elif hasattr(value, "tolist"):  # a NumPy array
        parts = value.tolist()
    count = len(parts) if isinstance(parts, list | tuple) else 0
    if isinstance(parts, list | tuple) and count == sides:
        return tuple([read_int(key, part, 0, high) for part in parts])
    if sides > 2:
        message = Message(
            "{key} must be {count} whole numbers, one for each player in playing order, "
            "such as {example}; not {value}.",
            key=key,
            count=sides,
            example=example_by_side(sides),
            value=quoted(value),
        )
    else:
        message = Message(
            "{key} must be two whole numbers, us and them, such as 12,30; not {value}.",
            key=key,
            value=quoted(value),
        )
    if sides == 2 and count in (3, 4):
        advice = Message("If each plays alone, set players to 3, or teams to false.")
        message = Message("{first} {second}", first=message, second=advice)
    raise InputError(message, "bad_value", key)


def example_by_side(sides: int) -> str:
    return ",".join(("12", "30", "7", "21")[:sides])


def read_bool(key: str, value: object) -> bool:
    word = value.strip().lower() if isinstance(value, str) else None
    if word in _YES or (isinstance(value, int) and value == 1):
        return True
    if word in _NO or (isinstance(value, int) and value == 0):
        return False
    raise _not_a_choice(key, value, ("true", "false"))


def read_choice(key: str, value: object, choices: tuple[str, ...]) -> str:
    word = plain_key(value) if isinstance(value, str) else None
    if word not in choices:
        raise _not_a_choice(key, value, choices)
    return word


def read_int_choice(key: str, value: object, choices: tuple[int, ...]) -> int:
    number = _as_int(value)
    if number not in choices:
        raise _not_a_choice(key, value, choices)
    return number


def _not_a_choice(key: str, value: object, choices: tuple[object, ...]) -> InputError:
    message = Message(
        "{key} must be one of {choices}; not {value}.",
        key=key,
        choices=", ".join(map(str, choices)),
        value=quoted(value),
    )
    return InputError(message, "bad_value", key)

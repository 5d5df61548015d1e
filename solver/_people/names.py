"""People's names. They stay text, in any script, and are compared as Turkish does."""

import unicodedata
from collections.abc import Iterable

from pisti_fast import InputError
from pisti_fast._base.errors import quoted
from pisti_fast._base.language import Message

Names = tuple[str, ...]  # by chair, from the next on; empty for somebody without one

LONGEST_NAME = 40
NOBODY = "-"
_TURKISH_CASE = str.maketrans("İI", "iı")
_JOINERS = "\u200c\u200d"  # a part of words in some scripts, and of some emoji


def folded(name: str) -> str:
    """Equal for two spellings of one name: Işık and IŞIK, but not Işık and İŞİK."""
    return unicodedata.normalize("NFC", name).translate(_TURKISH_CASE).casefold()


def read_name(value: object) -> str:
    name = " ".join(unicodedata.normalize("NFC", value).split()) if isinstance(value, str) else ""
    is_plain = all(letter.isprintable() or letter in _JOINERS for letter in name)
    if not (0 < len(name) <= LONGEST_NAME and is_plain) or "," in name or name == NOBODY:
        message = Message(
            "{name} is no name. A name has from 1 to {limit} characters, and no comma.",
            name=quoted(value),
            limit=LONGEST_NAME,
        )
        raise InputError(message, "bad_value", "names")
    return name


def read_names(value: object, chairs: int, known: Iterable[str] = ()) -> Names:
    """`Ayşe, -, Can`, or a list. A name that is `known` keeps the spelling that it has."""
    parts = value.split(",") if isinstance(value, str) else value
    if not isinstance(parts, list | tuple) or len(parts) != chairs:
        message = Message(
            "Give {count} names, from the next player on, with commas between. - is no name.",
            count=chairs,
        )
        raise InputError(message, "bad_value", "names")
    spellings = {folded(name): name for name in known}
    given = ["" if str(part).strip() in ("", NOBODY) else read_name(part) for part in parts]
    if len({folded(name) for name in given if name}) < sum(map(bool, given)):
        raise InputError(Message("Two chairs have the same name."), "conflict", "names")
    return tuple(spellings.get(folded(name), name) for name in given)

"""What people type at a prompt to keep up with the play: `5339`, `qqq`, `1`, `v`, `p`, `m7`.

Files and flags do not take it, as only a prompt shows at once how it was read.
"""

import math
import re
from collections.abc import Iterator
from itertools import product

from pisti_fast._base.errors import CardError, quoted
from pisti_fast._base.language import Message
from pisti_fast._cards.card import Named, cards_of_text
from pisti_fast._cards.notation import only_reading, readings_of
from pisti_fast._cards.words import RANKS, SUITS, fold, nearest_word

_RANK, _SUIT = "(?:10|[1-9atjqkvp])", "[cdhsm♣♦♥♠]"
_FORMS = [re.compile(form) for form in (f"{_RANK}-?{_SUIT}", f"{_SUIT}-?{_RANK}", _RANK)]
_KUPA_OR_KARO = re.compile(f"(?:k-?{_RANK})+|(?:{_RANK}-?k)+")
_IN_FULL = {"1": "A", "v": "J", "p": "K", "m": "S"}  # vale, papaz, maça
_CODES = {"11": "J", "12": "Q", "13": "K", "14": "A"}
_MOST_TRIES = 256


def spelled_out(text: str, count: int | None = None) -> str:
    """`text` with its shorthand in full. `count`, the cards expected, may settle a doubt.

    Text that reads as it is stays so, and so does any word that is no shorthand.
    """
    if _cards_in(text) is not None:
        return text
    pieces = re.split(r"([\s,;]+)", text)
    _check_initials(pieces, text)
    choices = [_spellings(piece, is_counted=count is not None) for piece in pieces]
    if math.prod(map(len, choices)) > _MOST_TRIES:
        return text
    spellings = ["".join(parts) for parts in product(*choices)]
    fitting = {
        cards: spelling
        for spelling in spellings
        if (cards := _cards_in(spelling)) is not None and count in (None, len(cards))
    }
    return fitting.get(only_reading(list(fitting), text), spellings[0])


def _cards_in(text: str) -> tuple[Named, ...] | None:
    try:
        return tuple(cards_of_text(text))
    except CardError as error:
        if error.code != "bad_card":
            raise
        return None


def _spellings(piece: str, *, is_counted: bool) -> list[str]:
    """What it may stand for. The first is the one to complain of, if none will do."""
    word = fold(piece)
    if word in SUITS or _cards_in(piece) is not None:
        return [piece]
    if word == "m":
        return [_IN_FULL[word]]
    runs = _runs_in(word)
    # Commas keep a run's ends from the suits beside it.
    spellings = [run[0] if len(run) == 1 else f",{','.join(run)}," for run in runs]
    if word in _CODES:
        return [_CODES[word], *spellings]
    if runs and len(runs[0]) > 1 and _may_be_other(word):
        return [piece, *spellings] if is_counted else [piece]
    return spellings or [piece]


def _runs_in(word: str) -> list[tuple[str, ...]]:
    """Up to two ways to cut it into cards."""

    def steps(at: int) -> Iterator[tuple[tuple[str, ...], int]]:
        if 0 < at < len(word) - 1 and word[at] in "-/+":
            yield (), at + 1
        for found in filter(None, (form.match(word, at) for form in _FORMS)):
            halves = re.findall("10|[^-]", found[0])
            yield ("-".join(_IN_FULL.get(half, half) for half in halves),), found.end()

    return readings_of(steps, len(word)).get(len(word), []) if word else []


def _may_be_other(word: str) -> bool:
    """Than several cards: a word (`at`), a slip (`7j` for 7H), or a Turkish suit (`k7`)."""
    is_word = word.isalpha() and "a" in word and word.strip("a") != ""
    is_slip = len(word) <= 3 and nearest_word(word) is not None
    return is_word or is_slip or _KUPA_OR_KARO.fullmatch(word) is not None


def _check_initials(pieces: list[str], text: str) -> None:
    """Who types m for maça means sinek by s, and who types p for papaz may mean kız by k."""
    letters: set[str] = set()
    for word in map(fold, pieces):
        if len(word) == 1 or (word not in RANKS and word not in SUITS and _runs_in(word)):
            letters.update(word)
    if letters >= {"m", "s"}:
        message = Message("In {text}, M and S are both spades. Clubs are C.", text=quoted(text))
    elif letters >= {"p", "k"}:
        message = Message("In {text}, P and K are both the king. A queen is Q.", text=quoted(text))
    else:
        return
    raise CardError(message, "ambiguous_card")

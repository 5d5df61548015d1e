"""Cards as people type them: letters, symbols, and English or Turkish words.

Text is cut into words that each name a rank, a suit or a whole card. Every suit must then pair
with the rank before or after it, and the text is accepted if there is just one way to do that.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from pisti_fast._base.errors import CardError, quoted
from pisti_fast._base.language import Message
from pisti_fast._cards.numbers import ACE, MOST_ITEMS, NAMES, SCORING, CardNumber, Rank, too_long
from pisti_fast._cards.words import GOOD, GOOD_WORDS, OF, RANKS, SUITS, fold, nearest_word

_Read = CardNumber | Rank | None  # None is a card that was not seen


class _Word(NamedTuple):
    """A rank or a suit that waits for its other half, or `cards` that are complete."""

    text: str
    rank: int | None = None
    suit: int | None = None  # or GOOD, or OF
    cards: tuple[_Read, ...] = ()


_SEPARATORS = re.compile(r"[,;\n\r\v\f\x85\u2028\u2029|\[\]()]")
_LOOSE_SUFFIX = re.compile(r"(?<=[0-9]) (?=['’]?l[iıuü])", re.IGNORECASE)  # the space in "10 lu"
_FILLERS = ("", "-", "–", "—", "the", "and", "ve", "ile")
_MISSED = ("?", "??", "x", "xx")
_PIECES = {**SUITS, **dict.fromkeys(GOOD_WORDS, GOOD)}
_LONGEST_PIECE = max(map(len, (*RANKS, *_PIECES)))


def read_text(text: str) -> list[_Read]:
    """Every card in `text`. Commas, semicolons and line breaks end a card; spaces may."""
    named: list[_Read] = []
    for phrase in _SEPARATORS.split(_tidied(text)):
        words = [word for chunk in _chunks(phrase) for word in _read_chunk(chunk)]
        if len(words) + len(named) > MOST_ITEMS:
            raise too_long()
        named += _only_reading(words, phrase.strip())
    return named


def _tidied(text: str) -> str:
    with suppress(UnicodeError):  # UTF-8 that some program took for Windows Turkish: 10â™¦
        text = text.encode("cp1254").decode("utf-8")
    text = unicodedata.normalize("NFKC", text.replace("´", "'").replace("\u200b", " "))
    return _LOOSE_SUFFIX.sub("", text)


def _chunks(phrase: str) -> Iterator[str]:
    for chunk in phrase.split():
        chunk = chunk.strip("\"'“”„‘’«».")
        if fold(chunk) not in _FILLERS:
            yield chunk


def _read_chunk(chunk: str) -> list[_Word]:
    """The words in a run of characters without spaces: one, or several as in `karo10`."""
    folded = fold(chunk)
    if chunk in NAMES:  # but "AS" is also a rank, as in "KUPA AS"
        return [
            _Word(chunk, ACE if chunk == "AS" else None, cards=(CardNumber(NAMES.index(chunk)),))
        ]
    if folded == "as":
        return [_Word(chunk, ACE, cards=(Rank(ACE, spades_first=True),))]
    if folded in _MISSED:
        return [_Word(chunk, cards=(None,))]
    if folded in RANKS:
        return [_Word(chunk, RANKS[folded], cards=(Rank(RANKS[folded]),))]
    if folded in _PIECES or folded == "of":
        return [_Word(chunk, suit=_PIECES.get(folded, OF))]
    if len(folded) == 1 and (card := _pictured(folded)):
        return [_Word(chunk, cards=(card,))]
    cards = _glued(re.sub("[-_]of[-_]|[-_]", "", folded))
    if not cards:
        raise _unknown(chunk)
    return [_Word(chunk, cards=cards)]


def _pictured(character: str) -> CardNumber | None:
    """A card from Unicode's Playing Cards block, whose rows are ♠ ♥ ♦ ♣ and have a knight."""
    row, column = divmod(ord(character) - 0x1F0A0, 16)
    if not 0 <= row < 4 or column in (0, 12, 15):
        return None
    return CardNumber(4 * (column - 1 - (column > 12)) + 3 - row)


def _glued(text: str) -> tuple[CardNumber, ...] | None:
    """Whole cards written without spaces, such as `d10`, `kupavalesi` or `7♥8♠`."""
    readings: dict[int, tuple[CardNumber, ...]] = {0: ()}
    for start in range(len(text)):
        if start in readings:
            for card, end in _cards_at(text, start):
                readings.setdefault(end, (*readings[start], card))
    return readings.get(len(text))


def _cards_at(text: str, start: int) -> Iterator[tuple[CardNumber, int]]:
    for first, second in ((RANKS, _PIECES), (_PIECES, RANKS)):
        for one, middle in _matches(first, text, start):
            for other, end in _matches(second, text, middle):
                card = _card(one, other) if first is RANKS else _card(other, one)
                if card and _go_together(text[start:middle], text[middle:end]):
                    yield card, end


def _go_together(first: str, second: str) -> bool:
    """A single letter does not join a word, or `kings` and `kupaa` would pass for cards."""
    short, long = sorted((first, second), key=len)
    return not (len(short) == 1 and short.isalpha() and len(long) > 1 and long != "10")


def _matches(words: dict[str, int], text: str, start: int) -> Iterator[tuple[int, int]]:
    for end in range(min(len(text), start + _LONGEST_PIECE), start, -1):
        if text[start:end] in words:
            yield words[text[start:end]], end


def _card(rank: int | None, suit: int | None) -> CardNumber | None:
    if rank is None or suit in (None, OF):
        return None
    number = SCORING.get(rank) if suit == GOOD else 4 * rank + suit
    return None if number is None else CardNumber(number)


def _steps(words: Sequence[_Word], at: int) -> Iterator[tuple[tuple[_Read, ...], int]]:
    """Each way to read something at `at`, with where it ends."""
    word, following = words[at], words[at + 1 : at + 3]
    if following and following[0].suit != GOOD and (card := _card(word.rank, following[0].suit)):
        yield (card,), at + 2
    if following and (card := _card(following[0].rank, word.suit)):
        yield (card,), at + 2
    if (
        len(following) == 2
        and following[0].suit == OF
        and (card := _card(word.rank, following[1].suit))
    ):
        yield (card,), at + 3
    if word.cards:
        yield word.cards, at + 1


def _only_reading(words: Sequence[_Word], phrase: str) -> list[_Read]:
    # The first two readings of each beginning of the text: a third would tell no more.
    readings: dict[int, list[tuple[_Read, ...]]] = {0: [()]}
    for at in range(len(words)):
        for cards, end in _steps(words, at) if at in readings else ():
            longer = (reading + cards for reading in readings[at])
            known = readings.setdefault(end, [])
            known += islice(longer, 2 - len(known))
    whole = readings.get(len(words))
    if not whole:
        message = Message(
            "In {text}, {word} makes no card with the words beside it. "
            "Write a rank and a suit, such as 10D or karo 10.",
            text=quoted(phrase),
            word=quoted(words[max(readings)].text),
        )
        raise CardError(message, "bad_card")
    if len(whole) > 1:
        first, second = (list(reading) for reading in whole)
        message = Message(
            "{text} can be read in two ways: as [{first}] or as [{second}]. "
            "Put commas between the cards.",
            text=quoted(phrase),
            first=first,
            second=second,
        )
        raise CardError(message, "ambiguous_card")
    return list(whole[0])


def _unknown(chunk: str) -> CardError:
    nearest = nearest_word(fold(chunk))
    if re.fullmatch(r"\w{1,2}[?\ufffd]+|[?\ufffd]+\w{1,2}", chunk):
        message = Message(
            "{text} has lost its suit symbol, as happens in files that are not saved in UTF-8. "
            "Write the suit as C, D, H or S, or give the rank alone.",
            text=quoted(chunk),
        )
    elif nearest is None:
        message = Message(
            "{text} is not a card. Write a rank and a suit, such as 10D or karo 10.",
            text=quoted(chunk),
        )
    else:
        message = Message(
            "{text} is not a card. Did you mean {nearest}?", text=quoted(chunk), nearest=nearest
        )
    return CardError(message, "bad_card")

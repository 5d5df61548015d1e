"""Cards as people and programs write them.

    card = rank [of] suit | suit rank | rank | picture | ?

`words.py` has the ranks and the suits. The two halves of a card may be parted by a space, a joiner
or nothing, but a rank alone needs spaces around it. Text is accepted if it has just one reading.
"""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import accumulate, islice
from typing import NamedTuple, TypeVar

from pisti_fast._base.errors import CardError, quoted
from pisti_fast._base.language import Message
from pisti_fast._cards.numbering import without_numbering
from pisti_fast._cards.numbers import MOST_ITEMS, NAMES, SCORING, CardNumber, Rank, too_long
from pisti_fast._cards.words import CODES, GOOD, MISSED, RANKS, SUITS, fold, nearest_word

T = TypeVar("T")
_Read = CardNumber | Rank | None  # None is a card that was not seen

_SEPARATORS = re.compile(r"[,;\n\r\v\f\x85\u2028\u2029|\[\]()]")
_LOOSE_SUFFIX = re.compile(r"(?<=[0-9]) (?=['’]?l[iıuü])", re.IGNORECASE)  # the space in "10 lu"
_FILLERS = ("", "-", "–", "—", "the", "and", "ve", "ile", "card")
# A joiner, or a capital that opens a word: heartsQ, QHearts.
_JOINT = re.compile(r"[-_:./+·–—]|(?<=[a-zçğıöşü])(?=[A-ZÇİÜ])|(?<=[A-Z])(?=[A-ZİÜ][a-zçğıöşü])")
_LONGEST_WORD = max(map(len, (*RANKS, *SUITS)))


class _Word(NamedTuple):
    """A rank or a suit that may take its other half, or what it means by itself: `cards`."""

    text: str
    rank: int | None = None
    suit: int | None = None
    cards: tuple[_Read, ...] = ()
    may_be_typo: bool = False  # of a suit: kupaa


class _Run(NamedTuple):
    """Characters without spaces: folded, and less their joiners."""

    text: str
    joints: frozenset[int]  # where a word is seen to begin or end


def read_text(text: str) -> list[_Read]:
    """Every card in `text`. Commas, semicolons and line breaks end a card; spaces may."""
    return without_numbering(_tidied(text), _read_phrases)


def _tidied(text: str) -> str:
    text = unicodedata.normalize("NFKC", text.replace("´", "'").replace("\u200b", " "))
    return _LOOSE_SUFFIX.sub("", text)


def _read_phrases(text: str) -> list[_Read]:
    named: list[_Read] = []
    for phrase in _SEPARATORS.split(text):
        chunks = (chunk.strip("\"'“”„‘’«».") for chunk in phrase.split())
        words = [_word(chunk) for chunk in chunks if fold(chunk) not in _FILLERS]
        if len(named) + sum(len(word.cards) or 1 for word in words) > MOST_ITEMS:
            raise too_long()
        named += _read_words(words, phrase.strip())
    return named


def _word(chunk: str) -> _Word:
    folded = fold(chunk)
    if chunk in NAMES:  # but "AS" is also a rank, as in "KUPA AS"
        return _Word(chunk, RANKS.get(folded), cards=(CardNumber(NAMES.index(chunk)),))
    if folded in RANKS:
        return _Word(chunk, RANKS[folded], cards=(Rank(RANKS[folded], folded == "as"),))
    if folded in SUITS or folded == "of":
        return _Word(chunk, suit=SUITS.get(folded))
    if folded in MISSED:
        return _Word(chunk, cards=(None,))
    if len(folded) == 1 and (card := _pictured(folded)):
        return _Word(chunk, cards=(card,))
    parts = [fold(part) for part in _JOINT.split(chunk)]
    run = _Run("".join(parts), frozenset(accumulate(map(len, parts), initial=0)))
    for loosely in (False, True):
        readings = readings_of(partial(_steps_in_run, run, loosely), len(run.text))
        if cards := only_reading(readings.get(len(run.text), []), chunk):
            return _Word(chunk, cards=cards, may_be_typo=loosely)
    raise _unknown(chunk)


def _pictured(character: str) -> CardNumber | None:
    """A card from Unicode's Playing Cards block, whose rows are ♠ ♥ ♦ ♣ and have a knight."""
    row, column = divmod(ord(character) - 0x1F0A0, 16)
    if not 0 <= row < 4 or column in (0, 12, 15):
        return None
    return CardNumber(4 * (column - 1 - (column > 12)) + 3 - row)


def _card(rank: int | None, suit: int | None) -> CardNumber | None:
    if rank is None or suit is None:
        return None
    number = SCORING.get(rank) if suit == GOOD else 4 * rank + suit
    return None if number is None else CardNumber(number)


def _steps_in_run(run: _Run, loosely: bool, at: int) -> Iterator[tuple[tuple[_Read, ...], int]]:
    """Each whole card at `at`, with where it ends: `d10`, `Q-spades`, `cardHearts7`.

    A single letter joins a word only at a joint, or `kings` and `son` would pass for cards.
    `loosely`, a rank's letter needs none.
    """
    if run.text.startswith("card", at):
        yield (), at + 4
    for first, middle in _words_at(run, at):
        has_of = first in RANKS and run.text.startswith("of", middle)
        for second, end in _words_at(run, middle + 2 * has_of):
            rank, suit = (first, second) if first in RANKS else (second, first)
            letter, word = sorted((rank, suit), key=len)
            is_stuck = len(letter) == 1 < len(word) and letter.isalpha() and not word.isdigit()
            if is_stuck and not (has_of or middle in run.joints or (loosely and letter == rank)):
                continue
            if second == suit and end not in run.joints and suit + run.text[end] in SUITS:
                continue  # 7hearts8 is not 7 heart, s 8
            if card := _card(RANKS.get(rank), SUITS.get(suit)):
                yield (card,), end


def _words_at(run: _Run, start: int) -> Iterator[tuple[str, int]]:
    """A figure has no joint in it, and one of CODES is never cut out of a longer one."""
    for end in range(start + 1, min(len(run.text), start + _LONGEST_WORD) + 1):
        word = run.text[start:end]
        if word.isdigit() and end - start > 1 and start + 1 in run.joints:
            continue
        if word in CODES and any(
            edge not in run.joints and run.text[edge - 1 : edge + 1].isdigit()
            for edge in (start, end)
        ):
            continue
        if word in RANKS or word in SUITS:
            yield word, end


def _steps_in_words(words: Sequence[_Word], at: int) -> Iterator[tuple[tuple[_Read, ...], int]]:
    """Each way to read something at `at`, with where it ends."""
    word, following = words[at], words[at + 1 : at + 3]
    if following and following[0].suit != GOOD and (card := _card(word.rank, following[0].suit)):
        yield (card,), at + 2
    if following and (card := _card(following[0].rank, word.suit)):
        yield (card,), at + 2
    has_of = len(following) == 2 and fold(following[0].text) == "of"
    if has_of and (card := _card(word.rank, following[1].suit)):
        yield (card,), at + 3
    if word.cards:
        yield word.cards, at + 1


def readings_of(
    steps: Callable[[int], Iterator[tuple[tuple[T, ...], int]]], length: int
) -> dict[int, list[tuple[T, ...]]]:
    """The first two readings of each beginning of a text: a third would tell no more."""
    readings: dict[int, list[tuple[T, ...]]] = {0: [()]}
    for at in range(length):
        for cards, end in steps(at) if at in readings else ():
            known = readings.setdefault(end, [])
            longer = (reading + cards for reading in readings[at])
            known += islice((new for new in longer if new not in known), 2 - len(known))
    return readings


def only_reading(readings: Sequence[tuple[T, ...]], text: str) -> tuple[T, ...]:
    if len(readings) > 1:
        message = Message(
            "{text} can be read in two ways: as [{first}] or as [{second}]. "
            "Put commas between the cards.",
            text=quoted(text),
            first=list(readings[0]),
            second=list(readings[1]),
        )
        raise CardError(message, "ambiguous_card")
    return readings[0] if readings else ()


def _read_words(words: Sequence[_Word], phrase: str) -> tuple[_Read, ...]:
    for at, word in enumerate(words):
        beside = words[max(at - 1, 0) : at + 2]
        if word.may_be_typo and any(other.rank is not None for other in beside):
            raise _unknown(word.text)
    # A code is no card by itself, yet "1 kupa 7" is as unclear as "2 kupa 7".
    paired = [word._replace(cards=()) if fold(word.text) in CODES else word for word in words]
    readings = readings_of(partial(_steps_in_words, paired), len(words))
    if len(words) not in readings:
        message = Message(
            "In {text}, {word} makes no card with the words beside it. "
            "Write a rank and a suit, such as 10D or karo 10.",
            text=quoted(phrase),
            word=quoted(words[max(readings)].text),
        )
        raise CardError(message, "bad_card")
    readings = readings_of(partial(_steps_in_words, words), len(words))
    return only_reading(readings[len(words)], phrase)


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

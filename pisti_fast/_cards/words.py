"""The words for ranks and suits, with every Turkish suffix that they take."""

import re
import unicodedata
from collections.abc import Iterator

from pisti_fast._base.typos import likely_meant
from pisti_fast._cards.numbers import ACE, RANK_LABELS, RANK_LETTERS, SUIT_LETTERS, TEN

GOOD = -1  # stands where a suit would: "güzel onlu"
MISSED = ("?", "??", "x", "xx")
# Ranks as programs number them: S1, H11, S14, 0D, C02. Without a suit they are more often slips.
CODES = {"1": ACE, "0": TEN, "14": ACE} | {f"{n:02}": n - 1 for n in range(1, 14) if n != 10}

_ENGLISH_RANKS = (
    *("ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("jack", "queen", "king"),
)
_ENGLISH_SUITS = ("clubs", "diamonds", "hearts", "spades")
_NUMBERS = ("bir", "iki", "üç", "dört", "beş", "altı", "yedi", "sekiz", "dokuz", "on")
_NUMBER_CARDS = (
    *("birli", "ikili", "üçlü", "dörtlü", "beşli"),
    *("altılı", "yedili", "sekizli", "dokuzlu", "onlu"),
)
_FACES = {"as": 0, "vale": 10, "bacak": 10, "oğlan": 10, "joker": 10, "kız": 11, "papaz": 12}
_TURKISH_SUITS = ("sinek", "karo", "kupa", "maça")
_SYMBOLS = ("♣♧", "♦♢◆◇", "♥♡❤", "♠♤")

_SOFTENED = {"k": "g", "t": "d"}  # before a vowel: bacağı, dördü
_APOSTROPHES = "'’‘ʼ′`´"
_PLAIN = str.maketrans("ı", "i", _APOSTROPHES)


def fold(word: str) -> str:
    """Lower case without accents or apostrophes, so that İ, I, ı and i are one letter."""
    letters = unicodedata.normalize("NFKD", word.translate(_PLAIN)).lower()
    # Marks include the emoji selector; format characters include a stray byte-order mark.
    return "".join(c for c in letters if unicodedata.category(c) not in ("Mn", "Me", "Cf"))


def _inflected(word: str, written: str | None = None) -> Iterator[str]:
    """A Turkish noun, and its possessive, accusative and genitive, folded.

    `written` is the noun as a figure or a letter, which takes the suffixes of the spoken word.
    """
    spoken = fold(word)
    vowel = "u" if [c for c in spoken if c in "aeiou"][-1] in "ou" else "i"
    softened = spoken[:-1] + _SOFTENED.get(spoken[-1], spoken[-1])
    stems = {written} if written else {spoken, softened}
    yield written or spoken
    for stem in stems:
        if spoken[-1] in "aeiou":
            yield from (f"{stem}s{vowel}", f"{stem}s{vowel}n{vowel}")
            yield from (f"{stem}y{vowel}", f"{stem}n{vowel}n")
        else:
            yield from (stem + vowel, f"{stem}{vowel}n{vowel}", f"{stem}{vowel}n")


def _ranks() -> dict[str, int]:
    ranks = {"deuce": 1, "knave": 10}
    for words in (RANK_LETTERS, RANK_LABELS, _ENGLISH_RANKS):
        ranks |= {word.lower(): rank for rank, word in enumerate(words)}
    for rank, (number, card) in enumerate(zip(_NUMBERS, _NUMBER_CARDS, strict=True)):
        figure = str(rank + 1)
        spellings = [*_inflected(number), *_inflected(card), *_inflected(number, figure)]
        for suffix in ("li", "lu"):  # harmony is often lost on figures: 10'li
            spellings += _inflected(suffix, figure + suffix)
        ranks |= dict.fromkeys(spellings, rank)
    for letter in "ajqk":  # read aloud in several ways: K'si, Q'su, J'li
        for suffix in ("si", "su", "li", "lu", "lisi", "lusu"):
            ranks[letter + suffix] = ranks[letter]
    for word, rank in _FACES.items():
        ranks |= dict.fromkeys(_inflected(word), rank)
    return ranks | CODES


def _suits() -> dict[str, int]:
    suits = {"guzel": GOOD, "good": GOOD}
    for suit, english in enumerate(_ENGLISH_SUITS):
        words = (SUIT_LETTERS[suit].lower(), english, english[:-1], *_SYMBOLS[suit])
        suits |= dict.fromkeys((*words, *_inflected(_TURKISH_SUITS[suit])), suit)
    return suits


RANKS = _ranks()
SUITS = _suits()

_SUGGESTED = (
    *(*_ENGLISH_RANKS, *_ENGLISH_SUITS, *_NUMBER_CARDS, *_FACES, *_TURKISH_SUITS, "güzel"),
    *("ası", "valesi", "kızı", "papazı", "ikilisi", "onlusu"),
)
# Keys beside those of just one suit, look-alikes, and Turkish initials.
_RANK_SLIPS = {"1o": "10", "v": "J", "p": "K", "w": "Q"}
_SUIT_SLIPS = dict(zip("vfgjybnzm", "CDHHHHHSS", strict=True))


def nearest_word(folded: str) -> str | None:
    """The card or word that a typo meant, if one is likely."""
    if len(folded) <= 4 and (card := _nearest_short(folded)):
        return card
    words = {fold(word): word for word in _SUGGESTED}
    nearest = likely_meant(folded, words)
    return words[nearest] if nearest else _RANK_SLIPS.get(folded)


def _nearest_short(folded: str) -> str | None:
    """A rank and a suit, of which one is mistyped or has a character doubled."""
    text = re.sub(r"(.)\1", r"\1", folded)
    found = set()
    for rank_text, suit_text in ((text[:-1], text[-1:]), (text[1:], text[:1])):
        is_label = rank_text.upper() in (*RANK_LABELS, *RANK_LETTERS)
        if suit_text in SUITS and (is_label or rank_text in _RANK_SLIPS):
            rank = RANK_LABELS[RANKS[rank_text]] if is_label else _RANK_SLIPS[rank_text]
            found.add(rank + SUIT_LETTERS[SUITS[suit_text]])
        elif is_label and suit_text in _SUIT_SLIPS:
            found.add(RANK_LABELS[RANKS[rank_text]] + _SUIT_SLIPS[suit_text])
    return found.pop() if len(found) == 1 else None

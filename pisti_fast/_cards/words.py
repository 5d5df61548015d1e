"""The words for ranks and suits, with every Turkish suffix that they take."""

import unicodedata
from collections.abc import Iterator

from pisti_fast._cards.numbers import RANK_LABELS, RANK_LETTERS, SUIT_LETTERS

GOOD, OF = -1, -2  # words that stand where a suit would: "güzel onlu", "ten of ..."
GOOD_WORDS = ("guzel", "good")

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
_FACES = {"as": 0, "vale": 10, "bacak": 10, "oğlan": 10, "kız": 11, "papaz": 12}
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
    del ranks["1"]  # more often a slip for 10 than an ace
    return ranks


def _suits() -> dict[str, int]:
    suits: dict[str, int] = {}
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
# What a slip of the finger, or a Turkish initial, most likely stood for.
_RANK_SLIPS = {"1": "10", "1o": "10", "0": "10", "o": "10", "11": "J", "12": "Q", "13": "K"}
_RANK_SLIPS |= {"v": "J", "p": "K", "w": "Q", "l": "K"}
_SUIT_SLIPS = dict(zip("xvfegjybnazwmk", "CCDDHHHHHSSSSD", strict=True))


def nearest_word(folded: str) -> str | None:
    """The card or word that a typo most likely meant."""
    import difflib

    if 1 < len(folded) <= 4 and (card := _nearest_short(folded)):
        return card
    words = {fold(word): word for word in _SUGGESTED}
    nearest = difflib.get_close_matches(folded[:30], words, n=1, cutoff=0.6)
    return words[nearest[0]] if nearest else _RANK_SLIPS.get(folded)


def _nearest_short(folded: str) -> str | None:
    """A rank and a suit of which one is mistyped, or that have a character too many."""
    tries = [(folded[:-1], folded[-1]), (folded[1:], folded[0])]
    if any(c.isdigit() for c in folded) or len(set(folded)) < len(folded):
        shorter = [folded[:at] + folded[at + 1 :] for at in range(len(folded))]
        tries += [(text[:-1], text[-1]) for text in shorter if len(text) > 1]
    for rank_text, suit_text in tries:
        rank = RANK_LABELS[RANKS[rank_text]] if rank_text in RANKS and len(rank_text) < 3 else None
        suit = SUIT_LETTERS[SUITS[suit_text]] if suit_text in SUITS else None
        if suit and (rank := rank or _RANK_SLIPS.get(rank_text)):
            return rank + suit
        if rank and suit_text.isalpha() and rank_text not in ("as", "on"):
            return rank + _SUIT_SLIPS.get(suit_text, "S")
    return None

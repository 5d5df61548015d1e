"""Cards as numbers, and how they are written. Reading text needs no more than this."""

from typing import NamedTuple

from pisti_fast._base.errors import CardError
from pisti_fast._base.language import Localized, Message

RANK_LETTERS = "A23456789TJQK"
SUIT_LETTERS = "CDHS"
RANK_LABELS = tuple("10" if letter == "T" else letter for letter in RANK_LETTERS)
SUIT_SYMBOLS = "♣♦♥♠"

NAMES = tuple(rank + suit for rank in RANK_LETTERS for suit in SUIT_LETTERS)
LABELS = tuple(rank + suit for rank in RANK_LABELS for suit in SUIT_SYMBOLS)

ACE, TWO, TEN, JACK = 0, 1, 9, 10
SCORING = {TWO: NAMES.index("2C"), TEN: NAMES.index("TD")}  # the one card of its rank that scores

MOST_CARD_TEXT = 4096  # characters in one list of cards; a deck in words takes about 1,000
MOST_ITEMS = 256


class CardNumber(Localized, int):
    """4 * rank + suit."""

    __slots__ = ()

    def __bool__(self) -> bool:
        return True  # the ace of clubs is 0, and must not read as "no card"

    def __str__(self) -> str:
        return NAMES[self]

    def _for_people(self) -> str:
        return LABELS[self]


class Rank(NamedTuple):
    """A card given by its rank alone."""

    rank: int
    spades_first: bool = False  # `as` is any ace, but was perhaps meant as AS

    def __str__(self) -> str:
        return RANK_LABELS[self.rank]


def too_long() -> CardError:
    return CardError(Message("The list of cards is too long: a deck has 52."), "too_large")

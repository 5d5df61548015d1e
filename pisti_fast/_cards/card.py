"""Cards, and sets of them as bitboards."""

import operator
from collections.abc import Iterable
from typing import SupportsIndex

from pisti_fast._base.errors import CardError, check_type, quoted
from pisti_fast._base.language import Message
from pisti_fast._cards.numbers import (
    ACE,
    JACK,
    LABELS,
    MOST_CARD_TEXT,
    NAMES,
    RANK_LABELS,
    SCORING,
    SUIT_LETTERS,
    TEN,
    TWO,
    CardNumber,
    Rank,
    too_long,
)

NO_CARD = -1
WHOLE_DECK = (1 << 52) - 1


class Card(CardNumber):
    """One of the 52 cards: the int 4 * rank + suit. `Card("10♦")` and `Card(37)` are the same."""

    __slots__ = ()

    def __new__(cls, card: SupportsIndex | str) -> "Card":
        if isinstance(card, str):
            return cls.parse(card)
        try:
            number = NO_CARD if isinstance(card, bool) else operator.index(card)
        except TypeError:
            number = NO_CARD
        if not 0 <= number < 52:
            raise CardError(Message("{text} is not a card.", text=quoted(card)), "bad_card")
        return CARDS[number]

    @staticmethod
    def parse(text: str) -> "Card":
        """Read one card, as JSON writes it or as people type it."""
        check_type("text", text, str)
        match cards_of_text(text):
            case [Card() as card]:
                return card
            case [Rank() as rank]:
                return plainest(rank)[0]
        raise CardError(Message("{text} is not one card.", text=quoted(text)), "bad_card")

    @property
    def rank(self) -> int:
        """From 0 for the ace to 12 for the king."""
        return self >> 2

    @property
    def suit(self) -> int:
        """From 0 to 3: clubs, diamonds, hearts, spades."""
        return self & 3

    @property
    def points(self) -> int:
        """What the card scores for the team that captures it."""
        return {GOOD_TWO: 2, GOOD_TEN: 3}.get(self, int(self.rank in (ACE, JACK)))

    def label(self, *, symbols: bool = True) -> str:
        """The card as people see it: `10♦`, or `10D` without symbols."""
        return LABELS[self] if symbols else RANK_LABELS[self.rank] + SUIT_LETTERS[self.suit]

    def __format__(self, spec: str) -> str:
        return format(NAMES[self], spec)

    def __repr__(self) -> str:
        return f"Card({NAMES[self]!r})"


CARDS = tuple(int.__new__(Card, number) for number in range(52))
BY_NAME = dict(zip(NAMES, CARDS, strict=True))
GOOD_TWO, GOOD_TEN = CARDS[SCORING[TWO]], CARDS[SCORING[TEN]]

Named = Card | Rank | None  # None is a card that was not seen


def cards_of_text(text: str) -> list[Named]:
    if len(text) > MOST_CARD_TEXT:
        raise too_long()
    if text in BY_NAME:  # an item of a list, of which a history has thousands
        return [BY_NAME[text]]
    words = text.replace(",", " ").split()
    if all(word in BY_NAME for word in words):
        return [BY_NAME[word] for word in words]
    from pisti_fast._cards.notation import read_text  # compiling the grammar takes milliseconds

    return [CARDS[named] if isinstance(named, int) else named for named in read_text(text)]


def plainest(named: Rank) -> list[Card]:
    """The cards that a rank may stand for, the likeliest first and 2♣ or 10♦ last."""
    cards = CARDS[4 * named.rank : 4 * named.rank + 4]
    if named.rank == ACE and named.spades_first:
        return [cards[3], *cards[:3]]
    return sorted(cards, key=lambda card: card.points)


def play_alike(card: Card, other: Card) -> bool:
    return (card.rank, card.points) == (other.rank, other.points)


def as_cards(numbers: Iterable[int]) -> tuple[Card, ...]:
    return tuple([CARDS[number] for number in numbers])


def names(cards: Iterable[int | None]) -> list[str]:
    """Cards as JSON writes them; None is a card that was not seen."""
    return ["?" if card is None else NAMES[card] for card in cards]


def bitboard(cards: Iterable[int | None]) -> int:
    return sum({1 << card for card in cards if card is not None})


def count_of(rank: int, board: int) -> int:
    return (board >> 4 * rank & 15).bit_count()


def cards_in(board: int) -> tuple[Card, ...]:
    return tuple([card for card in CARDS if board >> card & 1])

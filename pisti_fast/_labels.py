"""How cards are written. It imports nothing, so that messages and cards can both use it."""

RANK_LETTERS = "A23456789TJQK"
SUIT_LETTERS = "CDHS"
RANK_LABELS = tuple("10" if letter == "T" else letter for letter in RANK_LETTERS)
SUIT_SYMBOLS = "♣♦♥♠"

NAMES = tuple(rank + suit for rank in RANK_LETTERS for suit in SUIT_LETTERS)
LABELS = tuple(rank + suit for rank in RANK_LABELS for suit in SUIT_SYMBOLS)


class CardNumber(int):
    """An int that stands for a card: 4 * rank + suit."""

    __slots__ = ()

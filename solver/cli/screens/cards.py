"""Cards in their colours."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from rich.text import Text

from pisti_fast import Card
from pisti_fast._cards.card import Named
from pisti_fast._cards.numbers import RANK_LABELS, Rank
from pisti_fast._game.position import Position
from solver._hints.wording import the_card_of

if TYPE_CHECKING:
    from solver._dialogues.events import Chair

_RED_SUITS = (1, 2)


def card_text(card: Named, known_to: "Position | Chair | None" = None) -> Text:
    """`10♦` in its colour; just the rank if that is all that was told; `?` for None."""
    if card is None:
        return Text("?", "dim")
    if isinstance(card, Rank) or (known_to is not None and card in known_to.rank_only):
        return Text(RANK_LABELS[card.rank])
    return Text(card.label(), "red" if card.suit in _RED_SUITS else "")


def card_in_words(card: Card | None, position: Position) -> Text:
    """For a sentence, where a rank alone could be taken for a figure: `the five`."""
    if card is not None and card in position.rank_only:
        return Text(the_card_of(card.rank).localized())
    return card_text(card)


def cards_text(cards: Iterable[Named], known_to: "Position | Chair | None" = None) -> Text:
    return Text(" ").join(card_text(card, known_to) for card in cards)

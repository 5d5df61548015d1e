"""A fact that may prove to be a cause, with the position in which it does not hold."""

from collections.abc import Iterable
from typing import NamedTuple

from pisti_fast import Card, View
from pisti_fast._base.language import Message
from pisti_fast._cards.card import bitboard, count_of
from pisti_fast._cards.numbers import JACK
from solver._hints.wording import named


class Choice(NamedTuple):
    """Between two cards. A search of it measures the lead of `best` over `rival`, in points."""

    view: View
    best: Card
    rival: Card
    judges_anew: bool = False  # or the players are as they were judged in the real position
    drops_last_pile: bool = False

    def takes(self, card: Card) -> bool:
        return self.matches(card) or (card.rank == JACK and bool(self.view.pile))

    def matches(self, card: Card) -> bool:
        top = self.view.pile[-1] if self.view.pile else None
        return top is not None and top.rank == card.rank

    def out(self, rank: int) -> int:
        """How many cards of a rank the others hold, or may hold."""
        return count_of(rank, self.view._state.unseen | bitboard([self.view._awaited_bottom]))

    def plays_of(self, cards: Iterable[Card | None]) -> tuple[int, ...]:
        """The numbers of the plays at which these were seen to fall."""
        wanted, plays = {*cards} - {None}, enumerate(self.view.played, self.view._origin.ply + 1)
        return tuple(number for number, card in plays if card in wanted)

    def says(self, sentence: str, **fields: object) -> Message:
        """The sentence may name `best` and `rival`."""
        best, rival = named(self.view, self.best), named(self.view, self.rival)
        return Message(sentence, best=best, rival=rival, **fields)


class Fact(NamedTuple):
    kind: str
    text: Message
    without: Choice | None  # None if no such position can be made, and so no test
    rank: int | None = None
    seat: int | None = None
    plays: tuple[int, ...] = ()
    # To take away what a play told is to move this share of the worlds to `without`.
    share: float = 1
    is_background: bool = False  # it raises the stakes, and does not itself tell the cards apart

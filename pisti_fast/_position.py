"""What a round and a view of it have in common."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Any, NamedTuple, NoReturn, Self

from pisti_fast._cards import Card
from pisti_fast._i18n import Message
from pisti_fast._labels import RANK_LABELS
from pisti_fast._rules import PLAYS, Rules
from pisti_fast._values import Pair, turned

if TYPE_CHECKING:
    from pisti_fast._core import Table


class Context(NamedTuple):
    """What stays the same from play to play."""

    rules: Rules
    score: Pair | None = None  # by team, seat 1's first
    assumed: tuple[Message, ...] = ()
    rank_only: frozenset[Card] = frozenset()


class Position(ABC):
    """An immutable value. Subclasses fill their slots once, with `object.__setattr__`."""

    __slots__ = ("_context",)
    _context: Context

    @abstractmethod
    def _arguments(self) -> tuple[Any, ...]:
        """What the constructor was given, and so all that tells two positions apart."""

    @abstractmethod
    def _table(self) -> "Table": ...

    @abstractmethod
    def _keys(self) -> dict[str, Any]:
        """The position's keys, but for the match score and the rules."""

    def _score_ply(self) -> int:
        """The ply whose team is "us" in the position's keys."""
        return self.ply

    @property
    def rules(self) -> Rules:
        return self._context.rules

    @property
    @abstractmethod
    def ply(self) -> int:
        """How many cards have been played in the round."""

    @property
    def cards_left(self) -> int:
        """How many plays are still to come."""
        return PLAYS - self.ply

    @property
    def seat(self) -> int:
        """The seat to move, from 1. When the round is over it is 1."""
        return self.rules._seat_at(self.ply)

    @property
    def deal_number(self) -> int:
        """The deal in progress, from 1."""
        return self.rules._deal_at(min(self.ply, PLAYS - 1))

    @property
    def score(self) -> Pair | None:
        """The match score before this round, the team of `seat` first."""
        score = self._context.score
        return None if score is None else turned(score, self.ply)

    @property
    def points(self) -> Pair:
        """The points won so far in this round, the team of `seat` first."""
        table = self._table()
        return turned((table["points"][0], table["points"][1]), table["ply"])

    @property
    def captured(self) -> Pair:
        """How many cards have been taken, the team of `seat` first."""
        table = self._table()
        return turned((table["cards"][0], table["cards"][1]), table["ply"])

    @property
    def assumed(self) -> tuple[Message, ...]:
        """What had to be assumed to read the position, as sentences."""
        return self._context.assumed

    @property
    def rank_only(self) -> frozenset[Card]:
        """The cards that stand in for a rank that was given without a suit."""
        return self._context.rank_only

    def label(self, card: Card | None, *, symbols: bool = True) -> str:
        """A card as people see it here: just the rank if no suit was given, `?` if not seen."""
        if card is None:
            return "?"
        card = Card(card)
        return RANK_LABELS[card.rank] if card in self.rank_only else card.label(symbols=symbols)

    def to_position(self) -> dict[str, Any]:
        """The position as JSON keys, which `read_round` or `read_view` reads back."""
        position = self._keys()
        if self._context.score is not None:
            position["score"] = list(turned(self._context.score, self._score_ply()))
        return position | self.rules.to_position()

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"a {type(self).__name__} is immutable")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError(f"a {type(self).__name__} is immutable")

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Position) or type(other) is not type(self):
            return NotImplemented
        return self._arguments() == other._arguments()

    def __hash__(self) -> int:
        return hash(self._arguments())

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self._arguments()

"""What a round and a view of it have in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, NamedTuple, NoReturn, Self

from pisti_fast._base.arguments import BySide
from pisti_fast._base.language import Message
from pisti_fast._cards.card import Card
from pisti_fast._cards.numbers import RANK_LABELS
from pisti_fast._core.handles import RoundState, ViewState
from pisti_fast._game.history import History, PastRound
from pisti_fast._game.line import write_line
from pisti_fast._game.rules import PLAYS, Rules
from pisti_fast._game.sides import Side, side_at
from pisti_fast._game.suppositions import Suppositions


class Setting(NamedTuple):
    """What stays the same from play to play."""

    rules: Rules
    score: BySide | None = None  # by side, seat 1's first
    assumed: tuple[Message, ...] = ()
    rank_only: frozenset[Card] = frozenset()
    history: History = History()
    supposed: Suppositions = Suppositions()  # the what-ifs, which only a View has


class Position(ABC):
    """An immutable value. Subclasses fill their slots once, with `object.__setattr__`."""

    __slots__ = ("_setting", "_state")
    _setting: Setting
    _state: RoundState | ViewState

    @abstractmethod
    def _arguments(self) -> tuple[Any, ...]:
        """What the constructor was given, and so all that tells two positions apart."""

    @abstractmethod
    def _keys(self) -> dict[str, Any]:
        """The position's keys, but for the match score and the rules."""

    def _score_ply(self) -> int:
        """The ply whose side comes first in the position's keys."""
        return self.ply

    @property
    def rules(self) -> Rules:
        return self._setting.rules

    @property
    def ply(self) -> int:
        """How many cards have been played in the round."""
        return self._state.ply

    @property
    def cards_left(self) -> int:
        """How many plays are still to come."""
        return PLAYS - self.ply

    @property
    def seat(self) -> int:
        """The seat to move, from 1. When the round is over it is 1."""
        return self.rules._state.seat_at(self.ply)

    @property
    def _side(self) -> Side:
        return side_at(self.rules, self.ply)

    @property
    def deal_number(self) -> int:
        """The deal in progress, from 1."""
        return self.rules._state.deal_at(self.ply)

    @property
    def score(self) -> BySide | None:
        """The match score before this round, the side of `seat` first."""
        score = self._setting.score
        return None if score is None else self._side.ours_first(score)

    @property
    def points(self) -> BySide:
        """The points won so far in this round, the side of `seat` first."""
        return self._side.ours_first(self._state.table["points"])

    @property
    def captured(self) -> BySide:
        """How many cards have been taken, the side of `seat` first."""
        return self._side.ours_first(self._state.table["cards"])

    @property
    def assumed(self) -> tuple[Message, ...]:
        """What had to be assumed to read the position, as sentences."""
        return self._setting.assumed

    @property
    def rank_only(self) -> frozenset[Card]:
        """The cards that stand in for a rank that was given without a suit."""
        return self._setting.rank_only

    def label(self, card: Card | None, *, symbols: bool = True) -> str:
        """A card as people see it here: just the rank if no suit was given, `?` if not seen."""
        if card is None:
            return "?"
        card = Card(card)
        return RANK_LABELS[card.rank] if card in self.rank_only else card.label(symbols=symbols)

    def to_position(self) -> dict[str, Any]:
        """The position as JSON keys, which `read_round` or `read_view` reads back."""
        position = self._keys()
        if score := self._setting.score:
            position["score"] = list(side_at(self.rules, self._score_ply()).ours_first(score))
        if history := [past.to_position(self.rules) for past in self._history]:
            position["history"] = history
        return position | self._setting.supposed.to_position() | self.rules.to_position()

    def to_line(self) -> str:
        """The position as one line that `read_position` reads back."""
        bare = {str(card) for card in self.rank_only}
        return write_line(self._line_keys(), lambda name: name[0] if name in bare else name)

    def _line_keys(self) -> dict[str, Any]:
        keys = self.to_position()
        if keys.get("points") == [0] * self.rules.sides and "captured" in keys and not self.score:
            del keys["points"]  # no figure depends on it
        return keys

    @property
    def _history(self) -> tuple[PastRound, ...]:
        """The earlier rounds, as the seat to move saw them."""
        return self._setting.history.seen_by(self.seat)

    def _with(self, **setting: Any) -> Self:
        """The same position, with some of its setting changed."""
        make: Callable[..., Self] = type(self)
        return make(self._setting._replace(**setting), *self._arguments()[1:])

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

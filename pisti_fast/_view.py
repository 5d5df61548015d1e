"""What one seat knows."""

from typing import TYPE_CHECKING, Any

from pisti_fast._cards import NO_CARD, Card, bitboard, cards_in, names
from pisti_fast._core import ViewState
from pisti_fast._errors import WrongTypeError
from pisti_fast._i18n import Message
from pisti_fast._origins import Pile, SeenSnapshot, SeenStart
from pisti_fast._position import Context, Position

if TYPE_CHECKING:
    from pisti_fast._core import Table


class View(Position):
    """What the seat to move knows, and nothing more. Made by `Round.view` and `read_view`."""

    __slots__ = ("_hand", "_hidden", "_origin", "_played", "_state")
    _origin: SeenStart | SeenSnapshot
    _played: Pile
    _hand: tuple[Card, ...]
    _hidden: tuple[Card, ...]
    _state: ViewState

    def __init__(
        self,
        context: Context,
        origin: SeenStart | SeenSnapshot,
        played: Pile,
        hand: tuple[Card, ...],
        hidden: tuple[Card, ...],
        state: ViewState | None = None,
    ) -> None:
        if not isinstance(context, Context):
            raise WrongTypeError(Message("A View is made by Round.view or read_view."))
        if state is None:
            record = origin.record(context.rules)
            for card in played:
                record = record.after(NO_CARD if card is None else card)
            state = ViewState(record, bitboard(hand), bitboard(hidden))
        fill = object.__setattr__
        fill(self, "_context", context)
        fill(self, "_origin", origin)
        fill(self, "_played", played)
        fill(self, "_hand", hand)
        fill(self, "_hidden", hidden)
        fill(self, "_state", state)

    @property
    def ply(self) -> int:
        """How many cards have been played in the round."""
        return self._origin.ply + len(self._played)

    @property
    def hand(self) -> tuple[Card, ...]:
        return self._hand

    @property
    def played(self) -> Pile:
        """The plays whose order is known; None is a card that was missed."""
        return self._played

    @property
    def pile(self) -> Pile:
        """The pile from bottom to top; None is a card that is face down or was missed."""
        laid = self._origin.pile + self._played
        return laid[len(laid) - self._table()["pile"] :]

    @property
    def start(self) -> tuple[Card, ...]:
        """The centre cards that were turned up; empty for a snapshot."""
        return self._origin.start if isinstance(self._origin, SeenStart) else ()

    @property
    def bottom(self) -> Card | None:
        return self._origin.bottom

    @property
    def hidden(self) -> tuple[Card, ...]:
        """The hidden centre cards that this seat has seen."""
        return self._hidden

    @property
    def seen(self) -> tuple[Card, ...]:
        """The captured cards that this seat knows of."""
        return cards_in((self._state.record.seen | self._state.hidden) & ~bitboard(self.pile))

    @property
    def unseen(self) -> tuple[Card, ...]:
        """The cards whose place this seat does not know."""
        return cards_in(self._state.unseen)

    def _arguments(self) -> tuple[Any, ...]:
        return self._context, self._origin, self._played, self._hand, self._hidden

    def _table(self) -> "Table":
        table = self._state.record.table
        if self._hidden and table["first_taker"] >= 0:
            table["points"][table["first_taker"] & 1] += sum(card.points for card in self._hidden)
        return table

    def _keys(self) -> dict[str, Any]:
        origin = self._origin
        if isinstance(origin, SeenSnapshot):
            captured = None if origin.captured is None else _pair(self._table()["cards"])
            points = _pair(self._table()["points"])
            origin = SeenSnapshot(self.ply, self.pile, self.seen, captured, points, origin.bottom)
            return {"hand": names(self._hand), **origin.to_position(self.rules)}
        keys = {"hand": names(self._hand), **origin.to_position(self.rules)}
        keys["played"] = names(self._played)
        return keys | ({"hidden": names(self._hidden)} if self._hidden else {})

    def __repr__(self) -> str:
        hand, pile = " ".join(names(self.hand)), " ".join(names(self.pile)) or "-"
        return f"<View of seat {self.seat}, deal {self.deal_number}: hand {hand}, pile {pile}>"


def _pair(numbers: list[int]) -> tuple[int, int]:
    return numbers[0], numbers[1]

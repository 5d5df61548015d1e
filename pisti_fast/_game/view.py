"""What one seat knows."""

from typing import Any

from pisti_fast._base.arguments import BySide
from pisti_fast._base.errors import WrongTypeError
from pisti_fast._base.language import N_, Message
from pisti_fast._cards.card import CARDS, NO_CARD, Card, bitboard, cards_in, names
from pisti_fast._core.handles import ViewState
from pisti_fast._game.origins import FEWEST_SHARED, Pile, SeenSnapshot, SeenStart
from pisti_fast._game.position import Position, Setting

# The keys that may be left open. A translation says what each is, beside its flag.
_KEY_NAMES = N_("seat"), N_("deal"), N_("pile_size"), N_("captured"), N_("points")


class View(Position):
    """What the seat to move knows, and nothing more. Made by `Round.view` and `read_view`."""

    __slots__ = ("_hand", "_hidden", "_origin", "_took")
    _origin: SeenStart | SeenSnapshot
    _hand: tuple[Card, ...]
    _hidden: tuple[Card, ...]
    _took: frozenset[int]  # the plies at which a missed card captured
    _state: ViewState

    def __init__(
        self,
        setting: Setting,
        origin: SeenStart | SeenSnapshot,
        played: Pile,
        hand: tuple[Card, ...],
        hidden: tuple[Card, ...],
        state: ViewState | None = None,
        took: frozenset[int] = frozenset(),
    ) -> None:
        if not isinstance(setting, Setting):
            raise WrongTypeError(Message("A View is made by Round.view or read_view."))
        if state is None:
            record = origin.record(setting.rules)
            for ply, card in enumerate(played, origin.ply):
                record = record.after(NO_CARD if card is None else card, ply in took)
            state = ViewState(record, bitboard(hand), bitboard(hidden))
        fill = object.__setattr__
        fill(self, "_setting", setting)
        fill(self, "_origin", origin)
        fill(self, "_hand", hand)
        fill(self, "_hidden", hidden)
        fill(self, "_took", took)
        fill(self, "_state", state)

    @property
    def hand(self) -> tuple[Card, ...]:
        return self._hand

    @property
    def played(self) -> Pile:
        """The plays whose order is known; None is a card that was missed."""
        return self._laid(self.ply - self._origin.ply)

    @property
    def pile(self) -> Pile:
        """The pile from bottom to top; None is a card that is face down or was missed."""
        return self._laid(self._state.table["pile"])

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
        return cards_in(self._state.captured)

    @property
    def unseen(self) -> tuple[Card, ...]:
        """The cards whose place this seat does not know."""
        return cards_in(self._state.unseen)

    @property
    def assumed(self) -> tuple[Message, ...]:
        """What had to be assumed to read the position, as sentences."""
        if not (keys := [*map(Message, self._open_keys)]):
            return self._setting.assumed
        averaged = Message(
            "Not given: {keys}. The figures average over what they may be.", keys=keys
        )
        return (*self._setting.assumed, averaged)

    @property
    def _awaited_bottom(self) -> Card | None:
        """The bottom card, while it is sure to be in the stock or in another's hand."""
        known = self._state.record.seen | self._state.unseen | bitboard(self._hand)
        return None if self.bottom is None or known >> self.bottom & 1 else self.bottom

    def _in_order(self) -> "View":
        """With its hand and hidden cards sorted, however they were dealt or given."""
        hand, hidden = cards_in(bitboard(self._hand)), cards_in(bitboard(self._hidden))
        return View(self._setting, self._origin, (), hand, hidden, self._state, self._took)

    def _with_score(self, by_side: BySide) -> "View":
        setting = self._setting._replace(score=by_side)
        return View(setting, self._origin, (), self._hand, self._hidden, self._state, self._took)

    def _arguments(self) -> tuple[Any, ...]:
        return self._setting, self._origin, self.played, self._hand, self._hidden, None, self._took

    def _laid(self, count: int) -> Pile:
        """The latest cards to have come to the table."""
        laid = self._state.record.laid
        return tuple(
            [None if card == NO_CARD else CARDS[card] for card in laid[len(laid) - count :]]
        )

    @property
    def _left_open(self) -> tuple[str, ...]:
        """The keys that were left out, and that the others do not settle."""
        origin = self._origin
        if isinstance(origin, SeenStart):
            return ()
        options = origin.places(self.rules, len(self.played))
        options["pile_size"] = {moment.pile_size for moment in origin.moments}
        keys = [key for key, values in options.items() if len(values) > 1]
        if max(moment.taken for moment in origin.moments) >= FEWEST_SHARED:
            keys += [] if origin.has_captured else ["captured"]
        if origin.unknown.points and any(moment.taken for moment in origin.moments):
            keys.append("points")
        return tuple(keys)

    @property
    def _open_keys(self) -> tuple[str, ...]:
        """Those of them on which the best card may depend."""
        return tuple(key for key in self._left_open if key != "points" or self.score is not None)

    def _keys(self) -> dict[str, Any]:
        origin, played = self._origin, names(self.played)
        keys: dict[str, Any] = {"hand": names(self._hand)}
        if isinstance(origin, SeenStart):
            keys |= origin.to_position(self.rules) | {"played": played}
        else:
            keys |= origin.table_keys(self.rules, self._side) | {"seen": names(origin.seen)}
            places = origin.places(self.rules, len(played))
            keys |= {key: min(values) for key, values in places.items() if len(values) == 1}
            keys |= {"since": played} if played else {}
        if self._took:
            keys["took"] = sorted(ply - origin.ply + 1 for ply in self._took)
        return keys | ({"hidden": names(self._hidden)} if self._hidden else {})

    def _line_keys(self) -> dict[str, Any]:
        keys = super()._line_keys()
        is_plain = not (self.rank_only or keys.keys() & {"since", "top"})
        is_plain &= self.bottom not in self.seen  # beside unseen, it would be the dealer's still
        if is_plain and len(keys.get("seen", ())) > len(self.unseen):
            del keys["seen"]
            keys["unseen"] = names(self.unseen)
        return keys

    def __repr__(self) -> str:
        hand, pile = " ".join(names(self.hand)), " ".join(names(self.pile)) or "-"
        return f"<View of seat {self.seat}, deal {self.deal_number}: hand {hand}, pile {pile}>"

"""Where a position begins. The position is its origin and the plays made since.

Origins hold input that has been checked. Their figures by side have seat 1's first.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeVar

from pisti_fast._base.arguments import BySide
from pisti_fast._cards.card import (
    CARDS,
    NO_CARD,
    WHOLE_DECK,
    Card,
    as_cards,
    bitboard,
    cards_in,
    names,
)
from pisti_fast._cards.numbers import JACK
from pisti_fast._core.handles import RecordState, RoundState
from pisti_fast._game.rules import CENTRE, HAND_SIZE, HANDS, PLAYS, Rules
from pisti_fast._game.sides import Side, last_capturer, side_at

Pile = tuple[Card | None, ...]  # bottom to top; None is a card that was not seen
_Laid = TypeVar("_Laid")
# The fewest captured cards that two sides can share: a first capture takes five, and another two.
FEWEST_SHARED = CENTRE + 1 + 2


def _number(card: Card | None) -> int:
    return NO_CARD if card is None else card


def _bottom_key(bottom: Card | None, rules: Rules) -> dict[str, Any]:
    if bottom is None:
        return {}
    return {"bottom": str(bottom)} | ({} if rules.show_bottom else {"bottom_known": True})


class SeenStart(NamedTuple):
    """The start of a round, as every seat sees it."""

    start: tuple[Card, ...]
    bottom: Card | None

    @property
    def ply(self) -> int:
        return 0

    def record(self, rules: Rules) -> RecordState:
        return RecordState.from_start(rules._state, bytes(self.start), _number(self.bottom))

    def to_position(self, rules: Rules) -> dict[str, Any]:
        return {"start": names(self.start), **_bottom_key(self.bottom, rules)}


class Moment(NamedTuple):
    """When in a round a snapshot was taken."""

    ply: int
    pile_size: int

    @property
    def taken(self) -> int:
        """How many cards have been captured."""
        return CENTRE + self.ply - self.pile_size

    def pile(self, top_cards: Sequence[_Laid]) -> tuple[_Laid | None, ...]:
        return (None,) * (self.pile_size - len(top_cards)) + tuple(top_cards)


class Unknown(NamedTuple):
    """Which keys a snapshot lacked. Its fields then hold one possible value; answers average."""

    moments: tuple[Moment, ...] = ()  # all that fit, if there are several
    captured: bool = False
    points: bool = False
    under_top: bool = False  # only the pile's top card was named


class SeenSnapshot(NamedTuple):
    """A moment in a round, without the order of the plays before it."""

    ply: int
    pile: Pile
    seen: tuple[Card, ...]
    captured: BySide | None  # None leaves out the points for most cards
    points: BySide
    bottom: Card | None
    unknown: Unknown = Unknown()

    @property
    def moments(self) -> tuple[Moment, ...]:
        return self.unknown.moments or (Moment(self.ply, len(self.pile)),)

    @property
    def has_captured(self) -> bool:
        return self.captured is not None and not self.unknown.captured

    def record(self, rules: Rules) -> RecordState:
        return RecordState.from_snapshot(
            rules._compiled(count_majority=self.captured is not None),
            ply=self.ply,
            pile=[_number(card) for card in self.pile],
            gone=bitboard(self.seen),
            cards=self.captured or even_split(rules, self.ply, len(self.pile)),
            points=self.points,
            bottom=_number(self.bottom),
        )

    def table_keys(self, rules: Rules, us: Side) -> dict[str, Any]:
        keys: dict[str, Any] = {"pile": names(self.pile)}
        if self.unknown.under_top:
            is_counted = len({moment.pile_size for moment in self.moments}) == 1
            keys = {"top": str(self.pile[-1])}
            keys |= {"pile_size": len(self.pile)} if is_counted else {}
        if self.captured is not None and self.has_captured:
            keys["captured"] = list(us.ours_first(self.captured))
        if not self.unknown.points:
            keys["points"] = list(us.ours_first(self.points))
        return keys | _bottom_key(self.bottom, rules)

    def places(self, rules: Rules, plays: int) -> dict[str, set[int]]:
        """What the keys `seat` and `deal` may be, so many plays later."""
        plies = [moment.ply + plays for moment in self.moments if moment.ply + plays < PLAYS]
        return {
            "seat": {*map(rules._state.seat_at, plies)},
            "deal": {*map(rules._state.deal_at, plies)},
        }


def even_split(rules: Rules, ply: int, pile_size: int) -> BySide:
    """The captured cards shared evenly, any odd ones going to the last capturer."""
    total = CENTRE + ply - pile_size
    # The first capture takes five cards or more, and each other side's first at least three.
    rivals = rules.sides - 1
    share = total // rules.sides if total >= CENTRE + 1 + 3 * rivals else 0
    return last_capturer(rules, ply, pile_size).by_side((total - rivals * share, *[share] * rivals))


class Dealt(NamedTuple):
    """The start of a round, with every card's place."""

    deck: bytes
    whole: bool = True  # False when it was pieced together from the plays
    bottom_seen: bool = True

    @property
    def pile(self) -> tuple[Card, ...]:
        return self.hidden + self.start

    @property
    def start(self) -> tuple[Card, ...]:
        jacks = next(at for at, card in enumerate(self.deck) if card >> 2 != JACK)
        return as_cards(self.deck[: jacks + 1])

    @property
    def hidden(self) -> tuple[Card, ...]:
        return as_cards(self.deck[len(self.start) : CENTRE])

    def hand(self, index: int) -> bytes:
        return self.deck[CENTRE + HAND_SIZE * index :][:HAND_SIZE]

    def public(self, rules: Rules) -> SeenStart:
        shown = self.bottom_seen and rules.show_bottom
        return SeenStart(self.start, CARDS[self.deck[-1]] if shown else None)

    def state(self, rules: Rules) -> RoundState:
        if self.bottom_seen:
            return RoundState.from_deck(rules._state, self.deck)
        hands = [bitboard(self.hand(index)) for index in range(HANDS)]
        return RoundState.from_hands(self.public(rules).record(rules), hands, bitboard(self.hidden))


class OpenSnapshot(NamedTuple):
    """A moment in a round, with every card's place."""

    ply: int
    pile: tuple[Card, ...]
    hands: tuple[bytes, ...]  # all twelve in dealing order, without the cards played
    captured: BySide | None
    points: BySide
    bottom: Card | None
    has_points: bool = True  # if not, `points` are 0

    def hand(self, index: int) -> bytes:
        return self.hands[index]

    def public(self, rules: Rules) -> SeenSnapshot:
        gone = WHOLE_DECK & ~bitboard(b"".join(self.hands)) & ~bitboard(self.pile)
        unknown = Unknown(points=not self.has_points)
        return SeenSnapshot(
            self.ply, self.pile, cards_in(gone), self.captured, self.points, self.bottom, unknown
        )

    def state(self, rules: Rules) -> RoundState:
        hands = [bitboard(hand) for hand in self.hands]
        return RoundState.from_hands(self.public(rules).record(rules), hands, 0)

    def to_position(self, rules: Rules) -> dict[str, Any]:
        dealt = rules._state.deal_at(self.ply) * rules.players
        return {
            "hands": [names(hand) for hand in self.hands[dealt - rules.players : dealt]],
            "stock": names(b"".join(self.hands[dealt:])),
            **self.public(rules).table_keys(rules, side_at(rules, self.ply)),
        }

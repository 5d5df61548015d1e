"""A real round as far as its entries go. The core decides what each card captures and scores."""

from collections.abc import Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from pisti_fast._base.arguments import BySide, read_by_side
from pisti_fast._base.errors import PositionError
from pisti_fast._base.language import Message
from pisti_fast._cards.card import NO_CARD, Card
from pisti_fast._cards.numbers import Rank
from pisti_fast._game.checks import captured_fault, check_start, pile_fault
from pisti_fast._game.history import PastRound
from pisti_fast._game.origins import Pile, SeenSnapshot, SeenStart, Unknown, even_split
from pisti_fast._game.position import Setting
from pisti_fast._game.rules import PLAYS, Rules
from pisti_fast._game.sides import added, nothing_each, side_at, side_of
from pisti_fast._game.tally import replay
from pisti_fast._game.view import View
from pisti_fast._records.entries import Entry, Snapshot
from pisti_fast._records.placement import Placement, cards_of, known_cards

_MOST_POINTS_SO_FAR = 500  # more than a round can give, with room left under the core's limit


class Need(StrEnum):
    """What the record needs next, by the key of that entry."""

    START = auto()
    BOTTOM = auto()
    HIDDEN = auto()
    HAND = auto()
    PLAY = "played"
    POINTS = auto()


class SeenPlay(NamedTuple):
    """A play and what it did, like `pisti_fast.Play`, but None is a card that was not seen."""

    seat: int
    card: Card | None
    captured: Pile
    pisti: int


def points_of(cards: Pile) -> int:
    return sum(card.points for card in cards if card is not None)


class TableState:
    """The state of the table after a round's entries. Figures by side have seat 1's first."""

    def __init__(self, rules: Rules, seat: int, entries: Sequence[Entry]) -> None:
        self.rules, self.seat, self.side = rules, seat, side_of(rules, seat)
        self.placement = placement = Placement(rules, seat, entries)
        self.rank_only = frozenset(
            known_cards(slot for slot in placement.slots() if isinstance(slot.named, Rank))
        )
        self.hidden = known_cards(placement.hidden or [])
        self.bottom = placement.bottom.card if placement.bottom else None
        self.plays: list[SeenPlay] = []
        self.pile: Pile = ()
        self.seen = known_cards(placement.seen)  # captured cards
        self.captured: BySide = nothing_each(rules)
        self.points: BySide = nothing_each(rules)
        if placement.origin is None:
            return
        if isinstance(placement.origin, Snapshot):
            origin: SeenStart | SeenSnapshot = self._begin_in_the_middle(placement.origin)
        else:
            check_start(start := known_cards(placement.pile))
            self.pile = (None,) * (placement.face_down - len(self.hidden)) + self.hidden + start
            origin = SeenStart(start, None)
        self._record = origin.record(rules)
        self._origin = origin._replace(bottom=self.bottom)
        for ply, card in enumerate(cards_of(placement.plays), placement.first_ply):
            self._play(ply, card)
        if self.hidden and not any(self.captured):
            message = Message("Nobody has captured the centre cards yet.")
            raise PositionError(message, "hidden_not_seen", "hidden")

    @property
    def ply(self) -> int:
        return self.placement.ply

    @property
    def turn(self) -> int:
        """The seat to move."""
        return self.rules._state.seat_at(self.ply)

    @property
    def deal(self) -> int:
        return self.rules._state.deal_at(self.ply)

    @property
    def hand(self) -> tuple[Card, ...]:
        held = self.placement.hands.get(self.deal, [])
        return known_cards(slot for slot in held if not slot.number)

    @property
    def knows_counts(self) -> bool:
        """False if the cards captured before a snapshot were just shared evenly."""
        origin = self.placement.origin
        return not isinstance(origin, Snapshot) or origin.captured is not None

    @property
    def knows_points(self) -> bool:
        """False if the points won before a snapshot are left out."""
        origin = self.placement.origin
        return not isinstance(origin, Snapshot) or origin.points is not None

    @property
    def need(self) -> Need:
        placement = self.placement
        if placement.origin is None:
            return Need.START
        if placement.bottom is None and self.rules.show_bottom:
            return Need.BOTTOM
        taker = next((play.seat for play in self.plays if play.captured), 0)
        unasked = placement.face_down and placement.hidden is None
        if unasked and self.rules._state.sees_hidden(taker, self.seat):
            return Need.HIDDEN
        if self.ply == PLAYS:
            return Need.POINTS
        return Need.PLAY if self.deal in placement.hands else Need.HAND

    def view(self, score: BySide) -> View:
        """What the user knows, when it is their turn. `score` has their side first."""
        played = tuple(play.card for play in self.plays)
        setting = Setting(self.rules, self.side.by_side(score), self._gaps(), self.rank_only)
        took = frozenset(self.placement.took)
        return View(setting, self._origin, played, self.hand, self.hidden, took=took)

    def as_past(self) -> PastRound:
        played, took = tuple(play.card for play in self.plays), tuple(sorted(self.placement.took))
        return PastRound(self.rules, self.seat, self._origin, played, took, self.hidden)

    def _gaps(self) -> tuple[Message, ...]:
        gaps = []
        if self.pile and self.pile[-1] is None:
            gaps.append(Message("The top card is not known; if you see it, type: fix ? CARD"))
        if isinstance(self.placement.origin, Snapshot) and len(self.seen) < sum(self.captured):
            gaps.append(Message("Captured cards that were not named count as still out."))
        elif any(play.card is None for play in self.plays):
            gaps.append(Message("A card that was missed counts as still out."))
        return tuple(gaps)

    def _begin_in_the_middle(self, snapshot: Snapshot) -> SeenSnapshot:
        ply, self.pile = self.placement.first_ply, cards_of(self.placement.pile)
        if fault := pile_fault("pile", self.pile, ply):
            raise fault
        self.captured = even_split(self.rules, ply, len(self.pile))
        if snapshot.captured is not None:
            self.captured = self.side.by_side(snapshot.captured)
            movers_first = side_at(self.rules, ply).ours_first(self.captured)
            if fault := captured_fault(self.rules, movers_first, len(self.pile), ply):
                raise fault
        if len(self.seen) > sum(self.captured):
            message = Message(
                "More captured cards are named ({count}) than can have been taken ({taken}).",
                count=len(self.seen),
                taken=sum(self.captured),
            )
            raise PositionError(message, "bad_count", "seen")
        given = snapshot.points or self.points
        points = read_by_side("points", given, _MOST_POINTS_SO_FAR, self.rules.sides)
        self.points = self.side.by_side(points)
        unknown = Unknown(captured=snapshot.captured is None, points=snapshot.points is None)
        return SeenSnapshot(ply, self.pile, self.seen, self.captured, self.points, None, unknown)

    def _play(self, ply: int, card: Card | None) -> None:
        took, pisti = ply in self.placement.took, 0
        if card is not None:
            play = replay(self.rules, self._record, (), [card])[0]
            took, pisti = bool(play.captured), play.pisti
        elif took and not self.pile:
            message = Message("Card #{number} cannot capture on a bare table.", number=ply + 1)
            raise PositionError(message, "impossible_pile", "played")
        self._record = self._record.after(NO_CARD if card is None else card, took)
        self.pile += (card,)
        captured = self.pile if took else ()
        self.plays.append(SeenPlay(self.rules._state.seat_at(ply), card, captured, pisti))
        if not took:
            return
        self.pile = ()
        self.seen += tuple(each for each in captured if each is not None)
        side, others = side_at(self.rules, ply), nothing_each(self.rules)[1:]
        self.captured = added(self.captured, side.by_side((len(captured), *others)))
        self.points = added(self.points, side.by_side((points_of(captured) + pisti, *others)))

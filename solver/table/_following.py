"""A real round as far as its entries go. The core decides what each card captures and scores."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from pisti_fast._cards import NO_CARD, Card
from pisti_fast._checks import captured_fault, check_start, pile_fault
from pisti_fast._errors import PositionError
from pisti_fast._i18n import Message
from pisti_fast._naming import Rank
from pisti_fast._origins import Pile, SeenSnapshot, SeenStart, even_split
from pisti_fast._position import Context
from pisti_fast._rules import CENTRE, PLAYS, Rules
from pisti_fast._tally import replay
from pisti_fast._values import Pair, read_pair, turned
from pisti_fast._view import View
from solver.table._entries import Entry, Snapshot, Start
from solver.table._layout import Layout, cards_of, known_cards

_MOST_POINTS_SO_FAR = 500  # more than a round can give, with room left under the core's limit


class Need(Enum):
    """What the record needs next."""

    START = auto()
    BOTTOM = auto()
    HIDDEN = auto()
    HAND = auto()
    PLAY = auto()
    POINTS = auto()


class Fallen(NamedTuple):
    """A play and what it did, like `pisti_fast.Play`, but None is a card that was not seen."""

    seat: int
    card: Card | None
    captured: Pile
    pisti: int


def points_of(cards: Pile) -> int:
    return sum(card.points for card in cards if card is not None)


class Following:
    """The table after the entries. Its pairs are by team, seat 1's first."""

    def __init__(self, rules: Rules, seat: int, entries: Sequence[Entry]) -> None:
        self.rules, self.seat = rules, seat
        self.layout = layout = Layout(rules, seat, entries)
        self.rank_only = frozenset(
            known_cards(slot for slot in layout.slots() if isinstance(slot.named, Rank))
        )
        self.hidden = known_cards(layout.hidden or [])
        self.bottom = layout.bottom.card if layout.bottom else None
        self.fallen: list[Fallen] = []
        self.pile: Pile = ()
        self.seen = known_cards(layout.seen)  # captured cards
        self.captured: Pair = (0, 0)
        self.points: Pair = (0, 0)
        if layout.origin is None:
            return
        self._begin(layout.origin)
        for ply, card in enumerate(cards_of(layout.plays), layout.first_ply):
            self._fall(ply, card)
        if self.hidden and not any(self.captured):
            message = Message("Nobody has captured the centre cards yet.")
            raise PositionError(message, "hidden_not_seen", "hidden")

    @property
    def ply(self) -> int:
        return self.layout.ply

    @property
    def turn(self) -> int:
        """The seat to move."""
        return self.rules._seat_at(self.ply)

    @property
    def deal(self) -> int:
        return self.rules._deal_at(min(self.ply, PLAYS - 1))

    @property
    def hand(self) -> tuple[Card, ...]:
        held = self.layout.hands.get(self.deal, [])
        return known_cards(slot for slot in held if not slot.number)

    @property
    def face_down(self) -> int:
        return CENTRE - len(self.layout.pile) if isinstance(self.layout.origin, Start) else 0

    @property
    def knows_counts(self) -> bool:
        """False if the cards captured before a snapshot were just shared evenly."""
        origin = self.layout.origin
        return not isinstance(origin, Snapshot) or origin.captured is not None

    @property
    def knows_points(self) -> bool:
        """False if the points won before a snapshot are left out."""
        origin = self.layout.origin
        return not isinstance(origin, Snapshot) or origin.points is not None

    @property
    def need(self) -> Need:
        layout = self.layout
        if layout.origin is None:
            return Need.START
        if layout.bottom is None and self.rules.show_bottom:
            return Need.BOTTOM
        taker = next((play.seat for play in self.fallen if play.captured), None)
        unasked = self.face_down and layout.hidden is None
        if unasked and taker and self.rules._sees_hidden(taker, self.seat):
            return Need.HIDDEN
        if self.ply == PLAYS:
            return Need.POINTS
        return Need.PLAY if self.deal in layout.hands else Need.HAND

    def view(self, score: Pair) -> View:
        """What the user knows, when it is their turn. `score` has their team first."""
        origin, hidden = self._origin, self.hidden
        if isinstance(origin, SeenSnapshot):
            hidden = ()  # they are among its captured cards
        played = tuple(play.card for play in self.fallen[self._origin_at :])
        context = Context(self.rules, turned(score, self.seat - 1), self._gaps(), self.rank_only)
        return View(context, origin._replace(bottom=self.bottom), played, self.hand, hidden)

    def _gaps(self) -> tuple[Message, ...]:
        gaps = []
        if self.pile and self.pile[-1] is None:
            gaps.append(Message("The top card is not known; if you see it, type: fix ? CARD"))
        if isinstance(self.layout.origin, Snapshot) and len(self.seen) < sum(self.captured):
            gaps.append(Message("Captured cards that were not named count as still out."))
        elif any(play.card is None for play in self.fallen):
            gaps.append(Message("A card that was missed counts as still out."))
        return tuple(gaps)

    def _begin(self, origin: Start | Snapshot) -> None:
        if isinstance(origin, Snapshot):
            self._begin_in_the_middle(origin)
            return
        start = known_cards(self.layout.pile)
        check_start(start)
        self.pile = (None,) * (self.face_down - len(self.hidden)) + self.hidden + start
        self._restart(SeenStart(start, None))

    def _begin_in_the_middle(self, snapshot: Snapshot) -> None:
        ply, self.pile = self.layout.first_ply, cards_of(self.layout.pile)
        if fault := pile_fault("pile", self.pile, ply):
            raise fault
        self.captured = even_split(ply, len(self.pile))
        if snapshot.captured is not None:
            self.captured = turned(snapshot.captured, self.seat - 1)
            if fault := captured_fault(turned(self.captured, ply), len(self.pile), ply):
                raise fault
        if len(self.seen) > sum(self.captured):
            message = Message(
                "More captured cards are named ({count}) than can have been taken ({taken}).",
                count=len(self.seen),
                taken=sum(self.captured),
            )
            raise PositionError(message, "bad_count", "seen")
        points = read_pair("points", snapshot.points or (0, 0), _MOST_POINTS_SO_FAR)
        self.points = turned(points, self.seat - 1)
        self._restart(self._snapshot(ply))

    def _snapshot(self, ply: int) -> SeenSnapshot:
        return SeenSnapshot(ply, self.pile, self.seen, self.captured, self.points, None)

    def _restart(self, origin: SeenStart | SeenSnapshot) -> None:
        self._origin, self._origin_at = origin, len(self.fallen)
        self._record = origin.record(self.rules)

    def _fall(self, ply: int, card: Card | None) -> None:
        took, pisti = ply in self.layout.took, 0
        if card is not None:
            play = replay(self.rules, self._record, (), [card])[0]
            took, pisti = bool(play.captured), play.pisti
        elif took and not self.pile:
            message = Message("Card #{number} cannot capture on a bare table.", number=ply + 1)
            raise PositionError(message, "impossible_pile", "played")
        self._record = self._record.after(NO_CARD if card is None else card)
        self.pile += (card,)
        captured = self.pile if took else ()
        self.fallen.append(Fallen(self.rules._seat_at(ply), card, captured, pisti))
        if not took:
            return
        self.pile = ()
        self.seen += tuple(each for each in captured if each is not None)
        self.captured = _added(self.captured, ply, len(captured))
        self.points = _added(self.points, ply, points_of(captured) + pisti)
        if card is None and ply + 1 < PLAYS:  # the core knows only missed cards that stay
            self._restart(self._snapshot(ply + 1))


def _added(pair: Pair, ply: int, gain: int) -> Pair:
    movers, others = turned(pair, ply)
    return turned((movers + gain, others), ply)

"""What each play did, and a round's score item by item. The core decides; this only lists."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, fields
from typing import Any

from pisti_fast._base.arguments import BySide
from pisti_fast._cards.card import GOOD_TEN, GOOD_TWO, Card, names
from pisti_fast._cards.numbers import ACE, JACK
from pisti_fast._core.handles import RecordState, RoundState
from pisti_fast._game.rules import PLAYS, Rules
from pisti_fast._game.sides import last_capturer, side_at, side_of


@dataclass(frozen=True, slots=True)
class Play:
    """One play, and what it did."""

    seat: int
    card: Card
    captured: tuple[Card, ...]  # bottom to top, the card itself last; empty if it stayed
    pisti: int  # the points for a pişti, or 0

    @property
    def points(self) -> int:
        """What the play won: card points and pişti."""
        return self.pisti + sum(card.points for card in self.captured)

    def to_json(self) -> dict[str, Any]:
        return {
            "seat": self.seat,
            "card": str(self.card),
            "captured": names(self.captured),
            "pisti": self.pisti,
            "points": self.points,
        }


@dataclass(frozen=True, slots=True)
class Tally:
    """A round's score so far. Each tuple has one figure for each side, seat 1's first.

    `points` is the sum of the fields from `aces` to `earlier`, which are all in points.
    """

    points: BySide
    cards: BySide  # how many were captured
    aces: BySide
    jacks: BySide
    two_of_clubs: BySide
    ten_of_diamonds: BySide
    most_cards: BySide  # awarded when the round is over
    pistis: BySide
    jack_pistis: BySide
    earlier: BySide  # the `points` of a snapshot, whose items are not known
    pisti_count: BySide  # how many piştis of both kinds scored
    swept: tuple[Card, ...]  # left on the table at the end, for the side that captured last
    swept_to: int | None  # that side, as its first seat

    def to_json(self) -> dict[str, Any]:
        items = {field.name: getattr(self, field.name) for field in fields(self)}
        pairs = {key: list(item) for key, item in items.items() if isinstance(item, tuple)}
        return pairs | {"swept": names(self.swept), "swept_to": self.swept_to}


def replay(
    rules: Rules, record: RecordState, pile: Sequence[Card], played: Iterable[Card]
) -> tuple[Play, ...]:
    """Each of the plays that follow `record`, whose pile is `pile`."""
    plays = []
    laid = list(pile)
    before = record.table
    for card in played:
        record = record.after(card)
        after, side = record.table, side_at(rules, before["ply"])
        laid.append(card)
        captured: tuple[Card, ...] = ()
        pisti = 0
        if not after["pile"]:
            captured, laid = tuple(laid), []
            gain = after["points"][side] - before["points"][side]
            pisti = gain - before["pile_points"] - card.points
        plays.append(Play(rules._state.seat_at(before["ply"]), card, captured, pisti))
        before = after
    return tuple(plays)


def itemise(
    rules: Rules, state: RoundState, plays: Sequence[Play], earlier: BySide, swept: tuple[Card, ...]
) -> Tally:
    """Split the core's totals into items."""
    points, sweeper = tuple(state.table["points"]), last_capturer(rules, PLAYS, len(swept))
    sides = range(rules.sides)
    by_side = [[play for play in plays if side_of(rules, play.seat) == side] for side in sides]
    taken = [[card for play in own for card in play.captured] for own in by_side]
    taken[sweeper] += swept

    def of_cards(counts: Callable[[Card], bool]) -> BySide:
        return tuple(sum(card.points for card in own if counts(card)) for own in taken)

    def of_plays(worth: Callable[[Play], int]) -> BySide:
        return tuple(sum(map(worth, own)) for own in by_side)

    listed = earlier, of_cards(lambda card: True), of_plays(lambda play: play.pisti)
    return Tally(
        points=points,
        cards=tuple(state.table["cards"]),
        aces=of_cards(lambda card: card.rank == ACE),
        jacks=of_cards(lambda card: card.rank == JACK),
        two_of_clubs=of_cards(lambda card: card == GOOD_TWO),
        ten_of_diamonds=of_cards(lambda card: card == GOOD_TEN),
        most_cards=tuple(points[side] - sum(item[side] for item in listed) for side in sides),
        pistis=of_plays(lambda play: play.pisti if play.card.rank != JACK else 0),
        jack_pistis=of_plays(lambda play: play.pisti if play.card.rank == JACK else 0),
        earlier=earlier,
        pisti_count=of_plays(lambda play: play.pisti > 0),
        swept=swept,
        swept_to=sweeper + 1 if swept else None,
    )

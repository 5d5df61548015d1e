"""Taking up a real round in the middle, or setting its record right from what lies on the table."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress

from pisti_fast._base.errors import InputError
from pisti_fast._cards.card import Card, Named
from pisti_fast._cards.numbers import Rank
from pisti_fast._game.sides import nothing_each
from pisti_fast._game.view import View
from pisti_fast._records.entries import (
    Bottom,
    CardOrRank,
    Entry,
    Hand,
    Hidden,
    Played,
    Snapshot,
    Start,
)
from pisti_fast._records.placement import may_be_same
from pisti_fast._records.saved import RealRound


def joined(view: View, given: Collection[str]) -> RealRound:
    """The round in which the user is to move and knows `view`, read from the keys `given`."""
    rank_only = view.rank_only
    begun = RealRound(view.rules, view.seat, view.score or nothing_each(view.rules))
    bottom = Bottom(as_named(view.bottom, rank_only))
    if view.start:
        with suppress(InputError):  # one of the user's own cards was missed, so a hand is short
            return begun.plus(Start(_named(view.start, rank_only)), bottom, *_plays(view))
    snapshot = Snapshot(
        view.deal_number,
        view.seat,
        _named(view.hand, rank_only),
        tuple(as_named(card, rank_only) for card in view.pile),
        _named(view.seen, rank_only),
        view.captured if "captured" in given or view.start else None,
        view.points if "points" in given or view.start else None,
    )
    return begun.plus(snapshot, bottom)


def _plays(view: View) -> Iterator[Entry]:
    """The plays, and before each deal the hand that the user must have held."""
    rules, rank_only = view.rules, view.rank_only
    for deal in range(1, view.deal_number + 1):
        plies = [ply for ply in range(view.ply) if rules._state.deal_at(ply) == deal]
        plays = tuple(view.played[ply] for ply in plies)
        held = view.hand if deal == view.deal_number else ()
        yield Hand(_named(plays[view.seat - 1 :: rules.players] + held, rank_only))
        yield from (
            Played(as_named(view.played[ply], rank_only), ply in view._took) for ply in plies
        )
    if view.hidden:
        yield Hidden(_named(view.hidden, rank_only))


def as_snapshot(round: RealRound) -> Snapshot:
    """The table as the record has it, for the user to amend; it may have a hand too few."""
    table = round.table
    if table.placement.origin is None:
        return Snapshot(1, round.seat, (), ())
    hand, seen = (_named(cards, table.rank_only) for cards in (table.hand, table.seen))
    pile = tuple(as_named(card, table.rank_only) for card in table.pile)
    captured = round.side.ours_first(table.captured) if table.knows_counts else None
    points = round.side.ours_first(table.points) if table.knows_points else None
    return Snapshot(table.deal, table.turn, hand, pile, seen, captured, points)


def remembered(round: RealRound, on_view: Iterable[Named]) -> tuple[CardOrRank, ...]:
    """The cards of the record that are not `on_view` any more, and so have been captured."""
    table = round.table
    recorded = (*table.hand, *table.pile[::-1], *table.seen)
    gone = list(_named(recorded, table.rank_only))
    movable = len(gone) - len(table.seen)
    for card in on_view:
        if card in gone and isinstance(card, Card):
            at = gone.index(card)
        elif alike := [at for at in range(movable) if may_be_same(gone[at], card)]:
            at = alike[0]
        else:
            continue
        del gone[at]
        movable -= at < movable
    return tuple(gone)


def as_named(card: Card | None, rank_only: Collection[Card]) -> Named:
    """A card as the user named it."""
    return Rank(card.rank) if card is not None and card in rank_only else card


def _named(cards: Iterable[Card | None], rank_only: Collection[Card]) -> tuple[CardOrRank, ...]:
    """As the user named them, without those that they missed."""
    return tuple(Rank(c.rank) if c in rank_only else c for c in cards if c is not None)

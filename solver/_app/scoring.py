"""A round's tally and a match's score sheet, as the templates show them. Ours come first."""

from collections.abc import Sequence
from typing import NamedTuple

from pisti_fast import Card, Tally
from pisti_fast._base.arguments import BySide
from pisti_fast._base.language import card_count
from pisti_fast._game.sides import added, side_of
from pisti_fast._records.saved import SavedMatch
from pisti_fast._records.scoresheet import tally_of
from solver._dialogues.events import Chair, match_result
from solver._texts.tally import sweep_text, tally_items


class Counted(NamedTuple):
    sides: Sequence[str]
    items: Sequence[tuple[str, BySide]]  # none, if only the total is known
    points: BySide
    sweep: str = ""


class SheetRow(NamedTuple):
    number: int
    points: BySide
    total: BySide | None  # None while the round is in play, or outside a match
    link: str = ""
    name: str = ""  # its id, in a log


class Sheet(NamedTuple):
    sides: Sequence[str]
    rows: Sequence[SheetRow]
    scores: BySide = ()
    result: str = ""  # once the match is over
    is_won: bool = False


def counted(chair: Chair, tally: Tally, sides: Sequence[str]) -> Counted:
    us = side_of(chair.rules, chair.seat)
    items = [
        (name.label() if isinstance(name, Card) else name, us.ours_first(points))
        for name, points in tally_items(tally, us)
    ]
    sweep = ""
    if tally.swept_to:
        person, cards = chair.person(tally.swept_to), card_count(len(tally.swept))
        sweep = sweep_text(chair, tally.swept_to).format(person=person, cards=cards)
    return Counted(sides, items, us.ours_first(tally.points), sweep)


def counted_round(match: SavedMatch, number: int) -> Counted:
    """Of a finished round."""
    saved = match.rounds[number - 1]
    chair = Chair(match.rules, saved.seat)
    if (tally := tally_of(saved)) is None:
        return Counted(chair.sides, (), saved.points or ())
    return counted(chair, tally, chair.sides)


def sheet_of(match: SavedMatch) -> Sheet:
    """A round in play shows no points, as they may tell of cards that the user has not seen."""
    rows = [
        SheetRow(number, saved.points or (), saved.points and added(saved.score, saved.points))
        for number, saved in match.numbered()
    ]
    standing = match.standing
    result = match_result(standing) if standing.is_over else ""
    return Sheet(Chair(match.rules, 1).sides, rows, standing.scores, result, standing.winner == 1)

"""The plays on which a cause rests, as the table marks them beside each seat."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pisti_fast import View
from solver._app.scenes import PLACES
from solver._dialogues.events import Chair
from solver._hints.advice import Cause

_MOST_A_SEAT = 2
_OF_THE_CARD_UNDER = ("let_lie", "jack_denied")  # kinds whose play is shown on what it left


class Mark(NamedTuple):
    number: int  # of the play
    cards: Sequence[str]  # the play's own is last


class Marks(NamedTuple):
    plays: Mapping[str, Sequence[Mark]] = {}  # by place
    seat: str = ""  # the place of the player whom the cause is about
    bottom: bool = False


def marks_of(view: View, causes: Sequence[Cause], you: int) -> Marks:
    """Of the first cause, which is the one that is said. `you` sit at the foot of the table."""
    if not causes:
        return Marks()
    cause, players = causes[0], view.rules.players
    written, laid = Chair(view.rules, you, view.rank_only).written, view._laid(view.ply + 1)
    plays: dict[str, list[Mark]] = {}
    for number in cause.plays:
        cards = laid[number - (cause.kind in _OF_THE_CARD_UNDER) : number + 1]
        own = plays.setdefault(PLACES[players][(number - you) % players], [])
        own[:] = [*own, Mark(number, [*map(written, cards)])][-_MOST_A_SEAT:]
    seat = PLACES[players][(cause.seat - you) % players] if cause.seat else ""
    return Marks(plays, seat, cause.kind == "bottom_card")

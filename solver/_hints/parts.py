"""What a card does at once, and the parts of its value."""

from typing import Any

from pisti_fast import Card, View
from pisti_fast._cards.numbers import JACK
from pisti_fast._game.origins import SeenSnapshot
from pisti_fast._game.rules import CENTRE
from pisti_fast._game.sides import Side, side_at
from solver._hints.advice import Parts

ToCome = tuple[float, float, float]  # piştis from here on, most cards, and what was estimated

_PISTI_POINTS = 10


def facts(view: View, card: Card) -> dict[str, Any]:
    record, side = view._state.record, view._side
    before, after = record.table, record.after(card).table
    out = (*view.unseen, view._awaited_bottom)
    return {
        "captures": after["cards"][side] - before["cards"][side],
        "gain": after["points"][side] - before["points"][side],
        "pisti": after["pistis"][side] > before["pistis"][side],
        "rank_out": sum(other is not None and other.rank == card.rank for other in out),
    }


def parts_of(view: View, card: Card, value: float, to_come: ToCome | None) -> Parts:
    """Without `to_come`, all that follows this play is one estimate."""
    earlier = 0.0
    if isinstance(view._origin, SeenSnapshot):
        earlier = view._side.margin(view._origin.points)
    if to_come is None:
        done = facts(view, card)
        at_once = done["pisti"] * _pisti_points(view, card.rank)
        to_come = at_once, 0, value - (Side(0).margin(view.points) + done["gain"])
    pistis, most_cards, later = to_come
    pistis += _pistis_so_far(view)
    return Parts(
        card_points=value - pistis - most_cards - earlier - later,
        pistis=float(pistis),
        most_cards=float(most_cards),
        earlier=float(earlier),
        later=float(later),
    )


def _pisti_points(view: View, rank: int) -> int:
    return view.rules.jack_pisti if rank == JACK else _PISTI_POINTS


def _pistis_so_far(view: View) -> float:
    """Our margin in those of the plays that were seen."""
    record, points = view._origin.record(view.rules), [0] * view.rules.sides
    if not any(view._state.table["pistis"]):
        return 0
    for ply, card in enumerate(
        view._state.record.laid[CENTRE + view._origin.ply :], view._origin.ply
    ):
        before, record = sum(record.table["pistis"]), record.after(card, ply in view._took)
        if sum(record.table["pistis"]) > before:
            points[side_at(view.rules, ply)] += _pisti_points(view, card >> 2)
    return view._side.margin(points)

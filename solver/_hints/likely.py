"""A whole round in which a view may well have come about."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from pisti_fast import Round, View
from pisti_fast._cards.card import CARDS, cards_in
from pisti_fast._cards.numbers import JACK
from pisti_fast._core.handles import RoundState
from pisti_fast._game.origins import Dealt, OpenSnapshot, SeenSnapshot
from pisti_fast._game.position import Setting
from pisti_fast._game.rules import HANDS
from solver._ismcts.belief_state import BeliefState


class World(NamedTuple):
    to_come: bytes  # its cards by ply, from now on
    hidden: int
    missed: bytes
    table: dict[str, Any]
    state: RoundState  # for the solver alone, as its history is still the view's


def likely_world(state: BeliefState) -> World:
    """Each call draws another."""
    return World(*state.likely_world())


def snapshot_of(view: View, world: World) -> Round:
    to_come, hidden, missed, table, _state = world
    unknown = [*cards_in(hidden), *(CARDS[card] for card in missed)]
    in_pile = iter(unknown[len(unknown) - view.pile.count(None) :])
    pile = tuple(card or next(in_pile) for card in view.pile)
    is_counted = not isinstance(view._origin, SeenSnapshot) or view._origin.captured is not None
    captured = tuple(table["cards"]) if is_counted else None
    hands = _hands(view, enumerate(to_come, view.ply))
    origin = OpenSnapshot(view.ply, pile, hands, captured, tuple(table["points"]), None)
    return Round(Setting(view.rules), origin)


def likely_round(view: View, state: BeliefState) -> Round:
    """With its plays so far, if the view has them."""
    if not view.start:
        return snapshot_of(view, likely_world(state))
    to_come, hidden, missed, *_rest = likely_world(state)
    fillings = iter(missed)
    played = bytes(next(fillings) if card is None else card for card in view.played)
    hands = _hands(view, enumerate(played + to_come))
    deck = b"".join([bytes(view.start), bytes(cards_in(hidden)), *hands])
    return Round(Setting(view.rules), Dealt(deck), played)


def _hands(view: View, cards_by_ply: Iterable[tuple[int, int]]) -> tuple[bytes, ...]:
    """The bottom card comes last; if it was not seen, a card that is no jack."""
    hands: list[list[int]] = [[] for _ in range(HANDS)]
    for ply, card in cards_by_ply:
        hands[view.rules._state.hand_index(ply)].append(card)
    hands[-1].sort(key=lambda card: (card == view.bottom, card >> 2 != JACK))
    return tuple(map(bytes, hands))

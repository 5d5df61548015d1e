"""The moments at which a snapshot may have been taken, each weighted by how likely it is."""

import math
from typing import NamedTuple

from pisti_fast import Card, View
from pisti_fast._base.arguments import BySide
from pisti_fast._cards.numbers import JACK
from pisti_fast._game.origins import Moment, Pile, SeenSnapshot, even_split
from pisti_fast._game.rules import CENTRE, HAND_SIZE, HANDS, PLAYS
from pisti_fast._game.sides import side_at
from pisti_fast._reading.bottom import dealers_last
from solver._worlds.captures import frequency
from solver._worlds.worlds import Worlds

_NEGLIGIBLE = 1e-3  # of the likeliest moment's weight
# How likely a player is to write what was written:
_FORGOTTEN = 0.3  # a ? for a card of the pile that lies face up
_NAMED_FACE_DOWN = 0.01
_ALL_SEEN, _ALL_BUT_FACE_DOWN, _SOME_SEEN = 0.5, 0.25, 0.25  # of the captured cards


class WeightedWorlds(NamedTuple):
    weight: float
    worlds: Worlds  # of a view whose moment is known


def likely_moments(view: View, origin: SeenSnapshot) -> list[WeightedWorlds]:
    """The likeliest first. If none fits, the view is refused."""
    options = [
        (frequency(view.rules, at) * _likelihood(origin, at) * chance, at, seen)
        for at in origin.moments
        if at.ply + len(view.played) < PLAYS
        for seen, chance in bottom_places(view, origin, at).items()
    ]
    found: list[WeightedWorlds] = []
    for weight, moment, seen in sorted(options, reverse=True):
        if found and weight < _NEGLIGIBLE * found[0].weight:
            break
        try:
            worlds = Worlds(_moved(view, origin, moment, seen))
        except ValueError:  # the what-ifs or the later plays rule it out
            continue
        found.append(WeightedWorlds(weight * worlds.share, worlds))
    return sorted(found, key=lambda each: -each.weight) or [WeightedWorlds(1, Worlds(view))]


def _pile_at(origin: SeenSnapshot, moment: Moment) -> Pile:
    return moment.pile(origin.pile[-1:]) if origin.unknown.under_top else origin.pile


def _moved(view: View, origin: SeenSnapshot, moment: Moment, seen: tuple[Card, ...]) -> View:
    """The view at another moment. All that goes by seat or by side moves with us."""
    rules, setting = view.rules, view._setting
    shift, side = moment.ply - origin.ply, side_at(rules, moment.ply + len(view.played))

    def by_side(figures: BySide) -> BySide:
        return side.by_side(view._side.ours_first(figures))

    captured = even_split(rules, *moment)
    if origin.captured is not None and origin.has_captured:
        captured = by_side(origin.captured)
    pile, points = _pile_at(origin, moment), by_side(origin.points)
    moved = SeenSnapshot(moment.ply, pile, seen, captured, points, origin.bottom)
    history = setting.history._replace(seat=(setting.history.seat - 1 + shift) % rules.players + 1)
    setting = setting._replace(
        score=setting.score and by_side(setting.score),
        history=history,
        supposed=setting.supposed.moved(shift, rules.players),
    )
    took = frozenset(ply + shift for ply in view._took)
    return View(setting, moved, view.played, view.hand, view.hidden, took=took)


def _likelihood(origin: SeenSnapshot, moment: Moment) -> float:
    """How likely the player was to describe this moment so."""
    likelihood = 1.0
    if not origin.unknown.under_top:
        for at, card in enumerate(origin.pile):
            is_face_down = not moment.taken and at < CENTRE - 1
            if card is None and not is_face_down:
                likelihood *= _FORGOTTEN
            elif card is not None and is_face_down and card.rank != JACK:
                likelihood *= _NAMED_FACE_DOWN
    if origin.seen:
        forgotten = moment.taken - len(origin.seen)
        likelihood *= (
            _ALL_SEEN * (forgotten == 0)
            + _ALL_BUT_FACE_DOWN * (forgotten == CENTRE - 1)
            + _SOME_SEEN / (moment.taken + 1)
        )
    if not origin.unknown.points:  # a card captured brings about half a point, piştis included
        spread = 1 + moment.taken / 5
        likelihood *= math.exp(-abs(sum(origin.points) - moment.taken / 2) / spread) / spread
    return likelihood


def bottom_places(
    view: View, origin: SeenSnapshot, moment: Moment
) -> dict[tuple[Card, ...], float]:
    """`seen` without the bottom card and with it, where it may have been captured and forgotten."""
    rules, bottom, now = view.rules, origin.bottom, moment.ply + len(view.played)
    if bottom is None or bottom in (*view.hand, *origin.pile, *view.played, *origin.seen):
        return {origin.seen: 1}
    plies = rules._state.last_hand_plies()
    is_ours = rules._state.hand_index(now) == HANDS - 1
    laid = _pile_at(origin, moment) + view.played
    # Each of the dealer's last four cards is as likely to be the bottom card.
    elsewhere = dealers_last(rules, laid, now).count(None)
    elsewhere += 0 if is_ours else sum(ply >= now for ply in plies)
    captured = sum(ply < moment.ply - moment.pile_size for ply in plies)
    forgotten = captured and captured * (1 - len(origin.seen) / moment.taken)
    places = {origin.seen: elsewhere, tuple(sorted((*origin.seen, bottom))): forgotten}
    return {seen: cards / HAND_SIZE for seen, cards in places.items() if cards > 0}

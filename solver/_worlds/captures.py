"""How a round may have come to a moment: who captured what, as often as it happens in play."""

import json
import os
from bisect import bisect
from collections.abc import Iterable
from functools import cache
from itertools import accumulate
from random import Random
from typing import NamedTuple

from pisti_fast import Card, Rules, View
from pisti_fast._base.arguments import BySide
from pisti_fast._cards.card import CARDS, bitboard
from pisti_fast._game.origins import Moment, SeenSnapshot
from pisti_fast._game.rules import CENTRE, PLAYS

PILES_FILE = os.path.join(os.path.dirname(__file__), "data", "piles.json")

_NEVER_COUNTED = 0.1  # rounds, for a moment that can be but was not met
_TRIES = 8
_PISTI_SHARE = 0.75  # of the lone cards that are taken; jacks take the rest
_PISTI_POINTS = 10
_SCORING = bitboard(card for card in CARDS if card.points)


class Earlier(NamedTuple):
    """What each side has won before a snapshot, seat 1's first."""

    cards: BySide
    points: BySide


class _Captures(NamedTuple):
    cards: BySide
    pistis: BySide


@cache
def _piles(game: str) -> list[list[int]]:
    """For each ply, in how many rounds the pile had each size."""
    with open(PILES_FILE, "rb") as file:
        piles: list[list[int]] = json.load(file)[game]
    return piles


def _rounds_with(game: str, ply: int, pile_size: int) -> int:
    sizes = _piles(game)[ply]
    return sizes[pile_size] if pile_size < len(sizes) else 0


def frequency(rules: Rules, moment: Moment) -> float:
    """In proportion to how often a round passes through this moment."""
    return _rounds_with(rules._game, *moment) or _NEVER_COUNTED


@cache
def _captures_by_size(game: str) -> list[list[int]]:
    """For each ply, running totals of the captures of a pile of each size."""
    return [
        list(
            accumulate(
                times - _rounds_with(game, ply + 1, size + 1) if size else 0
                for size, times in enumerate(_piles(game)[ply])
            )
        )
        for ply in range(PLAYS - 1)
    ]


def draw_earlier(
    view: View,
    origin: SeenSnapshot,
    random: Random,
    *,
    cards: BySide | None = None,
    points: BySide | None = None,
) -> Earlier:
    """Given `cards` or `points`, the other is that of the nearest of several draws."""

    def captures() -> _Captures:
        return _draw_captures(view.rules, origin.moments[0], random)

    def with_points(drawn: _Captures) -> Earlier:
        forgotten = random.sample(view.unseen, sum(drawn.cards) - len(origin.seen))
        return Earlier(drawn.cards, _draw_points(drawn, (*origin.seen, *forgotten), random))

    if cards is not None:
        nearest = min((captures() for _ in range(_TRIES)), key=lambda c: _distance(c.cards, cards))
        return with_points(nearest._replace(cards=cards))
    if points is not None:
        drawn = (with_points(captures()) for _ in range(_TRIES))
        return min(drawn, key=lambda each: _distance(each.points, points))._replace(points=points)
    return with_points(captures())


def _draw_captures(rules: Rules, moment: Moment, random: Random) -> _Captures:
    """Go back from capture to capture: the pile's size tells when the last one was."""
    cards, pistis = [0] * rules.sides, [0] * rules.sides
    by_ply, (ply, pile_size) = _captures_by_size(rules._game), moment
    while pile_size < CENTRE + ply:
        ply -= pile_size + 1
        pile_size = bisect(by_ply[ply], random.random() * by_ply[ply][-1])
        side = rules._state.side_of(ply % rules.players + 1)
        cards[side] += pile_size + 1
        pistis[side] += pile_size == 1 and random.random() < _PISTI_SHARE
    return _Captures(tuple(cards), tuple(pistis))


def _draw_points(captures: _Captures, captured: Iterable[Card], random: Random) -> BySide:
    """Each card that scores goes to a side in proportion to the cards that it has taken."""
    points = [
        _PISTI_POINTS * min(pistis, cards // 2) for cards, pistis in zip(*captures, strict=True)
    ]
    totals = list(accumulate(captures.cards))
    for card in captured:
        if _SCORING >> card & 1:
            points[bisect(totals, random.random() * totals[-1])] += card.points
    return tuple(points)


def _distance(first: BySide, second: BySide) -> int:
    return sum(abs(one - other) for one, other in zip(first, second, strict=True))

"""From what a player supposes to the worlds that are left, and a way to draw just those.

The cards that the what-ifs name are placed one by one. Counting the ways on from each choice gives
its chance, so no world is drawn only to be thrown away, however rare the case.
"""

import math
from collections import Counter
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from pisti_fast import Card, View
from pisti_fast._cards.card import bitboard, count_of, plainest, play_alike
from pisti_fast._cards.numbers import Rank
from pisti_fast._game.suppositions import Supposed, Suppositions
from solver._worlds.narrowing import WhatIfs

_CHAIRS = range(3)  # from the next seat on; with two players, the others have no cards


class Narrowed(NamedTuple):
    what_ifs: WhatIfs | None = None  # None if they rule nothing out, or everything
    kept: int = 1  # ways to place the unseen cards, out of so many
    out_of: int = 1


class _Demands(NamedTuple):
    holds: list[int]
    lacks: list[int]
    least: list[list[int]]
    out: int


class _State(NamedTuple):
    placed: int
    room: tuple[int, ...]
    lacking: tuple[int, ...]  # of the rank in hand
    in_stock: int  # cards that are out, and in no hand


class _ImpossibleError(Exception):
    pass


def hand_sizes(view: View) -> list[int]:
    """How many cards each chair holds."""
    rules = view.rules._state
    plies = range(view.ply + 1, min(view.ply + view.rules.players, 48))
    sizes = [rules.hand_size_at(ply) * (rules.deal_at(ply) == view.deal_number) for ply in plies]
    return sizes + [0] * (len(_CHAIRS) - len(sizes))


def known_cards(view: View) -> list[tuple[Card, ...]]:
    """Those that each chair is known to hold."""
    bottom, dealer = view._awaited_bottom, view.rules.players - 1 - view.seat
    is_dealt = view.deal_number == view.rules.deals
    return [(bottom,) if bottom and is_dealt and chair == dealer else () for chair in _CHAIRS]


def narrowed(view: View, supposed: Suppositions) -> Narrowed:
    try:
        return _plan(view, _demands(view, supposed)) if supposed.narrow else Narrowed()
    except _ImpossibleError:
        return Narrowed(None, 0)


def _meant(view: View, named: Supposed) -> Supposed:
    """A card that merely stands in for a rank has not really been seen, so another does for it."""
    if isinstance(named, Card) and named in view.rank_only:
        return next((card for card in view.unseen if play_alike(card, named)), named)
    return named


def _demands(view: View, supposed: Suppositions) -> _Demands:
    unseen, known = bitboard(view.unseen), known_cards(view)
    holds, lacks, least = [0] * 3, [0] * 3, [[0] * 13 for _ in _CHAIRS]

    def cards(named: Supposed) -> int:
        return 15 << 4 * named.rank if isinstance(named, Rank) else 1 << named

    for seat, named in supposed.lacks:
        lacks[(seat - view.seat) % view.rules.players - 1] |= cards(_meant(view, named))
    for (seat, named), times in Counter(supposed.holds).items():
        chair, named = (seat - view.seat) % view.rules.players - 1, _meant(view, named)
        holds[chair] |= 0 if isinstance(named, Rank) else cards(named)
        least[chair][named.rank] += times if isinstance(named, Rank) else 1
    for chair in _CHAIRS:
        sure = bitboard(known[chair])
        if lacks[chair] & sure or holds[chair] & ~(unseen | sure):
            raise _ImpossibleError
        for card in known[chair]:
            least[chair][card.rank] = max(0, least[chair][card.rank] - 1)
        if any(n > count_of(rank, unseen) for rank, n in enumerate(least[chair])):
            raise _ImpossibleError
    holds, lacks = ([cards & unseen for cards in by_chair] for by_chair in (holds, lacks))
    return _Demands(holds, lacks, least, _out(view, supposed.out) & unseen)


def _out(view: View, out: tuple[Supposed, ...]) -> int:
    offered = {view._awaited_bottom, *view.unseen}
    cards = {card for card in (_meant(view, named) for named in out) if isinstance(card, Card)}
    if cards - offered - {*view.hand}:
        raise _ImpossibleError
    for rank in (named for named in out if isinstance(named, Rank)):
        free = [card for card in plainest(rank) if card in offered - cards]
        if not free:
            raise _ImpossibleError
        cards.add(view._awaited_bottom if view._awaited_bottom in free else free[0])
    return bitboard(cards)


@cache
def _one_fewer(by_chair: tuple[int, ...], place: int) -> tuple[int, ...]:
    return tuple(max(0, n - (chair == place)) for chair, n in enumerate(by_chair))


def _plan(view: View, demands: _Demands) -> Narrowed:
    holds, lacks, least, out = demands
    sizes = tuple(
        n - len(sure) for n, sure in zip(hand_sizes(view), known_cards(view), strict=True)
    )
    rest = len(view.unseen) - sum(sizes)
    stock = view.cards_left - len(view.hand) - sum(sizes) - (view._awaited_bottom is not None)
    out *= rest > stock  # or no unseen card can have fallen
    named = out | holds[0] | holds[1] | holds[2] | lacks[0] | lacks[1] | lacks[2]
    cards = [c for c in view.unseen if named >> c & 1 or any(each[c.rank] for each in least)]
    if not cards:
        return Narrowed()

    def begun(placed: int) -> tuple[int, ...]:
        return tuple(each[cards[placed].rank] if placed < len(cards) else 0 for each in least)

    @cache
    def lacking_after(at: int, lacking: tuple[int, ...], place: int) -> tuple[int, ...] | None:
        """None if the what-ifs do not allow the card there."""
        barred = (lacks[chair] if chair == place else holds[chair] for chair in _CHAIRS)
        if any(each >> cards[at] & 1 for each in barred):
            return None
        lacking = _one_fewer(lacking, place)
        if at + 1 < len(cards) and cards[at + 1].rank == cards[at].rank:
            return lacking
        return None if any(lacking) else begun(at + 1)

    def after(state: _State, place: int) -> _State | None:
        """With the next card in a chair's hand, or in the last place, none."""
        at, room, lacking, in_stock = state
        if place not in _CHAIRS:
            in_stock += out >> cards[at] & 1
        elif not room[place]:
            return None
        if in_stock > stock or (left := lacking_after(at, lacking, place)) is None:
            return None
        return _State(at + 1, _one_fewer(room, place), left, in_stock)

    def ways_to_fill(free: int, room: tuple[int, ...], in_stock: int) -> int:
        if sum(room) > free:
            return 0
        hands = math.perm(free, sum(room)) // math.prod(map(math.factorial, room))
        return hands * math.comb(rest - in_stock, stock - in_stock)

    @cache
    def onward(state: _State) -> list[tuple[_State | None, int]]:
        return [(then, ways(then) if then else 0) for then in (after(state, at) for at in range(4))]

    @cache
    def ways(state: _State) -> int:
        if state.placed == len(cards):
            return ways_to_fill(len(view.unseen) - len(cards), state.room, state.in_stock)
        return sum(count for _, count in onward(state))

    first = _State(0, sizes, begun(0), 0)
    if not ways(first):
        raise _ImpossibleError
    states, numbers, steps = [first], {first: 0}, []
    for state in states:
        for then, count in onward(state):
            if then and count and then.placed < len(cards) and then not in numbers:
                numbers[then] = len(states)
                states.append(then)
        below = [n / ways(state) for n in accumulate(count for _, count in onward(state)[:3])]
        targets = [numbers.get(then, 0) if then else 0 for then, _ in onward(state)]
        steps.append((below, int(cards[state.placed]), targets))
    what_ifs = WhatIfs(holds, lacks, least, out, steps)
    return Narrowed(what_ifs, ways(first), ways_to_fill(len(view.unseen), sizes, 0))

"""The cases of a view: the ways to fill in the keys that it lacks, each as likely as in play.

A world says where the unseen cards are. A case says what the player could have told us, and did
not: the seat, the deal, the pile's size, the cards captured, the points won, and whether the dealer
has played the bottom card.
"""

import math
from bisect import bisect
from collections.abc import Iterator
from itertools import accumulate, count
from random import Random
from typing import NamedTuple

from pisti_fast import View
from pisti_fast._base.arguments import BySide
from pisti_fast._base.language import Message
from pisti_fast._game.checks import plain_suits
from pisti_fast._game.origins import SeenSnapshot
from pisti_fast._game.rules import PLAYS
from pisti_fast._game.sides import added
from solver._worlds.captures import Earlier, draw_earlier
from solver._worlds.moments import WeightedWorlds, bottom_places, likely_moments
from solver._worlds.worlds import Worlds

_GOLDEN = (math.sqrt(5) - 1) / 2  # steps of this size spread any number of draws evenly


class Case(NamedTuple):
    """Points that were not given count towards the match score alone, and not in a value."""

    worlds: Worlds  # of the case's moment
    view: View
    facts: dict[str, int]  # by each open key; `captured` and `points` are our leads


class Cases:
    """If no world fits any, the view is refused. A view without open keys is its own one case."""

    def __init__(self, view: View) -> None:
        self.view, self.open_keys = view, _open_keys(view)
        if self.open_keys and isinstance(view._origin, SeenSnapshot):
            self.moments = likely_moments(view, view._origin)
        else:
            self.moments = [WeightedWorlds(1, Worlds(view))]
        self._totals = list(accumulate(moment.weight for moment in self.moments))
        self._views: dict[tuple[Worlds, BySide], View] = {}

    @property
    def likeliest(self) -> Worlds:
        return self.moments[0].worlds

    @property
    def assumed(self) -> tuple[Message, ...]:
        view = self.view
        notes = [*view.assumed, *plain_suits(view.rank_only, view.unseen)]
        if "seat" in self.open_keys and view._setting.supposed.narrow:
            notes.append(Message("Seats are numbered as if yours were {seat}.", seat=view.seat))
        if "bottom" in self.open_keys:
            notes.append(
                Message(
                    "The dealer may have played {card}. The figures average over that.",
                    card=self.view.bottom,
                )
            )
        if "points" in self.view._left_open:
            notes.append(Message("Without points, a value counts only what is won from here on."))
        return tuple(notes)

    def draws(self, seed: int, stream: int = 0) -> Iterator[Case]:
        """Without end. Each stream of a seed gives others."""
        random = Random(seed << 16 | stream)
        start = random.random()
        for number in count():
            at = bisect(self._totals[:-1], (start + number * _GOLDEN) % 1 * self._totals[-1])
            yield self._case(self.moments[at].worlds, random)

    def _case(self, worlds: Worlds, random: Random) -> Case:
        view, origin = worlds.view, worlds.view._origin
        facts = {"seat": view.seat, "deal": view.deal_number, "pile_size": len(view.pile)}
        if isinstance(origin, SeenSnapshot):
            facts["bottom"] = origin.bottom in origin.seen
            if "captured" in self.open_keys or "points" in self.open_keys:
                cards, points = self._earlier(view, origin, random)
                view = self._with_captured(worlds, cards)
                facts["captured"] = _lead(view.captured)
                if "points" in self.open_keys:
                    view = view._with_score(added(view._setting.score or (), points))
                    facts["points"] = _lead(added(view._side.ours_first(points), view.points))
        return Case(worlds, view, {key: facts[key] for key in self.open_keys})

    def _with_captured(self, worlds: Worlds, cards: BySide) -> View:
        if (worlds, cards) not in self._views:
            setting, origin, *rest = worlds.view._arguments()
            self._views[worlds, cards] = View(setting, origin._replace(captured=cards), *rest)
        return self._views[worlds, cards]

    def _earlier(self, view: View, origin: SeenSnapshot, random: Random) -> Earlier:
        """What was won before the snapshot, to go with whichever half of it was given."""
        if "captured" not in self.open_keys:
            return draw_earlier(view, origin, random, cards=origin.captured)
        if "points" not in self.view._left_open:
            return draw_earlier(view, origin, random, points=origin.points)
        return draw_earlier(view, origin, random)


def _open_keys(view: View) -> tuple[str, ...]:
    """Those that were left out, and on which the best card may depend."""
    keys = [*view._open_keys]
    origin, plays = view._origin, len(view.played)
    if isinstance(origin, SeenSnapshot) and origin.bottom is not None:
        moments = [moment for moment in origin.moments if moment.ply + plays < PLAYS]
        if any(len(bottom_places(view, origin, moment)) > 1 for moment in moments):
            keys.append("bottom")
    return tuple(keys)


def _lead(ours_first: BySide) -> int:
    return ours_first[0] - max(ours_first[1:])

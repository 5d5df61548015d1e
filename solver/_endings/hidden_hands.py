"""An ending with the other hands hidden, worked out line by line, if that can be done in time."""

import math
from contextlib import closing
from time import perf_counter
from typing import Any, NamedTuple

from pisti_fast import Card, View
from pisti_fast._base.language import Message
from pisti_fast._cards.card import play_alike
from solver._endings.walk import Walk
from solver._ismcts.inputs import belief_state_of
from solver._runtime.slices import Slices
from solver._runtime.stop import StopFlag
from solver._worlds.cases import Cases
from solver._worlds.what_ifs import hand_sizes

ExactResults = dict[Card, dict[str, Any]]

TOLERANCE = 0.02  # points, or hundredths of the match
_MOST_LISTED = 1_200_000  # layouts that do not play alike, over all threads; about 200 MB
_MOST_MERGED = 200  # layouts that one of those may stand for, but in freak cases
_EXACT_LINES_A_SECOND = 20_000_000  # a careful guess
_EXACT_CARDS = 12  # an ending of no more is exact, however many lines it has
_FEW_LINES = 1_000_000
# What is negligible at first: so many times a line's even share of the tolerance. Few lines come
# near it, so that this is mostly enough.
_NEGLIGIBLE, _FINER = 15, 4
_LEAST_TRIAL = 0.1  # of the time, before the rest is foretold


class Allowance(NamedTuple):
    most_lines: float  # more are not begun
    seconds: float = math.inf
    wants_exact: bool = False  # whenever the time should be enough


def worked_out(
    cases: Cases, allowance: Allowance, threads: int, stop: StopFlag
) -> Slices[ExactResults | Message]:
    """Each card's figures, with an `error` of at most the tolerance; or why there are none."""
    worlds, started = cases.likeliest, perf_counter()
    view = worlds.view
    if obstacle := obstacle_to_exactness(cases):
        return obstacle
    layouts, (count, _) = worlds.layouts(), worlds.count()
    if count > _MOST_LISTED * _MOST_MERGED or not layouts.list_all(_MOST_LISTED):
        return Message(
            "There are too many layouts for an exact analysis. Say more of what you know."
        )
    too_slow = Message("An exact analysis would take more time.")
    is_judged = worlds.supposed.others is None
    orders = [len(view.hand), *(hand_sizes(view) if is_judged else [])]
    lines = layouts.size * math.prod(map(math.factorial, orders))
    if lines > allowance.most_lines:
        return too_slow
    few = _EXACT_LINES_A_SECOND * allowance.seconds if allowance.wants_exact else _FEW_LINES
    is_exact = view.cards_left <= _EXACT_CARDS or not is_judged or lines <= few

    state = belief_state_of(worlds, 0, stop=stop)
    like = representatives(view)
    threads = min(threads if lines > _FEW_LINES else 1, _MOST_LISTED // layouts.size)
    negligible = 0 if is_exact else _NEGLIGIBLE * TOLERANCE / lines
    found: ExactResults = {}
    waiting = sorted({*like.values()})
    while waiting:
        walk = Walk(state, layouts, waiting, negligible, threads)
        with closing(walk.slices(stop)) as work:
            for done in work:
                spent = (perf_counter() - started) / allowance.seconds
                if done < 1 and (stop.is_set() or spent > min(1, max(_LEAST_TRIAL, 1.2 * done))):
                    return too_slow
                yield done
        found |= {card: walk.findings(card) for card in waiting}
        waiting = [card for card in waiting if found[card]["error"] > TOLERANCE]
        negligible /= _FINER
    return {card: found[like[card]] for card in like}


def obstacle_to_exactness(cases: Cases) -> Message | None:
    """What no amount of time would mend."""
    view = cases.likeliest.view
    if view.deal_number < view.rules.deals:
        return Message("Only the last deal can be analysed exactly.")
    if cases.open_keys:
        keys = [Message(key) if key != "bottom" else Message("seen") for key in cases.open_keys]
        return Message("For an exact analysis, give: {keys}.", keys=keys)
    if view.pile[-1:] == (None,) or (None in view.pile and view.start and not any(view.captured)):
        return Message("A card of the pile may yet come to light, so the analysis is not exact.")
    return None


def representatives(view: View) -> dict[Card, Card]:
    """For each card in hand, the lowest of the same rank and points."""
    return {card: min(each for each in view.hand if play_alike(each, card)) for card in view.hand}

"""An ending with the other hands hidden, solved exactly, where that can be done in the time."""

import math
from contextlib import suppress
from time import perf_counter
from typing import Any

from pisti_fast import Card, View
from pisti_fast._base.language import Message
from pisti_fast._cards.card import play_alike
from solver._endings.expectimax import Expectimax
from solver._ismcts.inputs import belief_state_of
from solver._runtime.slices import SLICE_SECONDS, Slices, side_by_side
from solver._runtime.stop import StopFlag
from solver._worlds.cases import Cases
from solver._worlds.what_ifs import hand_sizes

ExactResults = dict[Card, dict[str, Any]]

_MOST_LISTED = 1_200_000  # layouts that do not play alike, over all threads; about 150 MB
_MOST_MERGED = 200  # layouts that one of those may stand for, but in freak cases
_LINES_A_SECOND = 20_000_000  # a bold guess, so that only hopeless endings are not begun


def solved_exactly(
    cases: Cases, count: int, seconds: float, is_timed: bool, threads: int, stop: StopFlag
) -> Slices[ExactResults | Message]:
    """Each card's figures, or why there are none. Unless `is_timed`, what is begun is finished."""
    worlds, deadline = cases.likeliest, perf_counter() + seconds
    view = worlds.view
    if view.deal_number < view.rules.deals:
        return Message("Only the last deal can be analysed exactly.")
    if cases.open_keys:
        keys = [Message(key) if key != "bottom" else Message("seen") for key in cases.open_keys]
        return Message("For an exact analysis, give: {keys}.", keys=keys)
    if view.pile[-1:] == (None,) or (None in view.pile and view.start and not any(view.captured)):
        return Message("A card of the pile may yet come to light, so the analysis is not exact.")
    layouts = worlds.layouts()
    if count > _MOST_LISTED * _MOST_MERGED or not layouts.list_all(_MOST_LISTED):
        return Message(
            "There are too many layouts for an exact analysis. Say more of what you know."
        )
    too_slow = Message("An exact analysis would take more time.")
    orders = [len(view.hand), *(hand_sizes(view) if worlds.supposed.others is None else [])]
    if layouts.size * math.prod(map(math.factorial, orders)) > _LINES_A_SECOND * seconds:
        return too_slow

    state = belief_state_of(worlds, 0, stop=stop)
    waiting = sorted({*representatives(view).values()}, reverse=True)
    found: dict[Card, dict[str, Any] | None] = {}
    cards = len(waiting)

    def solve_some() -> Slices[None]:
        seconds_left = max(deadline - perf_counter(), 1e-9) if is_timed else 0
        expectimax, finished = Expectimax(state, layouts, seconds_left), 0
        with suppress(IndexError):  # another thread may take the last card
            while True:
                expectimax.begin(card := waiting.pop())
                while (done := expectimax.advance(SLICE_SECONDS)) is not None:
                    yield min(1, (finished + done) * threads / cards)
                found[card], finished = expectimax.findings(), finished + 1

    threads = min(threads, cards, _MOST_LISTED // layouts.size)
    yield from side_by_side([solve_some() for _ in range(threads)], stop)
    results = {card: each for card, like in representatives(view).items() if (each := found[like])}
    return results if len(results) == len(view.hand) else too_slow


def representatives(view: View) -> dict[Card, Card]:
    """For each card in hand, the lowest of the same rank and points."""
    return {card: min(each for each in view.hand if play_alike(each, card)) for card in view.hand}

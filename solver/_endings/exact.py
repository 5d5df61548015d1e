"""An ending walked exactly, where that can be done in the time."""

import math
import queue
from contextlib import suppress
from time import perf_counter
from typing import Any

from pisti_fast import Card
from pisti_fast._base.language import Message
from pisti_fast._cards.card import play_alike
from solver._endings.walk import Walk
from solver._hints.premises import observer_of
from solver._runtime.stop import StopFlag
from solver._runtime.threads import run_threads
from solver._worlds.cases import Cases
from solver._worlds.what_ifs import hand_sizes

Findings = dict[Card, dict[str, Any]]

_MOST_LISTED = 1_200_000  # layouts that do not play alike, over all threads; about 150 MB
_MOST_MERGED = 200  # layouts that one of those may stand for, but in freak cases
_LINES_A_SECOND = 20_000_000  # a bold guess, so that only hopeless walks are not begun


def walked(
    cases: Cases, count: int, seconds: float, is_timed: bool, threads: int, stop: StopFlag
) -> Findings | Message:
    """Each card's findings, or why there are none. Unless `is_timed`, a walk begun is finished."""
    worlds, deadline = cases.likeliest, perf_counter() + seconds
    view = worlds.view
    if view.deal_number < view.rules.deals:
        return Message("Only the last deal can be analysed exactly.")
    if cases.open_keys:
        keys = [key if key != "bottom" else "seen" for key in cases.open_keys]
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

    observer = observer_of(worlds, 0, stop=stop)
    speakers = {card: min(c for c in view.hand if play_alike(c, card)) for card in view.hand}
    waiting: queue.SimpleQueue[Card] = queue.SimpleQueue()
    for card in sorted({*speakers.values()}):
        waiting.put(card)
    found: dict[Card, dict[str, Any] | None] = {}

    def walk_some() -> None:
        walk = Walk(observer, layouts, max(deadline - perf_counter(), 1e-9) if is_timed else 0)
        with suppress(queue.Empty):
            while card := waiting.get_nowait():
                found[card] = walk.findings(card)

    run_threads([walk_some] * min(threads, waiting.qsize(), _MOST_LISTED // layouts.size), stop)
    findings = {card: each for card in view.hand if (each := found[speakers[card]])}
    return findings if len(findings) == len(view.hand) else too_slow

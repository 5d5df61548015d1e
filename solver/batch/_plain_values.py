"""The short way through `solve --batch --value-only`, for lines as `pisti deal` writes them.

It builds no Round and solves a whole chunk in one stretch without the GIL. A line that differs
in any way, or has a fault, is left to the long way, so the two give the same bytes.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from pisti_fast import Rules
from pisti_fast._core import RoundState
from pisti_fast._rules import PLAYS, RULE_KEYS
from pisti_fast._text import MOST_LINE_BYTES
from solver._requests import SOLVE_KEYS, options
from solver._stop import StopFlag
from solver.batch._canonical import read_line
from solver.batch._lines import Line
from solver.exact import _analysis
from solver.exact._workspace import check_not_stopped, thread_search

_HARMLESS_DEFAULTS = frozenset((*RULE_KEYS, *SOLVE_KEYS))


def plain_values(
    lines: Sequence[Line], defaults: Mapping[str, Any], stop: StopFlag | None
) -> dict[int, bytes]:
    """The answers to the plain lines among these, by line number."""
    if not defaults.keys() <= _HARMLESS_DEFAULTS:
        return {}
    rules = Rules.from_position(defaults)._state
    openings: dict[int, bytes] = {}
    states = []
    for number, text in lines:
        if len(text) > MOST_LINE_BYTES or not (found := read_line(text)):
            continue
        line_id, deck, plays = found
        try:
            state = RoundState.from_deck(rules, deck).after(plays)
        except ValueError:
            continue
        if len(plays) < PLAYS:
            states.append(state)
            openings[number] = b'{"id": %s, ' % line_id if line_id else b"{"
    values = _analysis.values(thread_search(**options(defaults, "memory"), stop=stop), states)
    check_not_stopped(stop)
    return {
        number: b'%s"value": %d}\n' % (opening, value)
        for (number, opening), value in zip(openings.items(), values, strict=True)
    }

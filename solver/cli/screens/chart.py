"""A bar chart in text, one column a value, above and below a zero line."""

import math
from collections.abc import Mapping, Sequence

from rich.text import Text

from solver._texts.figures import signed
from solver.cli.screens.terminal import symbol

_ROWS = 8  # the range of the values fills about this many
_LABEL_WIDTH = 5


def bar_chart(values: Sequence[int], ticks: Mapping[int, str], marks: Mapping[int, str]) -> Text:
    """`ticks` and `marks` are by column: labels under the chart, and signs on the zero line."""
    high, low = max(0, *values), min(0, *values)
    step = 2 * max(1, math.ceil((high - low) / (2 * _ROWS)))  # even, as a row is drawn in halves
    zero = "".join(marks.get(column, symbol("─", "-")) for column in range(len(values)))
    lines = [
        *(_row(values, step, level, 1) for level in range(math.ceil(high / step), 0, -1)),
        _labelled("0", Text(zero)),
        *(_row(values, step, level, -1) for level in range(1, math.ceil(-low / step) + 1)),
    ]
    axis = ""
    for column, label in sorted(ticks.items()):
        axis = axis[:column].ljust(column) + label
    return Text("\n").join([*lines, _labelled("", Text(axis, "dim"))])


def _row(values: Sequence[int], step: int, level: int, side: int) -> Text:
    """The `level`th row from the zero line: above it if `side` is 1, below if -1."""
    half = symbol("▄", ".") if side > 0 else symbol("▀", "'")
    glyphs = (" ", half, symbol("█", "#"))
    halves = (math.ceil(2 * side * value / step) - 2 * (level - 1) for value in values)
    bars = "".join(glyphs[min(max(filled, 0), 2)] for filled in halves)
    return _labelled(signed(side * level * step), Text(bars, "green" if side > 0 else "red"))


def _labelled(label: str, line: Text) -> Text:
    return Text.assemble((label.rjust(_LABEL_WIDTH), "dim"), " ", line)

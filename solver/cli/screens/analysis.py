"""An analysis for people: each card's figures, its outcomes as a chart, and when it fails."""

import math
from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.text import Text

from pisti_fast import View, read_round
from pisti_fast._base.language import _
from solver._endings.report import AnalysedMove, Analysis
from solver._texts.figures import for_people, signed
from solver._texts.values import exactness
from solver.cli.screens.cards import card_in_words, card_text
from solver.cli.screens.drawing import assumptions, console, sentence, show, to_copy
from solver.cli.screens.hint import hint_report, search_note
from solver.cli.screens.position import position_summary
from solver.cli.screens.terminal import symbol
from solver.cli.screens.why import why_parts

_TAIL = 0.005  # the chance that may lie beyond either end of the chart; it is drawn at that end
_LABEL_WIDTH = 5
_MOST_COLUMNS = 60


def show_analysis(
    analysis: Analysis, view: View, *, why: bool = False, brief: bool = False
) -> None:
    """`brief` leaves out what was said at the start of an exploration."""
    show(
        position_summary(view),
        hint_report(analysis, view, explains=not brief, is_exact=not analysis.iterations),
        _outcomes(analysis, view),
        _failures(analysis, view, brief),
        *(why_parts(analysis, view) if why else ()),
        None if brief else assumptions(analysis.assumed),
        search_note(analysis) if analysis.iterations else Text(exactness(analysis, view), "dim"),
    )


def _outcomes(analysis: Analysis, view: View) -> RenderableType | None:
    ends = [_likely_ends(move) for move in analysis.moves]
    low, high = min(low for low, _ in ends), max(high for _, high in ends)
    if low == high:
        return None
    room = min(_MOST_COLUMNS, console().width - _LABEL_WIDTH - 4)
    step, width = math.ceil((high - low + 1) / room), max(1, min(3, room // (high - low + 1)))
    rows = [[0.0] * ((high - low) // step + 1) for _ in analysis.moves]
    for row, move in zip(rows, analysis.moves, strict=True):
        for outcome in move.outcomes:
            row[(max(low, min(high, round(outcome.value))) - low) // step] += outcome.chance
    glyphs, tallest = symbol(" ▁▂▃▄▅▆▇█", " .,:-=+*#"), max(map(max, rows))
    lines = [Text(_("How the round may end: the margin, the likelier the taller"), "bold")]
    for row, move in zip(rows, analysis.moves, strict=True):
        line = Text.assemble(card_text(move.card, view))
        line.pad_right(_LABEL_WIDTH - len(line))
        for at, chance in enumerate(row):
            height = math.ceil(8 * chance / tallest) if chance >= _TAIL else 0
            line.append(glyphs[height] * width, "red" if low + at * step < 0 else "green")
        lines.append(line)
    return Group(*lines, Text(" " * _LABEL_WIDTH + _axis(low, high, step, width), "dim"))


def _likely_ends(move: AnalysedMove) -> tuple[int, int]:
    below, kept = 0.0, []
    for outcome in move.outcomes:
        kept += [outcome.value] if below + outcome.chance > _TAIL and below < 1 - _TAIL else []
        below += outcome.chance
    return round(kept[0]), round(kept[-1])


def _axis(low: int, high: int, step: int, width: int) -> str:
    every = next(n for n in (1, 2, 5, 10, 20, 50, 1000) if n * width >= 5 * step)
    axis = ""
    for value in (value for value in range(low, high + 1) if value % every == 0):
        axis = axis.ljust((value - low) // step * width) + signed(value)
    return axis or signed(low)


def _failures(analysis: Analysis, view: View, brief: bool) -> RenderableType | None:
    lines = [line for move in analysis.moves for line in _failure_lines(move, view, brief)]
    if not lines:
        return None
    heading = _("When it fails, with an example for pisti solve")
    if brief or not view.rules.teams:
        heading = _("When it fails") if brief else _("When it fails, with an example")
    return Group(Text(heading, "bold"), *lines)


def _failure_lines(move: AnalysedMove, view: View, brief: bool) -> Iterator[Text]:
    for at, failure in enumerate(move.fails_when):
        yield sentence(
            _("{card} {failure}. Then {better} is best."),
            card=card_in_words(move.card, view),
            failure=for_people(failure.text),
            better=card_in_words(failure.better, view),
        )
        if at == 0 and not brief:
            yield to_copy(read_round(failure.example).to_line())

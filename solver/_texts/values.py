"""What a value means, and how exact it is."""

import math
from typing import TYPE_CHECKING

from pisti_fast import View
from pisti_fast._base.language import _, ngettext
from solver._hints.advice import Move
from solver._texts.figures import signed

if TYPE_CHECKING:
    from solver._endings.report import Analysis


_SHOWN_WIN = 0.0005  # the least gap that shows as a tenth of a percent


def behind(move: Move, best: Move) -> tuple[str, float | None, int]:
    """In what decides: the chance of winning the match, or where that is all but level, points.

    With the half-width of its interval, and how many decimals that takes.
    """
    points = move.behind or 0
    if move.win is not None and best.win is not None:
        gap, width = best.win - move.win, move.win_behind_ci95
        if gap >= _SHOWN_WIN or points < 0:
            return _("{number}%").format(number=f"{100 * gap:.1f}"), width and 100 * width, 1
    return f"{points:.2f}", move.behind_ci95, 2


def value_legend(view: View) -> str:
    if "points" in view._left_open:
        return _("Value: the margin that we can expect to add in the rest of the round.")
    if not view.rules.teams:
        return _("Value: your expected points for the whole round, less the mean of the others'.")
    return _("Value: our expected margin when the round ends, points already won included.")


def exactness(analysis: "Analysis", view: View) -> str:
    note = ngettext(
        "Exact over {count} layout, for these players and weights.",
        "Exact over {count} layouts, for these players and weights.",
        analysis.layouts,
    ).format(count=analysis.layouts)
    if error := max(move.ci95 or 0 for move in analysis.moves):
        note = _("Within {error:.2f} of exact: the unlikeliest lines were left out.")
        note = note.format(error=math.ceil(100 * error) / 100)
    elif not analysis.exact:
        note = _("Worked out in full, for the suits that were assumed.")
    if analysis.others:
        players = _("The others play as {name}.").format(name=analysis.others)
    else:
        players = _("The others play as the engine has judged them.")
    if view._setting.supposed.read_plays and view.played:
        weights = _("Layouts count by how well they explain the plays.")
    else:
        weights = _("All layouts count alike.")
    return f"{note} {players} {weights}"


def exact_outcome(value: int) -> str:
    if value == 0:
        return _("Value 0: with best play by all, the round ends level.")
    if value > 0:
        template = ngettext(
            "Value {value}: with best play by all, we end the round {count} point ahead.",
            "Value {value}: with best play by all, we end the round {count} points ahead.",
            value,
        )
    else:
        template = ngettext(
            "Value {value}: with best play by all, we end the round {count} point behind.",
            "Value {value}: with best play by all, we end the round {count} points behind.",
            -value,
        )
    return template.format(value=signed(value), count=abs(value))

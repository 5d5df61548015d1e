"""What a value means, and how exact it is."""

from typing import TYPE_CHECKING

from pisti_fast import View
from pisti_fast._base.language import _, ngettext
from solver._texts.figures import signed

if TYPE_CHECKING:
    from solver._endings.report import Analysis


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
    if not analysis.exact:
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

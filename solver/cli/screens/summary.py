"""What many rounds show of a player, for people."""

from rich.console import Group, RenderableType
from rich.text import Text

from pisti_fast._base.language import _
from solver._reviews.kinds import KINDS
from solver._reviews.summary import Habit, Summary
from solver._texts.summary import (
    habit_heading,
    missed_rows,
    no_habits,
    summary_rows,
    summary_title,
    worst_heading,
)
from solver.cli.screens.drawing import labelled, legend, show
from solver.cli.screens.lessons import lesson
from solver.cli.screens.terminal import margin_sign


def show_summary(summary: Summary) -> None:
    show(
        Text(summary_title(summary), "bold underline"),
        labelled(summary_rows(summary, margin_sign())),
        *map(_habit, summary.habits),
        Text(said) if (said := no_habits(summary)) else None,
        _missed(summary),
    )


def _missed(summary: Summary) -> RenderableType | None:
    if not (rows := missed_rows(summary)):
        return None
    drill = _("To practise the first: pisti drill --cause {kind}").format(kind=rows[0][0])
    listed = labelled((name, cost) for _kind, name, cost in rows)
    return Group(Text(_("The facts that were missed"), "bold"), listed, legend(drill))


def _habit(habit: Habit) -> RenderableType:
    example = lesson(habit.worst.verdict, worst_heading(habit), with_kind=False)
    return Group(Text(habit_heading(habit), "bold"), Text(_(KINDS[habit.kind][1])), example)

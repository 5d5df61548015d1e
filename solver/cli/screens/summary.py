"""What many rounds show of a player, for people."""

from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.text import Text

from pisti_fast._base.language import _, ngettext
from solver._reviews.kinds import KINDS
from solver._reviews.summary import LEAST_CHOICES, LEAST_ROUNDS, Figure, Habit, Summary
from solver.cli.screens.drawing import labelled, show
from solver.cli.screens.lessons import lesson
from solver.cli.screens.terminal import interval, signed


def show_summary(summary: Summary) -> None:
    show(
        Text(summary_title(summary), "bold underline"),
        labelled(summary_rows(summary)),
        *map(_habit, summary.habits),
        Text(said) if (said := no_habits(summary)) else None,
    )


def summary_title(summary: Summary) -> str:
    rounds = len(summary.losses)
    title = ngettext("Your play in {count} round", "Your play in {count} rounds", rounds)
    return title.format(count=rounds)


def summary_rows(summary: Summary) -> Iterator[tuple[str, str]]:
    loss = _("{loss} points a round, over {choices} choices")
    yield _("Loss"), loss.format(loss=_figure(summary.loss).lstrip("+"), choices=summary.choices)
    for at, reason in enumerate(summary.left_out):
        yield "" if at else _("Left out"), reason.localized()
    yield _("Trend"), _trend(summary.trend)
    if not (result := summary.result):
        return
    margin = ngettext(
        "{margin} a round, in {count} round",
        "{margin} a round, in {count} rounds",
        result["rounds"],
    )
    yield _("Result"), margin.format(margin=_figure(result["margin"]), count=result["rounds"])
    yield "  " + _("your play"), _figure(result["own"])
    if result["others"]:
        yield "  " + _("the others' play"), _figure(result["others"])
        yield "  " + _("luck"), _figure(result["luck"])
    else:
        yield "  " + _("luck, and the others' play"), _figure(result["luck"])


def _figure(figure: Figure) -> str:
    return signed(figure.mean, 1) + interval(figure.ci95)


def _trend(trend: Figure | None) -> str:
    if trend is None:
        return _("too few rounds to tell; it takes {count}").format(count=LEAST_ROUNDS)
    if abs(trend.mean) <= (trend.ci95 or 0):
        text = _("no clear change from the first round to the last ({change})")
    elif trend.mean < 0:
        text = _("your loss is falling ({change})")
    else:
        text = _("your loss is rising ({change})")
    return text.format(change=_figure(trend))


def habit_heading(habit: Habit) -> str:
    return _("{habit}: {times} times, {cost:.1f} points a round").format(
        habit=_(KINDS[habit.kind][0]), times=habit.times, cost=habit.cost
    )


def worst_heading(habit: Habit) -> str:
    place, verdict = habit.worst
    return _("The worst: {round}, play {number}").format(
        round=place.localized(), number=verdict.play.number
    )


def _habit(habit: Habit) -> RenderableType:
    example = lesson(habit.worst.verdict, worst_heading(habit), with_kind=False)
    return Group(Text(habit_heading(habit), "bold"), Text(_(KINDS[habit.kind][1])), example)


def no_habits(summary: Summary) -> str:
    if summary.is_too_few:
        few = _("These are too few plays to tell your habits; it takes {count} choices.")
        return few.format(count=LEAST_CHOICES)
    return "" if summary.habits else _("No costly habit stands out.")

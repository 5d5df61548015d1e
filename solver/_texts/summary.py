"""What many rounds show of a player, in words."""

from collections.abc import Iterator
from functools import partial

from pisti_fast._base.language import _, ngettext
from solver._hints.causes.kinds import CAUSES
from solver._reviews.kinds import KINDS
from solver._reviews.rating import LEAST_CHOICES as LEAST_RATED
from solver._reviews.rating import Rating
from solver._reviews.summary import LEAST_CHOICES, LEAST_ROUNDS, Figure, Habit, Summary
from solver._texts.figures import plus_minus, signed


def summary_title(summary: Summary) -> str:
    rounds = len(summary.losses)
    title = ngettext("Your play in {count} round", "Your play in {count} rounds", rounds)
    return title.format(count=rounds)


def summary_rows(summary: Summary, sign: str = "±") -> Iterator[tuple[str, str]]:
    figure = partial(_figure, sign=sign)
    loss = _("{loss} points a round, over {choices} choices")
    yield _("Loss"), loss.format(loss=figure(summary.loss).lstrip("+"), choices=summary.choices)
    for at, reason in enumerate(summary.left_out):
        yield "" if at else _("Left out"), reason.localized()
    yield _("Rating"), rating_text(summary.rating, sign)
    yield _("Trend"), _trend(summary.trend, sign)
    if not (result := summary.result):
        return
    margin = ngettext(
        "{margin} a round, in {count} round",
        "{margin} a round, in {count} rounds",
        result["rounds"],
    )
    yield _("Result"), margin.format(margin=figure(result["margin"]), count=result["rounds"])
    yield "  " + _("your play"), figure(result["own"])
    if result["others"]:
        yield "  " + _("the others' play"), figure(result["others"])
        yield "  " + _("luck"), figure(result["luck"])
    else:
        yield "  " + _("luck, and the others' play"), figure(result["luck"])


def rating_text(rating: Rating | None, sign: str = "±") -> str:
    if rating is None:
        return _("none yet: only plays without a hint or an undo count")
    if rating.is_too_few:
        text = _("perhaps {value:.0f}, but {choices} choices are too few; it takes {least}")
        return text.format(value=rating.value, choices=rating.choices, least=LEAST_RATED)
    text = _("{value:.1f} {doubt}, where person:1 to person:5 are 1 to 5, and the expert is 6")
    return text.format(value=rating.value, doubt=plus_minus(rating.ci95 or 0, 1, sign))


def _figure(figure: Figure, sign: str) -> str:
    doubt = "" if figure.ci95 is None else " " + plus_minus(figure.ci95, 1, sign)
    return signed(figure.mean, 1) + doubt


def _trend(trend: Figure | None, sign: str) -> str:
    if trend is None:
        return _("too few rounds to tell; it takes {count}").format(count=LEAST_ROUNDS)
    if abs(trend.mean) <= (trend.ci95 or 0):
        text = _("no clear change from the first round to the last ({change})")
    elif trend.mean < 0:
        text = _("your loss is falling ({change})")
    else:
        text = _("your loss is rising ({change})")
    return text.format(change=_figure(trend, sign))


def habit_heading(habit: Habit) -> str:
    return _("{habit}: {times} times, {cost:.1f} points a round").format(
        habit=_(KINDS[habit.kind][0]), times=habit.times, cost=habit.cost
    )


def missed_rows(summary: Summary) -> list[tuple[str, str, str]]:
    """Each kind of fact that was missed, with its name and what it cost."""
    rows = []
    for kind, times, cost, _worst in summary.missed:
        text = ngettext(
            "{times} time, {cost:.1f} points a round",
            "{times} times, {cost:.1f} points a round",
            times,
        )
        rows.append((kind, _(CAUSES[kind]), text.format(times=times, cost=cost)))
    return rows


def worst_heading(habit: Habit) -> str:
    place, verdict = habit.worst
    return _("The worst: {round}, play {number}").format(
        round=place.localized(), number=verdict.play.number
    )


def no_habits(summary: Summary) -> str:
    if summary.is_too_few:
        few = _("These are too few plays to tell your habits; it takes {count} choices.")
        return few.format(count=LEAST_CHOICES)
    return "" if summary.habits else _("No costly habit stands out.")

"""A player's progress, and the people whom they play with, in words."""

from collections.abc import Iterator
from datetime import date

from pisti_fast._base.language import N_, _, ngettext
from solver._drills.counting import LEVELS
from solver._hints.causes.kinds import CAUSES
from solver._people.meetings import Standing
from solver._people.profiles import Profile
from solver._progress.report import CostlyHabit, Period, Report
from solver._reviews.kinds import KINDS
from solver._reviews.rating import WINDOW
from solver._texts.summary import rating_text

_CHANGES = {
    "better": N_("You have improved."),
    "worse": N_("You have been playing less well."),
    "unclear": N_("No clear change yet."),
}
_HABIT_CHANGES = {
    "better": N_("shrinking"),
    "worse": N_("growing"),
    "unclear": N_("no clear change"),
}


def report_rows(report: Report, sign: str = "±") -> Iterator[tuple[str, str]]:
    yield _("Rating"), rating_text(report.rating, sign)
    if report.rounds:
        rounds = _("{count} rated.")
        if len(report.rounds) > WINDOW:
            rounds = _("{count} rated, of which the latest {latest} count.")
        said = rounds.format(count=len(report.rounds), latest=WINDOW)
        yield _("Rounds"), f"{said} {_(_CHANGES[report.change])}"
    if report.unrated:
        text = ngettext(
            "{count} round had no play without help.",
            "{count} rounds had no play without help.",
            report.unrated,
        )
        yield _("Left out"), text.format(count=report.unrated)
    yield _("Counting"), " ".join(_counting(report))
    yield _("Drills"), _("{count} due today").format(count=report.due)


def _counting(report: Report) -> Iterator[str]:
    drill, (right, asked) = report.counting, report.questions
    if drill.asked:
        text = _("Level {level} of {levels}, with {right} of {asked} right.")
        yield text.format(**drill._asdict(), levels=len(LEVELS))
    if asked:
        text = _("In play, {right} of {asked} right. Mistakes from a wrong count: {mistakes}.")
        yield text.format(right=right, asked=asked, mistakes=report.miscounted)
    if not (drill.asked or asked):
        yield _("Not tried yet.")


def habit_rows(report: Report) -> Iterator[tuple[str, list[tuple[str, str]]]]:
    """The costly habits and the facts missed, each under its heading."""

    def cost(habit: CostlyHabit) -> str:
        text = _("{cost:.1f} points a round, {change}")
        return text.format(cost=habit.cost, change=_(_HABIT_CHANGES[habit.change]))

    if report.habits:
        yield _("Costly habits"), [(_(KINDS[each.kind][0]), cost(each)) for each in report.habits]
    if report.missed:
        rows = [(_(CAUSES[each.kind]), cost(each)) for each in report.missed]
        yield _("The facts that were missed"), rows


def period_name(period: Period) -> str:
    name = _("To round {number}").format(number=period.rounds)
    return f"{name}, {day_text(period.until)}" if period.until else name


def day_text(day: date) -> str:
    fields = {"year": day.year, "month": f"{day.month:02}", "day": f"{day.day:02}"}
    return _("{year}-{month}-{day}").format(**fields)


def standing_text(standing: Standing) -> str:
    text = ngettext(
        "won {won} of {matches} match", "won {won} of {matches} matches", standing.matches
    )
    return text.format(won=standing.won, matches=standing.matches)


def profile_text(profile: Profile) -> str:
    count = profile.sketch.decisions
    seen = ngettext("{count} choice seen", "{count} choices seen", count).format(count=count)
    met = _("last met {date}").format(date=day_text(profile.standing.latest))
    return f"{standing_text(profile.standing)} · {met} · {seen}"

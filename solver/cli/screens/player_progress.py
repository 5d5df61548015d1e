"""A player's progress, and the people whom they play with, for people."""

from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.text import Text

from pisti_fast._base.language import _
from solver._habits.traits import trait_rows
from solver._people.meetings import Standing
from solver._people.profiles import Profile
from solver._progress.report import Report
from solver._reviews.rating import STEPS
from solver._texts.progress import day_text, habit_rows, period_name, profile_text, report_rows
from solver.cli.screens.drawing import estimate, figures_table, labelled, show, to_copy
from solver.cli.screens.terminal import margin_sign, symbol

_COLUMNS_A_STEP = 5


def show_report(report: Report) -> None:
    step = report.next_step
    show(
        Text(_("Your progress"), "bold underline"),
        labelled(report_rows(report, margin_sign())),
        _over_time(report),
        *(Group(Text(title, "bold"), labelled(rows)) for title, rows in habit_rows(report)),
        Group(Text.assemble((_("Next:"), "bold"), " ", step.text.localized()), to_copy(step.line)),
    )


def _over_time(report: Report) -> RenderableType | None:
    drawn = figures_table("", _("Rating"), "", left=(0, 2))
    for period in report.periods:
        value, ci95, _choices = period.rating
        bar = symbol("█", "#") * round(_COLUMNS_A_STEP * min(value, len(STEPS)))
        drawn.add_row(period_name(period), estimate(f"{value:.1f}", ci95, 1), Text(bar, "green"))
    return drawn if len(drawn.rows) > 1 else None


def show_people(standings: Sequence[Standing], profiles: Sequence[Profile]) -> None:
    drawn = figures_table("", _("Matches"), _("Won"), _("Last met"))
    for name, matches, won, latest in standings:
        drawn.add_row(Text(name or _("You")), str(matches), str(won), day_text(latest))
    nobody = Text(_('Nobody has a name yet. Give them at a table: pisti table --names "A, B, C"'))
    show(drawn if standings else None if profiles else nobody, *map(_profile, profiles))


def _profile(profile: Profile) -> RenderableType:
    heading = Text.assemble((profile.standing.name, "bold"), "  ", (profile_text(profile), "dim"))
    rows = trait_rows(profile.sketch)
    return Group(heading, labelled(rows) if rows else Text(_("No habit stands out yet.")))

"""A review for people: every play, the mistakes, each seat's totals, and the exact values."""

from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.text import Text

from pisti_fast._base.language import _
from pisti_fast._game.rules import PLAYS
from pisti_fast._game.sides import against, side_of
from solver._hints.causes.kinds import CAUSES
from solver._reviews.grades import GRADES
from solver._reviews.judge import Judged, Verdict
from solver._reviews.report import Review, missed_facts, seat_summaries
from solver._texts.figures import plus_minus, signed
from solver._texts.reviews import Names, outcome_rows, result_text
from solver.cli.screens.cards import card_text
from solver.cli.screens.chart import bar_chart
from solver.cli.screens.drawing import (
    assumptions,
    figures_table,
    fits,
    labelled,
    legend,
    sentence,
    show,
)
from solver.cli.screens.lessons import GRADE_STYLES, lesson
from solver.cli.screens.position import rule_rows
from solver.cli.screens.terminal import margin_sign, symbol

_MARKS = {"doubtful": "d", "mistake": "m", "blunder": "B"}  # on the chart


def show_review(
    judged: Judged, you: int, title: str = "", *, named: bool = False, brief: bool = False
) -> None:
    """Margins are for the side of `you`. `brief` is for a look between two rounds."""
    names, review = Names(judged.transcript.rules, you, named), judged.review
    lessons = [
        lesson(v, names.heading(v.play))
        for v in judged.verdicts
        if v.play.grade in ("mistake", "blunder") or (v.play.kind and v.play.seat == you)
    ]
    if lessons:
        lessons.append(legend(_("To explore one of these lines: pisti analyse --explore LINE")))
    parts: list[RenderableType | None]
    if brief:
        parts = [*lessons] or [Text(_("No play was found to be a clear error."))]
    else:
        parts = [_result(judged, names), _plays(judged, names), _legend(judged), *lessons]
        parts += _missed(judged), _seats(judged, names)
        if review and judged.values:
            parts += _chart(review, names), _turning_points(review, names)
    heading = Text(title, "bold underline") if title else None
    outcome = _outcome(review, names) if review else None
    show(heading, *parts, outcome, assumptions(judged.assumed))


def _result(judged: Judged, names: Names) -> RenderableType | None:
    view = judged.verdicts[0].view
    rows = list(rule_rows(view))
    if score := view._setting.score:
        before = against(side_of(names.rules, names.you).ours_first(score)).localized()
        rows.append((_("Match"), _("{score} before this round").format(score=before)))
    heading = Text(result_text(judged, names), "bold")
    parts: list[RenderableType] = [*[heading] * bool(heading), *[labelled(rows)] * bool(rows)]
    return Group(*parts) if parts else None


def _plays(judged: Judged, names: Names) -> RenderableType:
    """A narrow terminal loses the intervals, rather than have its figures folded."""
    drawn = _plays_table(judged, names, with_doubt=True)
    return drawn if fits(drawn) else _plays_table(judged, names, with_doubt=False)


def _plays_table(judged: Judged, names: Names, *, with_doubt: bool) -> RenderableType:
    verdicts, in_match = judged.verdicts, judged.plays[0].win_loss is not None
    losses = [_("Loss"), *[""] * with_doubt, *[_("Match,\n%")] * in_match]
    exact = (_("Open\nbest"), _("Open\nloss")) if judged.values else ()
    headings = _("Play"), _("Seat"), _("Card"), _("Best"), *losses, _("Grade"), *exact
    left = (*[1] * names.by_place, 2, 3, *[5] * with_doubt, 4 + len(losses), 5 + len(losses))
    drawn = figures_table(*headings, left=left)
    for verdict, following in zip(verdicts, [*verdicts[1:], verdicts[-1]], strict=True):
        play, view, _advice = verdict
        drawn.add_row(
            str(play.number),
            names.cell(play.seat),
            card_text(play.card, view),
            *_loss_cells(verdict, with_doubt),
            Text(_("forced") if play.forced else _(GRADES[play.grade]), GRADE_STYLES[play.grade]),
            *((card_text(play.open_best, view), str(play.open_loss)) if play.open_loss else ()),
            end_section=following.play.deal != play.deal,
        )
    return drawn


def _loss_cells(verdict: Verdict, with_doubt: bool) -> Sequence[Text | str]:
    play = verdict.play
    doubt = Text("?" if play.ci95 is None else plus_minus(play.ci95, 2, margin_sign()), "dim")
    cells: list[Text | str] = [card_text(play.best, verdict.view), f"{play.loss:.2f}"]
    cells += [doubt] * with_doubt
    cells += [] if play.win_loss is None else [f"{100 * play.win_loss:.2f}"]
    return cells if round(max(play.loss, 100 * (play.win_loss or 0)), 2) else [""] * len(cells)


def _legend(judged: Judged) -> Text:
    lines = [_("Best, loss and grade go by what the seat knew. The loss is in points.")]
    if judged.plays[0].win_loss is not None:
        lines.append(
            _("Match: the chance of winning it that was given up. The worse loss is graded.")
        )
    if judged.values:
        lines.append(_("Open best and open loss are exact, in points, with all cards open."))
    return legend(*lines)


def _missed(judged: Judged) -> RenderableType | None:
    drawn = figures_table(_("The fact that was missed"), _("Loss"), _("Plays"), left=(0, 2))
    for fact in missed_facts(judged.plays):
        drawn.add_row(_(CAUSES[fact.kind]), f"{fact.loss:.1f}", ", ".join(map(str, fact.plays)))
    return drawn if drawn.rows else None


def _seats(judged: Judged, names: Names) -> RenderableType:
    counts = _("Doubtful"), _("Mistakes"), _("Blunders")
    exact = [_("Open\nloss")] if judged.values else []
    in_match = [] if judged.plays[0].win_loss is None else [_("Match,\n%")]
    drawn = figures_table(_("Seat"), _("Choices"), _("Loss"), *in_match, *counts, *exact)
    for seat in seat_summaries(judged.plays):
        losses = [f"{seat.loss:.1f}", *[f"{100 * (seat.win_loss or 0):.1f}"] * len(in_match)]
        figures = seat.doubtful, seat.mistakes, seat.blunders, *[seat.open_loss or 0] * len(exact)
        drawn.add_row(names.cell(seat.seat), str(seat.choices), *losses, *map(str, figures))
    return drawn


def _chart(review: Review, names: Names) -> RenderableType:
    position = review.position
    first = position.rewind().ply
    # Column 0 is the value before any play, so a play's mark stands under the value that it left.
    marks = {play.number - first: _MARKS[play.grade] for play in review.plays if play.kind}
    deal_openings = range(1, PLAYS, PLAYS // position.rules.deals)
    numbers = [number for number in deal_openings if number > first] or [first + 1]
    ticks = {number - first: f"{symbol('│', '|')}{number}" for number in numbers}
    title = _("Exact value after each play ({team})")
    key = _("The numbers are plays. d: doubtful, m: mistake, B: blunder.")
    values = [side_of(position.rules, names.you).sign * value for value in review.values]
    heading = Text(title.format(team=names.sides[0]), "bold")
    return Group(heading, bar_chart(values, ticks, marks), legend(key))


def _turning_points(review: Review, names: Names) -> RenderableType | None:
    lines, sign = [], side_of(review.position.rules, names.you).sign
    for play in review.turning_points:
        before = review.value_before(play)
        after = before - side_of(review.position.rules, play.seat).sign * (play.open_loss or 0)
        line = sentence(
            _("Play {number}, {who}: {card}, not {best}: {before} to {after}."),
            number=play.number,
            who=names.seat(play.seat),
            card=card_text(play.card, review.position),
            best=card_text(play.open_best, review.position),
            before=signed(sign * before),
            after=signed(sign * after),
        )
        if play.grade == "fine":
            line.append(" " + _("Fine by what it knew."), "dim")
        lines.append(line)
    return Group(Text(_("Turning points"), "bold"), *lines) if lines else None


def _outcome(review: Review, names: Names) -> RenderableType | None:
    rows = []
    for label, points, digits, note in outcome_rows(review, names):
        figure = signed(points, digits).rjust(4 + 2 * digits).ljust(6)
        rows.append((label, Text.assemble(figure, "  ", (note, "dim"))))
    title = _("Where the result came from ({team})").format(team=names.sides[0])
    return Group(Text(title, "bold"), labelled(rows)) if rows else None

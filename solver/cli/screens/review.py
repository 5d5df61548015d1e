"""A review for people: every play, each seat's totals, the turning points and the chart."""

from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.text import Text

from pisti_fast._base.language import N_, _
from pisti_fast._game.rules import PLAYS
from pisti_fast._game.sides import against, side_of
from solver._reviews.report import Review, ReviewedPlay
from solver.cli.screens.board import point_count
from solver.cli.screens.chart import bar_chart
from solver.cli.screens.position import rule_rows, side_name
from solver.cli.screens.terminal import (
    assumptions,
    card_text,
    figures_table,
    labelled,
    plus_minus,
    sentence,
    show,
    signed,
    symbol,
)

_GRADES = {  # the word, its style, and its mark on the chart
    "fine": (N_("fine"), "dim", ""),
    "doubtful": (N_("doubtful"), "yellow", "d"),
    "mistake": (N_("mistake"), "red", "m"),
    "blunder": (N_("blunder"), "bold red", "B"),
}


def show_review(review: Review, *, us: int = 1, title: str = "", brief: bool = False) -> None:
    """Draw a review, with margins for the team of the seat `us`.

    `brief` is for a look between two rounds: only the plays that were not fine, and the outcome.
    """
    plays = [play for play in review.plays if not brief or play.grade != "fine"]
    show(
        Text(title, "bold underline") if title else None,
        _result(review, us),
        _plays(review, plays) if plays else Text(_("No play was found to be a clear error.")),
        _legend(review) if plays else None,
        None if brief else _seats(review),
        None if brief or not review.values else _chart(review, us),
        None if brief else _turning_points(review, us),
        _outcome(review, us),
        assumptions(review.assumed),
    )


def _result(review: Review, us: int) -> RenderableType:
    position = review.position
    side = side_of(position.rules, us)
    heading = " ".join(
        f"{side_name((us + on - 1) % position.rules.players + 1, position.rules)}: "
        f"{point_count(points)}."
        for on, points in enumerate(side.ours_first(position.points))
    )
    rows = list(rule_rows(position))
    if position.score is not None:
        score = against(side.ours_first(position.score)).localized()
        rows.append((_("Match"), _("{score} before this round").format(score=score)))
    return Group(Text(heading, "bold"), *([labelled(rows)] if rows else []))


def _plays(review: Review, plays: Sequence[ReviewedPlay]) -> RenderableType:
    position = review.position
    loss = _("Loss") if position.score is None else _("Loss, %")
    headings = _("Seat"), _("Card"), _("Best"), loss, "", _("Grade")
    exact = (_("Open best"), _("Open loss")) if review.values else ()
    drawn = figures_table(_("Play"), *headings, *exact, left=(2, 3, 5, 6, 7))
    for play, following in zip(plays, [*plays[1:], plays[-1]], strict=True):
        word, style, _mark = _GRADES[play.grade]
        drawn.add_row(
            str(play.number),
            str(play.seat),
            card_text(play.card, position),
            *_loss_cells(review, play),
            Text(_("forced") if play.forced else _(word), style),
            *((card_text(play.open_best, position), str(play.open_loss)) if play.open_loss else ()),
            end_section=following.deal != play.deal,
        )
    return drawn


def _loss_cells(review: Review, play: ReviewedPlay) -> tuple[Text | str, ...]:
    loss, doubt = play.loss, play.ci95
    if play.win_loss is not None:
        loss, doubt = 100 * play.win_loss, play.win_ci95 and 100 * play.win_ci95
    if not round(loss, 2):
        return "", "", ""
    interval = "?" if doubt is None else plus_minus(doubt, 2)
    return card_text(play.best, review.position), f"{loss:.2f}", Text(interval, "dim")


def _legend(review: Review) -> Text:
    known = _("Best, loss and grade go by what the seat knew. The loss is in points.")
    if review.position.score is not None:
        known = _("Best, loss and grade go by what the seat knew, and by its chance in the match.")
    exact = _("Open best and open loss are exact, in points, with all cards open.")
    return Text(f"{known}\n{exact}" if review.values else known, "dim")


def _seats(review: Review) -> RenderableType:
    loss = _("Loss") if review.position.score is None else _("Loss, %")
    counts = _("Doubtful"), _("Mistakes"), _("Blunders")
    exact = [_("Open loss")] if review.values else []
    drawn = figures_table(_("Seat"), _("Choices"), loss, *counts, *exact)
    for seat in review.seats:
        lost = seat.loss if seat.win_loss is None else 100 * seat.win_loss
        figures = seat.seat, seat.choices, f"{lost:.1f}", seat.doubtful, seat.mistakes
        drawn.add_row(*map(str, (*figures, seat.blunders, *[seat.open_loss] * len(exact))))
    return drawn


def _chart(review: Review, us: int) -> RenderableType:
    position = review.position
    first = position.rewind().ply
    # Column 0 is the value before any play, so a play's mark stands under the value that it left.
    marks = {play.number - first: _GRADES[play.grade][2] for play in review.plays}
    marks = {column: mark for column, mark in marks.items() if mark}
    deal_openings = range(1, PLAYS, PLAYS // position.rules.deals)
    numbers = [number for number in deal_openings if number > first] or [first + 1]
    ticks = {number - first: f"{symbol('│', '|')}{number}" for number in numbers}
    title = _("Exact value after each play ({team})")
    key = _("The numbers are plays. d: doubtful, m: mistake, B: blunder.")
    return Group(
        Text(title.format(team=side_name(us, position.rules)), "bold"),
        bar_chart(
            [side_of(position.rules, us).sign * value for value in review.values], ticks, marks
        ),
        Text(key, "dim"),
    )


def _turning_points(review: Review, us: int) -> RenderableType | None:
    lines, sign = [], side_of(review.position.rules, us).sign
    for play in review.turning_points:
        before = review.value_before(play)
        after = before - side_of(review.position.rules, play.seat).sign * (play.open_loss or 0)
        line = sentence(
            _("Play {number}: seat {seat} played {card}, not {best}: {before} to {after}."),
            number=play.number,
            seat=play.seat,
            card=card_text(play.card, review.position),
            best=card_text(play.open_best, review.position),
            before=signed(sign * before),
            after=signed(sign * after),
        )
        if play.grade == "fine":
            line.append(" " + _("Fine by what it knew."), "dim")
        lines.append(line)
    return Group(Text(_("Turning points"), "bold"), *lines) if lines else None


def _outcome(review: Review, us: int) -> RenderableType | None:
    outcome = review._outcome_for(side_of(review.position.rules, us))

    def row(label: str, points: float, digits: int, note: str) -> tuple[str, Text]:
        figure = signed(points, digits).rjust(4 + 2 * digits).ljust(6)
        return label, Text.assemble(figure, "  ", (note, "dim"))

    rows, indent = [], ""
    if outcome.deal is not None and outcome.play is not None:
        indent = "  "
        rows.append(
            row(_("The deal"), outcome.deal, 0, _("with perfect play by all, and open cards"))
        )
        rows.append(row(_("The play"), outcome.play, 0, _("their open losses less ours")))
    if outcome.skill is not None and outcome.luck is not None:
        rows.append(row(indent + _("skill"), outcome.skill, 1, _("by what the seats knew")))
        rows.append(row(indent + _("luck"), outcome.luck, 1, _("in cards that they could not see")))
    if not rows:
        return None
    rows.append(row(_("Result"), outcome.margin, 0 if review.values else 1, ""))
    title = _("Where the result came from ({team})")
    team = side_name(us, review.position.rules)
    return Group(Text(title.format(team=team), "bold"), labelled(rows))

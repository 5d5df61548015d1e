"""Exact values for people: each card's, and the best line play by play."""

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from pisti_fast import Round, View
from pisti_fast._base.language import _, ngettext
from solver._exact.one_seat import ViewSolution
from solver._exact.solve import Solution
from solver._service.requests import Request, wants_value_only
from solver._texts.figures import percent, signed
from solver._texts.values import exact_outcome
from solver.cli.screens.cards import card_in_words, card_text
from solver.cli.screens.drawing import assumptions, estimate, figures_table, legend, sentence, show
from solver.cli.screens.position import capture_text, position_summary
from solver.cli.screens.score import unscored_note
from solver.cli.screens.terminal import symbol


def show_solution(
    position: Round | View, solution: Solution | ViewSolution, request: Request
) -> None:
    parts: list[RenderableType | None]
    if isinstance(solution, ViewSolution):
        parts = [_layouts_note(solution), *_spreads(solution, position)]
        if position.score is not None:
            parts += _match_parts(solution, position)
    elif wants_value_only(request):
        parts = [Text(exact_outcome(solution.value), "bold")]
    else:
        key = legend(_("Value: our margin when the round ends, with any points that were given."))
        note = unscored_note(solution.position.play(*solution.line))
        parts = [_verdict(solution), _card_values(solution), key, note, _line(solution)]
    show(position_summary(position), *parts, assumptions(solution.assumed))


def _verdict(solution: Solution) -> Text:
    card = card_in_words(solution.best, solution.position)
    play = sentence(_("Play {card}."), "bold", card=card)
    return Text.assemble(play, " ", exact_outcome(solution.value))


def _card_values(solution: Solution) -> RenderableType:
    drawn = figures_table(_("Card"), _("Value"), _("Behind"))
    for move in solution.moves:
        behind = solution.value - move.value
        drawn.add_row(
            card_text(move.card, solution.position),
            signed(move.value),
            str(behind or _("best")),
            style=None if behind else "bold",
        )
    return drawn


def _line(solution: Solution) -> RenderableType:
    position = solution.position
    drawn = figures_table(
        _("Seat"), _("Best line"), _("Captures"), _("Us"), _("Them"), left=(0, 1, 2)
    )
    deal_length = 4 * position.rules.players
    points = position.points
    for ply, step in enumerate(solution.steps(), position.ply):
        if ply % deal_length == 0:
            drawn.add_section()
        play, points = step.play, step.points
        captured = capture_text(len(play.captured), play.points, play.pisti > 0)
        cells = str(play.seat), card_text(play.card, position), captured or ""
        drawn.add_row(*cells, *(Text(str(n), "" if captured else "dim") for n in points))
    drawn.add_section()
    end = position.play(*solution.line).tally()
    final, most_cards = solution.final_points(), position._side.ours_first(end.most_cards)
    if end.swept:
        swept = capture_text(len(end.swept), sum(card.points for card in end.swept), False)
        before_majority = (str(a - b) for a, b in zip(final, most_cards, strict=True))
        drawn.add_row("", _("Last sweep"), swept, *before_majority)
    if any(most_cards):
        counts = _("{0} to {1}").format(*position._side.ours_first(end.cards))
        drawn.add_row("", _("Most cards"), f"{counts}, {signed(max(most_cards))}", *map(str, final))
    drawn.add_row("", _("Result"), "", *map(str, final), style="bold")
    return drawn


def _layouts_note(solution: ViewSolution) -> Text:
    if solution.possible_is_estimate:
        note = _("Solved a sample of {count} of about {possible:.1e} layouts, from seed {seed}.")
    elif solution.sampled and solution.layouts >= solution.possible:
        note = _("Solved {count} layouts, in cases drawn from seed {seed}.")
    elif solution.sampled:
        note = _("Solved a sample of {count} of the {possible} layouts, from seed {seed}.")
    else:
        note = ngettext(
            "Solved the only layout of the unseen cards.",
            "Solved all {count} layouts of the unseen cards.",
            solution.layouts,
        )
    fields = {"count": solution.layouts, "possible": solution.possible, "seed": solution.seed}
    return Text(note.format(**fields), "bold")


def _spreads(solution: ViewSolution, position: Round | View) -> tuple[Table, Text]:
    drawn = figures_table(_("Card"), _("Mean"), _("Behind"), _("Worst"), _("Best"), _("Best in"))
    at_most, at_least = (symbol("≤", "<="), symbol("≥", ">=")) if solution.sampled else ("", "")
    for move in solution.moves:
        drawn.add_row(
            card_text(move.card, position),
            estimate(signed(move.mean, 2), move.ci95 or None, 2),
            estimate(f"{solution.value - move.mean:.2f}", move.behind_ci95 or None, 2),
            at_most + signed(move.worst),
            at_least + signed(move.best),
            percent(move.share),
        )
    return drawn, legend(
        _("Mean, worst and best: our margin at the end, with any points that were given."),
        _("Best in: the share of layouts in which no card is better."),
    )


def _match_parts(solution: ViewSolution, position: Round | View) -> tuple[Table, Text]:
    drawn = figures_table(_("Card"), _("Win"), _("Wins now"), _("Loses now"))
    for move in solution.moves:
        drawn.add_row(
            card_text(move.card, position),
            estimate(percent(move.win or 0, 1), 100 * move.win_ci95 if move.win_ci95 else None, 1),
            percent(move.wins_now or 0, 1),
            percent(move.loses_now or 0, 1),
        )
    return drawn, legend(
        _("Win: our chance of winning the match. It decides the order."),
        _("Wins now, loses now: the share of layouts in which this round ends it."),
    )

"""A saved match's score for people: a line for each round."""

from rich.table import Table

from pisti_fast import Card
from pisti_fast._base.arguments import BySide
from pisti_fast._base.language import _
from pisti_fast._game.sides import added, order_of_sides
from pisti_fast._records.saved import SavedMatch
from pisti_fast._records.scoresheet import points_so_far, tally_of
from solver._dialogues.events import match_result
from solver.cli.screens.drawing import figures_table, fits, show


def show_scoresheet(match: SavedMatch) -> None:
    items = _("Aces"), _("Jacks"), Card("2C").label(), Card("TD").label(), _("Most\ncards")
    rows = [[_("Round"), *items, _("Piştis"), _("Points"), _("Match")]]
    for number, saved in match.numbered():
        cells = [""] * 6
        if tally := tally_of(saved):
            figures = tally.aces, tally.jacks, tally.two_of_clubs, tally.ten_of_diamonds
            pistis = added(tally.pistis, tally.jack_pistis)
            cells = [_cell(saved.side.ours_first(f)) for f in (*figures, tally.most_cards, pistis)]
        points = saved.side.ours_first(points_so_far(saved))
        after = _cell(added(saved.score, points)) if saved.points else _("in play")
        rows.append([str(number), *cells, _cell(points), after])
    order = _("The figures are in the order {sides}.").format(sides=order_of_sides(match.rules))
    sheet = _table(rows)
    if not fits(sheet):  # the items go, rather than have every figure folded
        sheet = _table([[row[0], *row[-3:]] for row in rows])
    show(order, sheet, match_result(match.standing))


def _cell(figures: BySide) -> str:
    return "-".join(map(str, figures))


def _table(rows: list[list[str]]) -> Table:
    drawn = figures_table(*rows[0])
    for row in rows[1:]:
        drawn.add_row(*row)
    return drawn

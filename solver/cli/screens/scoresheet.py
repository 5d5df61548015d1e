"""A saved match's score for people: a line for each round."""

from pisti_fast import Card
from pisti_fast._base.arguments import Pair
from pisti_fast._base.language import _
from pisti_fast._records.saved import SavedMatch
from pisti_fast._records.scoresheet import points_so_far, tally_of
from solver.cli.screens.board import match_result
from solver.cli.screens.terminal import figures_table, show


def show_scoresheet(match: SavedMatch) -> None:
    items = _("Aces"), _("Jacks"), Card("2C").label(), Card("TD").label(), _("Most\ncards")
    sheet = figures_table(_("Round"), *items, _("Piştis"), _("Points"), _("Match"))
    for number, saved in match.numbered():
        cells = [""] * 6
        if tally := tally_of(saved):
            plain, jacks = tally.pistis, tally.jack_pistis
            pistis = plain[0] + jacks[0], plain[1] + jacks[1]
            pairs = tally.aces, tally.jacks, tally.two_of_clubs, tally.ten_of_diamonds
            cells = [
                _pair(saved.side.ours_first(pair)) for pair in (*pairs, tally.most_cards, pistis)
            ]
        us, them = points = saved.side.ours_first(points_so_far(saved))
        after = _pair((saved.score[0] + us, saved.score[1] + them))
        sheet.add_row(str(number), *cells, _pair(points), after if saved.points else _("in play"))
    show(_("Each pair is us-them."), sheet, match_result(match.standing))


def _pair(pair: Pair) -> str:
    return "{}-{}".format(*pair)

"""A hint for people: the card to play, how sure that is, and why."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from rich.console import Group, RenderableType
from rich.text import Text

from pisti_fast import View
from pisti_fast._base.language import _
from solver._hints.advice import Hint, Move
from solver._texts.figures import for_people, percent, signed
from solver._texts.values import behind, value_legend
from solver.cli.screens.cards import card_in_words, card_text
from solver.cli.screens.drawing import (
    assumptions,
    estimate,
    figures_table,
    fits,
    legend,
    sentence,
    show,
)
from solver.cli.screens.position import capture_text, position_summary
from solver.cli.screens.terminal import margin_sign


class _Column(NamedTuple):
    heading: str
    cell: Callable[[Move], Text | str | None]  # None where the player has no such figure
    legend: str = ""


def show_hint(hint: Hint, view: View, *, why: bool = False) -> None:
    reasons: list[RenderableType | None] = []
    if why:
        from solver.cli.screens.why import why_parts  # a plain hint must not wait for it

        reasons = why_parts(hint, view)
    show(
        position_summary(view),
        hint_report(hint, view),
        *reasons,
        assumptions(hint.assumed),
        search_note(hint),
    )


def hint_report(
    hint: Hint, view: View, *, explains: bool = True, is_exact: bool = False
) -> RenderableType:
    """The advice and every card's figures; `explains` adds what the columns mean."""
    columns = [
        column
        for column in _columns(hint, view, is_exact)
        if any(column.cell(move) is not None for move in hint.moves)
    ]
    # A narrow terminal loses the last columns, rather than have its figures folded.
    while not fits(figures := _figures(hint, columns)) and len(columns) > 2:
        columns.pop()
    play = sentence(_("Play {card}."), "bold", card=card_in_words(hint.best, view))
    exceptions = [f"\n{for_people(unless.text)}" for unless in hint.unless]
    advice = Text.assemble(play, " ", for_people(hint.reason), *exceptions)
    if explains:
        return Group(advice, figures, "", _legend(hint, view, columns, is_exact))
    return Group(advice, figures)


def _legend(hint: Hint, view: View, columns: list[_Column], is_exact: bool) -> Text:
    best, lines = hint.moves[0], [column.legend for column in columns if column.legend]
    if best.value is not None and (hint.for_match or view.deal_number < view.rules.deals):
        lines.append(
            _("The others play this deal as judged; later deals and rounds are between equals.")
        )
    if best.ci95 is not None and not is_exact:
        lines.append(_("{sign}: the search's 95% interval.").format(sign=margin_sign()))
    return legend(*lines)


def search_note(hint: Hint) -> Text:
    if hint.iterations:
        note = _("{player}: {iterations} iterations in {seconds:.2f} s, seed {seed}.")
    else:
        note = _("{player}: no search, seed {seed}.")
    note = note.format(
        player=hint.player, iterations=hint.iterations, seconds=hint.seconds, seed=hint.seed
    )
    warning = _("Interrupted: this is the best so far.") + "\n" if hint.interrupted else ""
    return Text.assemble((warning, "bold"), (note, "dim"))


def _figures(hint: Hint, columns: list[_Column]) -> RenderableType:
    figures = figures_table(*(column.heading for column in columns))
    for move in hint.moves:
        cells = (column.cell(move) for column in columns)
        figures.add_row(*cells, style="bold" if move.card == hint.best else None)
    return figures


def _columns(hint: Hint, view: View, is_exact: bool) -> Iterator[_Column]:
    best = hint.moves[0]
    yield _Column(_("Card"), lambda move: card_text(move.card, view))
    yield _Column(_("Value"), lambda move: _value(move, is_exact), value_legend(view))
    yield _Column(
        _("Win"),
        lambda move: _chance(move.win, digits=1),
        _("Win: the chance of winning the match. It decides; if it is all but level, points do."),
    )
    yield _Column(_("Behind"), lambda move: _behind(move, best, is_exact))
    yield _Column(_("Captures"), lambda move: _captures(move, view))
    yield _Column(
        _("Next\ntakes"),
        lambda move: _chance(move.next_takes),
        _("Next: the chance that the next player takes the pile, or scores a pişti."),
    )
    yield _Column(_("Next\npişti"), lambda move: _chance(move.next_pisti))
    yield _Column(
        _("Rank\nout"),
        lambda move: None if move.rank_out is None else str(move.rank_out),
        _("Rank out: how many cards of that rank this seat has not seen."),
    )


def _captures(move: Move, view: View) -> Text | None:
    if move.captures and "pile_size" in view._left_open:
        return Text(_("the pile"))
    return capture_text(move.captures, move.gain, move.pisti)


def _value(move: Move, is_exact: bool) -> Text | None:
    if move.value is None:
        return None
    return (
        Text(signed(move.value, 2)) if is_exact else estimate(signed(move.value, 1), move.ci95, 1)
    )


def _behind(move: Move, best: Move, is_exact: bool) -> Text | None:
    if move.behind is None:
        return None
    if move is best:
        return Text(_("best"))
    gap, width, digits = behind(move, best)
    return estimate(gap, None if is_exact else width, digits)


def _chance(chance: float | None, digits: int = 0) -> str | None:
    return None if chance is None else percent(chance, digits)

"""What lies behind a hint: who probably holds what, why, and the parts of each value."""

from dataclasses import astuple

from rich.console import Group, RenderableType
from rich.text import Text

from pisti_fast import View
from pisti_fast._base.language import N_, _
from pisti_fast._cards.numbers import RANK_LABELS, RANK_LETTERS
from solver._dialogues.events import Chair
from solver._hints.advice import Hint
from solver._hints.beliefs import seats_after
from solver._hints.clues import clues
from solver._texts.figures import for_people, signed, whole_percent
from solver.cli.screens.cards import card_text
from solver.cli.screens.drawing import figures_table

_PARTS = (N_("Card\npoints"), N_("Piştis"), N_("Most\ncards"), N_("Earlier"), N_("Later"))


def why_parts(hint: Hint, view: View) -> list[RenderableType | None]:
    said = [Text(clue.text.localized()) for clue in clues(view, hint)]
    return [_causes(hint), _beliefs(hint, view), Group(*said) if said else None, _parts(hint, view)]


def _causes(hint: Hint) -> RenderableType | None:
    """The first is in the reason."""
    more = [Text(for_people(cause.text)) for cause in hint.causes[1:]]
    return Group(Text(_("The lead also rests on"), "bold"), *more) if more else None


def _beliefs(hint: Hint, view: View) -> RenderableType | None:
    beliefs, chair = hint.beliefs or {}, Chair(view.rules, view.seat)
    ranks = [at for at, rank in enumerate(RANK_LETTERS) if any(b[rank] for b in beliefs.values())]
    if not ranks:
        return None
    drawn, ours = figures_table("", *(RANK_LABELS[at] for at in ranks)), {c.rank for c in view.hand}
    for seat in seats_after(view):
        chances = ((beliefs[seat][RANK_LETTERS[at]], at in ours) for at in ranks)
        cells = (Text(whole_percent(chance), "bold" * is_ours) for chance, is_ours in chances)
        drawn.add_row(f"{chair.person(seat)} ({seat})", *cells)
    return Group(
        Text(_("The chance, in percent, that each holds a card of the rank"), "bold"), drawn
    )


def _parts(hint: Hint, view: View) -> RenderableType | None:
    rows = [(move, astuple(move.parts)) for move in hint.moves if move.parts]
    if not rows:
        return None
    used = [at for at in range(len(_PARTS)) if any(round(parts[at], 2) for _, parts in rows)]
    drawn = figures_table(_("Card"), *(_(_PARTS[at]) for at in used), _("Value"))
    for move, parts in rows:
        cells = (signed(figure, 2) for figure in (*(parts[at] for at in used), move.value or 0))
        drawn.add_row(card_text(move.card, view), *cells)
    title = _("Where each value comes from: ours less theirs")
    if not view.rules.teams:
        title = _("Where each value comes from: yours less the mean of the others'")
    return Group(Text(title, "bold"), drawn)

"""A mistake for people: its position, the better card, the reason, and a line to explore."""

from rich.console import Group, RenderableType
from rich.text import Text

from pisti_fast._base.language import _
from solver._reviews.grades import GRADES
from solver._reviews.judge import Verdict
from solver._reviews.kinds import KINDS
from solver._texts.figures import for_people
from solver.cli.screens.cards import card_in_words, cards_text
from solver.cli.screens.drawing import labelled, sentence, to_copy
from solver.cli.screens.position import pile_text

GRADE_STYLES = {"fine": "dim", "doubtful": "yellow", "mistake": "red", "blunder": "bold red"}


def lesson(verdict: Verdict, heading: str, *, with_kind: bool = True) -> RenderableType:
    play, view, _advice = verdict
    said = sentence(
        _("{heading}: {card}, {grade}. It loses {loss}."),
        heading=Text(heading, "bold"),
        card=card_in_words(play.card, view),
        grade=Text(_(GRADES[play.grade]), GRADE_STYLES[play.grade]),
        loss=play._loss.in_words().localized(),
    )
    if with_kind and play.kind not in (None, "other"):
        said.append(f" {_(KINDS[play.kind or ''][0])}.")
    better = Text.assemble(card_in_words(play.best, view), ". ", for_people(play.reason or ""))
    hand = cards_text(sorted(view.hand), view)
    rows = [(_("Hand"), hand), (_("Pile"), pile_text(view)), (_("Better"), better)]
    line = to_copy(play.position or "")
    return Group(said, labelled((f"  {label}", cell) for label, cell in rows), line)

"""A hint, an analysis or a solution as the templates show it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pisti_fast import View, read_round
from pisti_fast._base.language import Message, _
from pisti_fast._cards.numbers import RANK_LABELS, RANK_LETTERS
from solver._app.marks import Marks, marks_of
from solver._dialogues.events import Chair, keys_in_words
from solver._dialogues.words import shortest_name
from solver._endings.report import Analysis
from solver._exact.solve import Solution
from solver._hints.advice import Hint
from solver._hints.beliefs import seats_after
from solver._hints.clues import clues
from solver._hints.wording import named
from solver._texts.figures import for_people, percent, plus_minus, signed, whole_percent
from solver._texts.reviews import Names
from solver._texts.values import behind, exact_outcome, exactness, value_legend

_SHADES = 4  # of a belief's cell, besides none


class Row(NamedTuple):
    """One card's figures; each is empty if there is none."""

    card: str
    value: str
    behind: str  # empty for the best
    doubt: str = ""
    win: str = ""
    next_takes: str = ""


class Belief(NamedTuple):
    rank: str
    chance: str
    shade: int


class Failure(NamedTuple):
    text: str
    example: str  # a position's line


class Advice(NamedTuple):
    lead: str
    reason: str
    rows: Sequence[Row]  # the best first
    key: str  # of the keypad, for the best card
    legend: Sequence[str] = ()
    beliefs: Sequence[tuple[str, Sequence[Belief]]] = ()
    clues: Sequence[str] = ()
    assumed: Sequence[str] = ()
    is_exact: bool = False
    marks: Marks = Marks()

    @property
    def values(self) -> dict[str, str]:
        return {row.card: row.value for row in self.rows}


def advice_of(view: View, hint: Hint, names: Names | None = None, *, why: bool = True) -> Advice:
    """`why` adds the clues, which take a moment to find."""
    chair, best = Chair(view.rules, view.seat, view.rank_only), hint.moves[0]
    is_exact = isinstance(hint, Analysis) and not hint.iterations
    rows = [
        Row(
            chair.written(move.card),
            "" if move.value is None else signed(move.value, 2 if is_exact else 1),
            "" if move is best or move.behind is None else behind(move, best)[0],
            "" if is_exact or move.ci95 is None else plus_minus(move.ci95),
            "" if move.win is None else percent(move.win, 1),
            "" if move.next_takes is None else percent(move.next_takes),
        )
        for move in hint.moves
    ]
    names = names or Names(view.rules, view.seat, by_place=True)
    beliefs = hint.beliefs or {}
    said = [for_people(cause.text) for cause in hint.causes[1:]]
    said += [clue.text.localized() for clue in clues(view, hint)] if why else []
    return Advice(
        Message("Play {card}.", card=named(view, hint.best)).localized(),
        " ".join(map(for_people, (hint.reason, *(each.text for each in hint.unless)))),
        rows,
        shortest_name(hint.best),
        list(_legend(view, hint)),
        [(names.seat(s), _beliefs(beliefs[s])) for s in seats_after(view) if s in beliefs],
        said,
        [*map(keys_in_words, hint.assumed)],
        isinstance(hint, Analysis) and hint.exact,
        marks_of(view, hint.causes, names.you),
    )


def _legend(view: View, hint: Hint) -> Iterator[str]:
    if hint.interrupted:
        yield _("Interrupted: this is the best so far.")
    yield value_legend(view)
    if hint.moves[0].win is not None:
        yield _(
            "Win: the chance of winning the match. It decides; if it is all but level, points do."
        )
    if hint.for_match or view.deal_number < view.rules.deals:
        yield _("The others play this deal as judged; later deals and rounds are between equals.")
    if isinstance(hint, Analysis) and not hint.iterations:
        yield exactness(hint, view)
    elif hint.moves[0].ci95 is not None:
        yield _("{sign}: the search's 95% interval.").format(sign="±")


def _beliefs(chances: dict[str, float]) -> list[Belief]:
    return [
        Belief(label, whole_percent(chances[rank]), round(_SHADES * chances[rank]))
        for rank, label in zip(RANK_LETTERS, RANK_LABELS, strict=True)
    ]


def advice_of_solution(solution: Solution) -> Advice:
    position, best = solution.position, solution.moves[0].card
    chair = Chair(position.rules, position.seat, position.rank_only)
    rows = [
        Row(chair.written(move.card), signed(move.value), str(solution.value - move.value or ""))
        for move in solution.moves
    ]
    return Advice(
        _("Play {card}.").format(card=position.label(best)),
        exact_outcome(solution.value),
        rows,
        shortest_name(best),
        [_("Value: our margin when the round ends, with any points that were given.")],
        clues=[f"{_('Best line')}: {' '.join(map(position.label, solution.line))}"],
        assumed=solution.assumed,
        is_exact=True,
    )


def failures_of(view: View, analysis: Analysis) -> list[Failure]:
    return [
        Failure(
            Message(
                "{card} {failure}. Then {better} is best.",
                card=named(view, move.card),
                failure=failure.text,
                better=named(view, failure.better),
            ).localized(),
            read_round(failure.example).to_line(),
        )
        for move in analysis.moves
        for failure in move.fails_when
    ]

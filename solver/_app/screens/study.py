"""A study, whose question is its address, and the page of strategy, which links to studies."""

from typing import NamedTuple

from pisti_fast import InputError
from pisti_fast._base.arguments import read_int
from pisti_fast._base.language import _
from solver._app.exchange import Context, Go, Page, Request, address, refused
from solver._app.preferences import rules_of
from solver._app.state import State
from solver._service.requests import options
from solver._studies.question import GROUPINGS, NARROWING, read_question
from solver._studies.report import StudiedCard, Study
from solver._studies.rules_of_thumb import INTRODUCTION, RULES, Finding
from solver._studies.study import study_slices
from solver._texts import studies as texts
from solver._texts.figures import percent, plus_minus

_KEYS = ("hand", "pile", *NARROWING, "score", "by", "count")
_COUNT, _MOST_COUNT = 200, 2000
_SEED = 1  # so that a link gives everybody the same figures
_EXAMPLE = {"hand": "J x", "pile": "x x", "by": "seat"}


class Bar(NamedTuple):
    """One card's loss. The last three are in percent of the axis."""

    card: str
    loss: str
    doubt: str
    best: str
    link: str
    length: float
    least: float
    most: float


def strategy() -> Page:
    def shown(findings: tuple[Finding, ...]) -> list[tuple[str, str]]:
        return [(each.text, address("study", **each.keys, standard=1)) for each in findings]

    rules = [
        (
            _(rule.title),
            shown(rule.worth),
            shown(rule.exceptions),
            rule.wrong_advice and _(rule.wrong_advice),
        )
        for rule in RULES
    ]
    return Page("strategy", _("Rules of thumb"), {"introduction": _(INTRODUCTION), "rules": rules})


def study(state: State, request: Request) -> Page | Go:
    asked = options(request.query, *_KEYS)
    if "stop" in request.fields:
        return Go(address("study", **asked, stopped=1))
    if request.fields:
        typed = {key: text.strip() for key, text in options(request.fields, *_KEYS).items()}
        return Go(address("study", **typed | {"count": typed.get("count", _COUNT)}), is_step=True)
    context: Context = {
        "asked": asked or _EXAMPLE,
        "figures": {key: _(texts.KEY_NAMES[key]) for key in NARROWING},
        "groupings": {"": _("Nothing")} | {key: _(texts.KEY_NAMES[key]) for key in GROUPINGS},
        "counts": {str(count): str(count) for count in (_COUNT, 500, _MOST_COUNT)},
        "groups": (),
    }
    found: Study | float | None = None
    try:
        found = _go_on(state, request, asked) if asked and "stopped" not in request.query else None
    except InputError as error:
        context["notice"] = refused(error)
    if isinstance(found, Study):
        context |= _results(found)
    return Page("study", _("Study"), context, progress=found if isinstance(found, float) else None)


def _go_on(state: State, request: Request, asked: dict[str, str]) -> Study | float:
    """The study; or after one more slice of it, the share that is done."""
    rules = {} if "standard" in request.query else rules_of(request.preferences).to_position()
    keys = {"seed": _SEED, **rules, **options(state.search, "iterations"), **asked}
    keys["count"] = read_int("count", asked.get("count", _COUNT), 1, _MOST_COUNT)
    work = state.studies.get(name := repr(keys)) or study_slices(read_question(keys))
    if isinstance(work, Study):
        return work
    state.studies.drop(name)  # and so it stays, if the slice raises
    try:
        done = next(work)
    except StopIteration as end:
        found: Study = end.value
        state.studies.put(name, found)
        return found
    state.studies.put(name, work)
    return done


def _results(found: Study) -> Context:
    scale = 100 / (1.2 * texts.greatest_loss(found))

    def bar(card: StudiedCard) -> Bar:
        mean, ci95 = texts.loss_of(card)
        ends = (round(max(0, min(100, scale * (mean + n * (ci95 or 0)))), 1) for n in (0, -1, 1))
        doubt = "" if ci95 is None else plus_minus(ci95, 2)
        link = address("ask", card.example) if card.example else ""
        return Bar(
            texts.card_name(card), f"{mean:.2f}", doubt, percent(card.best_share), link, *ends
        )

    groups = [(texts.group_name(g), g.positions, [*map(bar, g.cards)]) for g in found.groups]
    return {"groups": groups, "legend": (texts.loss_legend(found), texts.study_note(found))}

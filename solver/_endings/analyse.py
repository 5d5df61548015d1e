"""Analyse a position from one seat's knowledge."""

from dataclasses import fields, replace
from functools import partial
from time import perf_counter
from types import NoneType
from typing import Any, Unpack

from pisti_fast import Card, Round, View
from pisti_fast._base.errors import check_type
from pisti_fast._base.language import Message
from pisti_fast._cards.card import play_alike
from pisti_fast._game.sides import Side, margin_of
from pisti_fast._reading.forms import Known
from pisti_fast._reading.what_ifs import supposing
from solver._endings.exact_hint import hint_from
from solver._endings.failures import Holding, failures
from solver._endings.hidden_hands import (
    TOLERANCE,
    Allowance,
    ExactResults,
    obstacle_to_exactness,
    representatives,
    worked_out,
)
from solver._endings.report import AnalysedMove, Analysis, Failure, Margin
from solver._hints.advice import Hint, SearchInterrupted
from solver._hints.causes.search import explained
from solver._hints.hint import hint, hint_slices, view_of
from solver._ismcts.expert import Expert
from solver._ismcts.parallel import Effort, search
from solver._policy.equity import merit_of
from solver._runtime.slices import Slices, as_part, run_to_end
from solver._runtime.stop import StopFlag
from solver._strategies.options import SearchOptions, read_options
from solver._strategies.registry import Ingredients, Strategy
from solver._worlds.cases import Cases

_DEFAULT_SECONDS = 8.5  # the causes and the examples follow
_WALK_SHARE = 0.8  # of a time that is given; the rest is kept for the search
_LINES_A_SECOND = 600_000_000  # a bold guess, so that only hopeless endings are not begun
_UNTIMED_LINES = 200_000_000
_FIRST_ITERATIONS, _SPARE = 8000, 1.1  # of a search that tells how long a fine one must be
_HINTS_SHARE = 0.8  # of the work, where the answer is not exact
_FEWEST_WORLDS, _MOST_WORLDS = 2048, 16_384  # of a breakdown
_WHAT_IF_ITERATIONS = 2000
_LEVEL = 4  # places to which two merits under a what-if must agree
_LEAST_CHANCE = 5e-7  # of an outcome that is listed


def analyse(
    position: View | Round,
    *,
    time: float | None = None,
    iterations: int | None = None,
    threads: int | None = None,
    seed: int | None = None,
    causes: bool = True,
    stop: StopFlag | None = None,
    **known: Unpack[Known],
) -> Analysis:
    """Each card's value, how the round may end after it, and when it fails.

    The last 12 cards are worked out exactly, and the rest of the last deal to within 0.02, in up to
    10 seconds; or exactly too, if a `time` that is given is enough. Otherwise the figures are those
    of `hint`, with the same arguments.
    """
    view = view_of(position, known)
    check_type("stop", stop, StopFlag, NoneType)
    options = read_options(
        time=time, iterations=iterations, threads=threads, seed=seed, causes=causes
    )
    return run_to_end(analysis_slices(view, options, stop))


def analysis_slices(
    view: View, options: SearchOptions, stop: StopFlag | None = None
) -> Slices[Analysis]:
    """The options must be the expert's. If the walk is given up, progress starts again."""
    (effort, threads, seed, causes), started, cases = options, perf_counter(), Cases(view)
    worlds = cases.likeliest
    layouts, is_counted = worlds.count()
    found = yield from worked_out(cases, _allowance(effort), threads, stop or StopFlag())
    if isinstance(found, Message):
        searching = _searched(cases, options, started, stop)
        advice = yield from as_part(searching, 0, _HINTS_SHARE)
        figures = yield from as_part(_with_breakdowns(cases, advice), _HINTS_SHARE, 1)
        figures["assumed"] += (found,)
    else:
        figures = _from_expectimax(view, hint_from(cases, found, seed), found)
    is_whole = not isinstance(found, Message) and not any(e["error"] for e in found.values())
    analysis = Analysis(
        **figures,
        exact=is_whole and not worlds.guesses_suits,
        layouts=layouts,
        layouts_is_estimate=not is_counted or len(cases.moments) > 1,
        others=worlds.supposed.others,
    )
    if causes and not isinstance(found, Message):
        alike = [card for card in view.hand if play_alike(card, analysis.best)]
        analysis = yield from as_part(explained(view, analysis, alike, threads, stop), 1, 1)
    return replace(analysis, seconds=perf_counter() - started)


def _allowance(effort: Strategy) -> Allowance:
    """With iterations alone no clock may decide, so that a seed gives the same answer."""
    if effort.seconds:
        seconds = _WALK_SHARE * effort.seconds
        return Allowance(_LINES_A_SECOND * seconds, seconds, wants_exact=True)
    if effort.iterations:
        return Allowance(_UNTIMED_LINES)
    return Allowance(_LINES_A_SECOND * _DEFAULT_SECONDS, _DEFAULT_SECONDS)


def _searched(
    cases: Cases, options: SearchOptions, started: float, stop: StopFlag | None
) -> Slices[Hint]:
    """With no effort given, an ending is searched until each value is within the tolerance."""
    view, effort = cases.view, options.strategy
    left = (effort.seconds or _DEFAULT_SECONDS) - (perf_counter() - started)
    if effort.seconds or effort.iterations or obstacle_to_exactness(cases):
        effort = effort._replace(seconds=effort.seconds and max(left, 0.001))
        return (yield from hint_slices(view, options._replace(strategy=effort), stop))
    even = effort._replace(ingredients=Ingredients(elimination=False))
    first = options._replace(strategy=even._replace(iterations=_FIRST_ITERATIONS), causes=False)
    advice = yield from as_part(hint_slices(view, first, stop), 0, 0)
    widest = max(move.ci95 or 0 for move in advice.moves) / TOLERANCE
    iterations = int(_FIRST_ITERATIONS * max(1, _SPARE * widest**2))
    effort = even._replace(iterations=iterations, seconds=max(left, 1))
    return (yield from hint_slices(view, options._replace(strategy=effort), stop))


def _fields(result: Any) -> dict[str, Any]:
    return {field.name: getattr(result, field.name) for field in fields(result)}


def _outcomes(view: View, leads: dict[int, float]) -> tuple[Margin, ...]:
    """From the chance of each sum of leads over the rivals."""
    listed = sorted(pair for pair in leads.items() if pair[1] >= _LEAST_CHANCE)
    return tuple(Margin(margin_of(lead, view.rules.sides), min(1.0, p)) for lead, p in listed)


def _searched_best(view: View, holding: Holding) -> Card:
    what_if = supposing(view, holding.what_if)
    return hint(what_if, iterations=_WHAT_IF_ITERATIONS, threads=1, seed=0, causes=False).best


def _worked_out_best(found: ExactResults, holding: Holding) -> Card:
    """To know the case lets our later choices gain their regrets."""

    def merit(card: Card) -> float:
        regret = found[card]["regrets"][holding.key][holding.chair][holding.rank] / holding.chance
        points = holding.means["points"][card] + regret
        return round(merit_of(holding.means["win"][card], points), _LEVEL)

    return max(sorted(found), key=merit)


def _detailed(
    view: View,
    advice: Hint,
    leads: dict[Card, dict[int, float]],
    fails: dict[Card, tuple[Failure, ...]],
) -> dict[str, Any]:
    moves = tuple(
        AnalysedMove(
            **_fields(move), outcomes=_outcomes(view, leads[move.card]), fails_when=fails[move.card]
        )
        for move in advice.moves
    )
    return _fields(advice) | {"moves": moves}


def _from_expectimax(view: View, advice: Hint, found: ExactResults) -> dict[str, Any]:
    holdings = {move.card: found[move.card]["holdings"] for move in advice.moves}
    fails = failures(view, holdings, partial(_worked_out_best, found))
    return _detailed(view, advice, {card: found[card]["outcomes"] for card in found}, fails)


def _with_breakdowns(cases: Cases, advice: Hint) -> Slices[dict[str, Any]]:
    """A further search plays every card to the end of the round, in the same worlds."""
    view, like, stop = cases.view, representatives(cases.view), StopFlag()
    size = min(max(advice.iterations // 16, _FEWEST_WORLDS), _MOST_WORLDS)
    expert = Strategy("expert").searcher(view, stop)
    assert isinstance(expert, Expert)
    expert.keep_breakdowns()
    effort = Effort(size * len({*like.values()}))
    if (yield from search([expert], cases, effort, ~advice.seed % 2**64, stop)).interrupted:
        raise SearchInterrupted(advice)
    found = expert.breakdown_by_card()
    by_card = {card: found[like[card]] for card in view.hand}
    holdings = {card: holdings for card, (holdings, _) in by_card.items()}
    fails = failures(view, holdings, partial(_searched_best, view), size)
    lead_now = round(Side(0).margin(view.points) * (view.rules.sides - 1))
    leads = {
        card: {lead_now + change: n / holdings["all"]["weight"] for change, n in changes.items()}
        for card, (holdings, changes) in by_card.items()
    }
    return _detailed(view, advice, leads, fails)

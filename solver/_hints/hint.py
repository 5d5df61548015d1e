"""Recommend a card from what one seat knows."""

from collections import defaultdict
from dataclasses import replace
from itertools import islice
from math import inf
from time import perf_counter
from types import NoneType
from typing import Unpack

from pisti_fast import Card, Round, View
from pisti_fast._base.errors import check_type
from pisti_fast._cards.card import cards_in, play_alike
from pisti_fast._reading.forms import Known, amended
from solver._hints.advice import Hint, Move, SearchInterrupted
from solver._hints.beliefs import beliefs_of
from solver._hints.parts import facts, parts_of
from solver._hints.reasons import reason_for
from solver._hints.unless import exceptions
from solver._ismcts.expert import Expert
from solver._ismcts.inputs import belief_state_of
from solver._ismcts.parallel import Effort, Figures, Findings, search
from solver._ismcts.searcher import equivalent_to
from solver._players.quick import Policy
from solver._policy.equity import merit_of
from solver._runtime.slices import Slices, as_part, run_to_end
from solver._runtime.stop import StopFlag
from solver._strategies.options import SearchOptions, read_options
from solver._strategies.registry import MOST_ITERATIONS, Strategy
from solver._worlds.cases import Cases

_FEWEST_A_THREAD = 16  # iterations
_POLICY_CASES = 32
_SEARCH_SHARE = 0.8  # of the progress, if causes follow

Groups = dict[Card, tuple[Card, ...]]


def hint(
    position: View | Round,
    *,
    player: str | None = None,
    level: int | None = None,
    time: float | None = None,
    iterations: int | None = None,
    threads: int | None = None,
    seed: int | None = None,
    causes: bool = True,
    stop: StopFlag | None = None,
    **known: Unpack[Known],
) -> Hint:
    """The best card for the seat to move, by what that seat knows.

    The search lasts `time` seconds or `iterations` in all, or until `stop` is set. With neither,
    it ends once the best card is settled, or after a second. The same seed, iterations and threads
    give the same answer. If the position has a match score, the chance of winning the match
    decides. To find the `causes` takes up to as long again. `known` is keys such as `history` and
    `holds`, for a position that lacks them. Ctrl-C raises SearchInterrupted.
    """
    view = view_of(position, known)
    check_type("stop", stop, StopFlag, NoneType)
    options = read_options(player, level, time, iterations, threads, seed, causes)
    return run_to_end(hint_slices(view, options, stop))


def view_of(position: View | Round, known: Known) -> View:
    check_type("position", position, View, Round)
    return amended(position.view() if isinstance(position, Round) else position, known)


def hint_slices(
    view: View, options: SearchOptions, stop: StopFlag | None = None, played: Card | None = None
) -> Slices[Hint]:
    """A search that settles spends its time on the loss of `played`, if that is given."""
    strategy, seed = options.strategy.with_default_effort(), options.seed
    cases = Cases(view)
    started, share = perf_counter(), _SEARCH_SHARE if options.causes else 1
    state = belief_state_of(cases.likeliest, seed, learns=strategy.learns)
    if strategy.searches:
        iterations, stop = strategy.iterations or MOST_ITERATIONS, stop or StopFlag()
        threads = max(1, min(options.threads, iterations // _FEWEST_A_THREAD))
        searchers = [strategy.searcher(view, stop, threads) for _ in range(threads)]
        for searcher in searchers:
            if isinstance(searcher, Expert):
                searcher.borrow_tables(state)
        effort = Effort(iterations, strategy.seconds or inf, strategy.settles, played)
        searching = search(searchers, cases, effort, seed, stop)
        findings = yield from as_part(searching, 0, share)
    else:
        findings = _choose(cases, strategy, seed)
    groups = _groups(cases.likeliest.view, findings, strategy)
    moves = _moves(cases.likeliest.view, findings, groups)
    too_close = too_close_in(moves, groups[moves[0].card])
    answer = Hint(
        seat=view.seat,
        best=moves[0].card,
        moves=moves,
        too_close=too_close,
        player=strategy.name,
        iterations=findings.iterations,
        seconds=perf_counter() - started,
        seed=seed,
        assumed=cases.assumed,
        beliefs=beliefs_of(cases, state, seed, findings.iterations, learns=strategy.learns),
        reason=reason_for(view, moves, groups[moves[0].card], too_close),
        unless=exceptions(view, findings.best, findings.cases),
        for_match=view.score is not None,
        interrupted=findings.interrupted or (stop is not None and stop.is_set()),
    )
    if findings.interrupted:
        raise SearchInterrupted(answer)
    if not options.causes:
        return answer
    from solver._hints.causes.search import explained  # a hint without them must not wait for it

    explaining = explained(view, answer, groups[answer.best], options.threads, stop, state)
    answer = yield from as_part(explaining, share, 1)
    return replace(answer, seconds=perf_counter() - started)


def _choose(cases: Cases, strategy: Strategy, seed: int) -> Findings:
    """Of the players that do not search, only the policy heeds what a snapshot may leave open."""
    view = cases.likeliest.view
    player = strategy.build(view.rules, StopFlag(), in_match=False)
    if not isinstance(player, Policy):
        return Findings(0, player.card_for(view._state, seed, 0), {})
    drawn = [*islice(cases.draws(0), _POLICY_CASES if cases.open_keys else 1)]
    scores: dict[int, float] = defaultdict(float)
    for case in drawn:
        for card, score in player.scores(case.view._state).items():
            scores[card] += score / len(drawn)
    best = max(scores, key=scores.__getitem__)
    return Findings(0, best, {card: {"behind": scores[best] - scores[card]} for card in scores})


def _groups(view: View, findings: Findings, strategy: Strategy) -> Groups:
    """For each card, those that nothing tells from it. What-ifs and habits may tell some."""
    groups = {card: cards_in(equivalent_to(view._state, card)) for card in view.hand}
    if strategy.learns and any(len(findings.choices.keys() & {*g}) > 1 for g in groups.values()):
        return {card: tuple(c for c in groups[card] if play_alike(c, card)) for card in groups}
    return groups


def _figures(card: Card, group: tuple[Card, ...], findings: Findings) -> Figures:
    """A group has one card's figures. If it was searched as one, the visits are shared out."""
    searched = [other for other in group if other in findings.choices]
    if not searched:
        return {}
    representative = max(
        searched, key=lambda c: (c == findings.best, findings.choices[c].get("visits", 0))
    )
    figures = findings.choices[representative]
    if "visits" not in figures:
        return figures
    if len(searched) == len(group):
        return figures | {"visits": findings.choices[card]["visits"]}
    return figures | {"visits": (figures["visits"] + group[::-1].index(card)) // len(group)}


def _moves(view: View, findings: Findings, groups: Groups) -> tuple[Move, ...]:
    moves = []
    for card in view.hand:
        figures = dict(_figures(card, groups[card], findings))
        to_come, value = figures.pop("to_come", None), figures.get("value")
        parts = None if value is None else parts_of(view, card, value, to_come)
        moves.append(Move(card=card, **figures, **facts(view, card), parts=parts))

    def order(move: Move) -> tuple[float, ...]:
        behind = float("inf") if move.behind is None else move.behind
        return move.card != findings.best, -merit_of(move.win, -behind), move.card

    return tuple(sorted(moves, key=order))


def too_close_in(moves: tuple[Move, ...], as_good: tuple[Card, ...]) -> tuple[Card, ...]:
    best = moves[0]

    def is_close(move: Move) -> bool:
        if move.card in as_good:
            return move.behind_ci95 is not None
        if move.behind is None or not move.behind_ci95:
            return False
        gap = merit_of((best.win or 0) - (move.win or 0), move.behind)
        return gap <= merit_of(move.win_behind_ci95, move.behind_ci95)

    rivals = [m.card for m in moves if not play_alike(m.card, best.card) and is_close(m)]
    return (best.card, *rivals) if rivals else ()

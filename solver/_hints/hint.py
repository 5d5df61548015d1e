"""Recommend a card from what one seat knows."""

from functools import partial
from math import inf, sqrt
from time import perf_counter
from types import NoneType
from typing import Any, NamedTuple, Unpack

from pisti_fast import Card, Round, View
from pisti_fast._base.arguments import read_int
from pisti_fast._base.errors import check_type
from pisti_fast._cards.card import cards_in, play_alike
from pisti_fast._reading.forms import Known, amended
from solver._hints.advice import Hint, Move, SearchInterrupted
from solver._hints.beliefs import beliefs_of
from solver._hints.parts import facts, parts_of
from solver._hints.premises import brief, needs_of, observer_of
from solver._hints.reasons import reason_for
from solver._players.player import Searcher, cards_like
from solver._players.quick import Policy
from solver._players.registry import MOST_ITERATIONS, Strategy, read_seed, read_strategy
from solver._runtime.stop import StopFlag
from solver._runtime.threads import MAX_THREADS, run_threads, usable_cores
from solver._worlds.worlds import Worlds

# A search that settles: what it may leave in doubt, in points, and the least worlds that it draws.
_BEST_CARD = 0.02, 8192
_LOSS_OF_A_PLAY = 0.028, 1024

Figures = dict[str, Any]
Groups = dict[Card, tuple[Card, ...]]


class _Findings(NamedTuple):
    iterations: int
    best: int
    choices: dict[int, Figures]
    interrupted: bool = False


def hint(
    position: View | Round,
    *,
    player: str | None = None,
    level: int | None = None,
    time: float | None = None,
    iterations: int | None = None,
    threads: int | None = None,
    seed: int | None = None,
    stop: StopFlag | None = None,
    **known: Unpack[Known],
) -> Hint:
    """The best card for the seat to move, by what that seat knows.

    The search lasts `time` seconds or `iterations` in all, or until `stop` is set. With neither,
    it ends once the best card is settled, or after a second. The same seed, iterations and threads
    give the same answer. If the position has a match score, the chance of winning the match
    decides. `known` is keys such as `history` and `holds`, for a position that lacks them. Ctrl-C
    raises SearchInterrupted.
    """
    check_type("position", position, View, Round)
    check_type("stop", stop, StopFlag, NoneType)
    view = amended(position.view() if isinstance(position, Round) else position, known)
    strategy = read_strategy(player, level, time, iterations).with_default_effort()
    if threads is None and level is not None:
        threads = 1  # a level is the same on every machine
    return advise(view, strategy, threads, read_seed(seed), stop)


def advise(
    view: View,
    strategy: Strategy,
    threads: int | None,
    seed: int,
    stop: StopFlag | None,
    played: Card | None = None,
) -> Hint:
    """A search that settles spends its time on the loss of `played`, if that is given."""
    threads = read_int("threads", usable_cores() if threads is None else threads, 1, MAX_THREADS)
    worlds = Worlds(view)
    started = perf_counter()
    if strategy.searches:
        findings = _search(worlds, strategy, threads, seed, stop, played)
    else:
        findings = _choose(view, strategy, seed)
    groups = _groups(view, findings, strategy)
    moves = _moves(view, findings, groups)
    too_close = _too_close(moves, groups[moves[0].card])
    observer = observer_of(worlds, seed, learns=strategy.learns)
    answer = Hint(
        seat=view.seat,
        best=moves[0].card,
        moves=moves,
        too_close=too_close,
        player=strategy.name,
        iterations=findings.iterations,
        seconds=perf_counter() - started,
        seed=seed,
        assumed=worlds.assumed,
        beliefs=beliefs_of(view, observer, findings.iterations),
        reason=reason_for(view, moves, groups[moves[0].card], too_close),
        for_match=view.score is not None,
        interrupted=findings.interrupted or (stop is not None and stop.is_set()),
    )
    if findings.interrupted:
        raise SearchInterrupted(answer)
    return answer


def _choose(view: View, strategy: Strategy, seed: int) -> _Findings:
    player = strategy.build(view.rules, StopFlag(), in_match=False)
    best = player.card_for(view._state, seed, 0)
    scores = player.scores(view._state) if isinstance(player, Policy) else {}
    return _Findings(0, best, {card: {"behind": scores[best] - scores[card]} for card in scores})


def _search(
    worlds: Worlds,
    strategy: Strategy,
    threads: int,
    seed: int,
    callers_stop: StopFlag | None,
    played: Card | None,
) -> _Findings:
    """Search on each thread apart, and pool what they measured."""
    view, stop = worlds.view, callers_stop or StopFlag()
    needs = needs_of(view)
    total = strategy.iterations or MOST_ITERATIONS
    threads = max(1, min(threads, total // 16))
    searchers = []
    for thread in range(threads):
        share = strategy._replace(iterations=(total + thread) // threads)
        searcher = share.build(view.rules, stop, in_match=needs is not None, threads=threads)
        assert isinstance(searcher, Searcher)
        brief(searcher, worlds, learns=strategy.learns)
        if strategy.settles:  # the threads' errors shrink when they are pooled
            trifle, least_worlds = _BEST_CARD if played is None else _LOSS_OF_A_PLAY
            searcher.settle(trifle * sqrt(threads), least_worlds // threads, played)
        searchers.append(searcher)
    deadline = perf_counter() + (strategy.seconds or inf)

    def measure(at: int) -> None:
        left = deadline - perf_counter()
        if at and (left <= 0 or stop.is_set()):  # the first always runs, so there is an answer
            return
        if strategy.seconds:
            searchers[at].limit((total + at) // threads, max(left, 1e-9))
        searchers[at].measure(view._state, seed, at, needs)

    interrupted = False
    try:
        run_threads([partial(measure, at) for at in range(threads)], stop)
    except KeyboardInterrupt:
        if not searchers[0].findings()[0]:
            raise
        interrupted = True
    for other in searchers[1:]:
        searchers[0].absorb(other)
    return _Findings(*searchers[0].findings(), interrupted)


def _groups(view: View, findings: _Findings, strategy: Strategy) -> Groups:
    """For each card, those that nothing tells from it. People who go by ranks' order tell some."""
    groups = {card: cards_in(cards_like(view._state, card)) for card in view.hand}
    if strategy.learns and any(len(findings.choices.keys() & {*g}) > 1 for g in groups.values()):
        return {card: tuple(c for c in groups[card] if play_alike(c, card)) for card in groups}
    return groups


def _figures(card: Card, group: tuple[Card, ...], findings: _Findings) -> Figures:
    """A group has one card's figures. If it was searched as one, the visits are shared out."""
    searched = [other for other in group if other in findings.choices]
    if not searched:
        return {}
    speaker = max(
        searched, key=lambda c: (c == findings.best, findings.choices[c].get("visits", 0))
    )
    figures = findings.choices[speaker]
    if "visits" not in figures:
        return figures
    if len(searched) == len(group):
        return figures | {"visits": findings.choices[card]["visits"]}
    return figures | {"visits": (figures["visits"] + group[::-1].index(card)) // len(group)}


def _moves(view: View, findings: _Findings, groups: Groups) -> tuple[Move, ...]:
    moves = []
    for card in view.hand:
        figures = dict(_figures(card, groups[card], findings))
        to_come, value = figures.pop("to_come", None), figures.get("value")
        parts = None if value is None else parts_of(view, card, value, to_come)
        moves.append(Move(card=card, **figures, **facts(view, card), parts=parts))

    def order(move: Move) -> tuple[float, ...]:
        behind = float("inf") if move.behind is None else move.behind
        return move.card != findings.best, -(move.win or 0), behind, move.card

    return tuple(sorted(moves, key=order))


def _too_close(moves: tuple[Move, ...], as_good: tuple[Card, ...]) -> tuple[Card, ...]:
    best = moves[0]

    def is_close(move: Move) -> bool:
        if move.card in as_good:
            return move.behind_ci95 is not None
        if best.win is not None and move.win is not None and move.win_behind_ci95:
            return best.win - move.win <= move.win_behind_ci95
        return move.behind is not None and move.behind <= (move.behind_ci95 or -1)

    rivals = [m.card for m in moves if not play_alike(m.card, best.card) and is_close(m)]
    return (best.card, *rivals) if rivals else ()

"""Which facts are causes: those without which the lead shrinks, beyond the searches' doubt."""

import math
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple, TypeVar

from pisti_fast import Card, PositionError, View
from pisti_fast._base.language import N_
from pisti_fast._cards.card import bitboard
from pisti_fast._cards.numbers import JACK, RANK_LETTERS
from pisti_fast._game.sides import against
from solver._hints.advice import Cause, Hint, SearchInterrupted, move_of
from solver._hints.causes.counterfactuals import from_this_deal
from solver._hints.causes.facts import Choice, Fact
from solver._hints.causes.of_counts import count_facts
from solver._hints.causes.of_plays import habit_facts, supposed_facts, tell_facts
from solver._hints.causes.of_stakes import stake_facts
from solver._hints.reasons import CLEAR_GAP, has_lead, reason_for
from solver._hints.tells import shifts
from solver._ismcts.belief_state import BeliefState
from solver._ismcts.expert import Expert
from solver._ismcts.inputs import belief_state_of
from solver._ismcts.parallel import Effort, search
from solver._runtime.slices import Slices, as_part, side_by_side
from solver._runtime.stop import StopFlag
from solver._strategies.registry import Ingredients, Strategy
from solver._worlds.cases import Cases

_STEEPEST = 0.1  # a point is seldom worth more of the chance of the match
_LEAST_WORTH, _LEAST_SHARE = 0.1, 0.2  # of a cause: in points, and of the lead
_LEAST_SHIFT = 0.04  # in the chance that a seat holds a rank
_MOST_CAUSES = 3
_RANK_SWING, _JACK_SWING = 10, 3  # points: what one card in another's hand can do to a lead
# The tests' iterations: as a share of the hint's own, at most, and for one fact at first.
_SHARE, _MOST_ITERATIONS, _FIRST_ITERATIONS, _FEWEST_ITERATIONS = 0.6, 80_000, 384, 64
_BESIDE_EXACT = 16_000  # iterations, where the hint has none
# Neither the policy's opinion nor an early verdict may stand in for a test.
_TESTER = Strategy("expert", ingredients=Ingredients(prior_spread=1000, elimination=False))

H = TypeVar("H", bound=Hint)


class Lead(NamedTuple):
    points: float
    ci95: float

    def pooled(self, other: "Lead") -> "Lead":
        """With an independent measurement of the same."""
        ours, theirs = self.ci95**-2, other.ci95**-2
        mean = (ours * self.points + theirs * other.points) / (ours + theirs)
        return Lead(mean, (ours + theirs) ** -0.5)


class Test:
    """Of one fact. Each search makes it finer."""

    def __init__(self, fact: Fact, lead: Lead) -> None:
        """Raises PositionError if the position without the fact cannot be."""
        assert fact.without is not None
        self.fact, self._choice, self._cases = fact, fact.without, Cases(fact.without.view)
        self._lead, self._without = lead, Lead(lead.points, math.inf)

    def run(self, judged: BeliefState, iterations: int, seed: int, stop: StopFlag) -> Slices[None]:
        view, best, rival, judges_anew, drops_last_pile = self._choice
        expert = _TESTER.searcher(view, stop)
        assert isinstance(expert, Expert)
        expert.compare(bitboard((best, rival)), drops_last_pile)
        if not judges_anew:
            expert.borrow_tables(judged)
        found = yield from search([expert], self._cases, Effort(iterations), seed, stop)
        if found.interrupted:
            raise KeyboardInterrupt
        ours, theirs = found.choices[best], found.choices[rival]
        doubt = max(ours["behind_ci95"], theirs["behind_ci95"], 1e-3)
        self._without = self._without.pooled(Lead(theirs["behind"] - ours["behind"], doubt))

    @property
    def worth(self) -> Lead:
        """By how much the lead shrinks."""
        shrinks = self._lead.points - self._without.points
        doubt = math.hypot(self._lead.ci95, self._without.ci95)
        return Lead(self.fact.share * shrinks, self.fact.share * doubt)

    @property
    def weight(self) -> float:
        """What a fact is worth beyond the whole lead only breaks ties."""
        worth = self.worth.points
        return (min(worth, self._lead.points) + worth / 100) / (2 if self.fact.is_background else 1)

    @property
    def passes(self) -> bool:
        return self.worth.points >= max(_least_worth(self._lead), self.worth.ci95)

    @property
    def is_settled(self) -> bool:
        worth, doubt = self.worth
        return worth + doubt < _least_worth(self._lead) or doubt < max(
            worth / 3, _least_worth(self._lead) / 2
        )


def facts_for(view: View, hint: Hint, rival: Card) -> Iterator[Fact]:
    """All that may bear on the choice, whether or not they prove to."""
    real = Choice(view._with(score=None), hint.best, rival)
    choice = real._replace(view=from_this_deal(real.view))
    ranks = [*dict.fromkeys((hint.best.rank, rival.rank, JACK))]
    yield from stake_facts(real, choice)
    yield from tell_facts(real, shifts(Cases(real.view), hint.beliefs or {}, ranks, _LEAST_SHIFT))
    yield from count_facts(real, choice)
    yield from habit_facts(real)
    yield from supposed_facts(real)


def explained(
    view: View,
    hint: H,
    as_good: Collection[Card],
    threads: int,
    stop: StopFlag | None,
    judged: BeliefState | None = None,
) -> Slices[H]:
    """With the causes of its lead over the next card that is not `as_good`."""
    rival = next((move.card for move in hint.moves if move.card not in as_good), None)
    if rival is None or rival in hint.too_close or hint.player != "expert" or hint.interrupted:
        return hint
    try:
        causes = yield from causes_of(view, hint, rival, threads, stop, judged)
    except KeyboardInterrupt:
        raise SearchInterrupted(replace(hint, interrupted=True)) from None
    return replace(hint, causes=causes, reason=reason_for(view, hint.moves, as_good, (), causes))


def causes_of(
    view: View,
    hint: Hint,
    rival: Card,
    threads: int,
    stop: StopFlag | None = None,
    judged: BeliefState | None = None,
) -> Slices[tuple[Cause, ...]]:
    """Of the best card's lead over `rival`, the weightiest first. Only the expert's has any."""
    move = move_of(rival, hint)
    if hint.player != "expert" or not has_lead(hint.moves[0], move):
        return ()
    lead = Lead(move.behind or 0, move.behind_ci95 or 0)
    if lead.points < max(CLEAR_GAP, lead.ci95):
        by_win = (hint.moves[0].win or 0) - (move.win or 0)
        return (_match_score(view, hint, rival),) if by_win > _STEEPEST * lead.points else ()
    iterations = int(
        min(_SHARE * hint.iterations, _MOST_ITERATIONS) if hint.iterations else _BESIDE_EXACT
    )
    if iterations < _FEWEST_ITERATIONS:
        return ()
    tests = []
    for fact in facts_for(view, hint, rival):
        with suppress(PositionError):
            tests += [Test(fact, lead)] if fact.without and _may_matter(fact, lead) else []
    if tests:
        judged = judged or belief_state_of(Cases(view).likeliest, hint.seed)
        yield from _run(tests, judged, iterations, hint.seed, threads, stop or StopFlag())
    passed = sorted((test for test in tests if test.passes), key=lambda test: -test.weight)
    return tuple(_cause(test.fact) for test in passed[:_MOST_CAUSES])


def _least_worth(lead: Lead) -> float:
    return max(_LEAST_WORTH, _LEAST_SHARE * lead.points)


def _may_matter(fact: Fact, lead: Lead) -> bool:
    """A tell that moves few worlds cannot move the lead far."""
    swing = _JACK_SWING if fact.rank == JACK else _RANK_SWING
    return fact.share * (lead.points + swing) >= 2 * _least_worth(lead)


def _run(
    tests: Sequence[Test], judged: BeliefState, total: int, seed: int, threads: int, stop: StopFlag
) -> Slices[None]:
    """In passes, each four times as long as the last, over the tests that are still open."""

    def in_turn(some: Sequence[Test], size: int) -> Slices[None]:
        for at, test in enumerate(some):
            running = test.run(judged, size, (seed + left) % 2**64, stop)
            yield from as_part(running, at / len(some), (at + 1) / len(some))

    left, size = total, _FIRST_ITERATIONS
    while tests := [test for test in tests if not test.is_settled][: left // _FEWEST_ITERATIONS]:
        size = left // len(tests) if 3 * size * len(tests) > left else size
        works = [in_turn(tests[at::threads], size) for at in range(min(threads, len(tests)))]
        done = 1 - left / total, 1 - (left - size * len(tests)) / total
        yield from as_part(side_by_side(works, stop), *done)
        left, size = (0 if stop.is_set() else left - size * len(tests)), 4 * size


def _match_score(view: View, hint: Hint, rival: Card) -> Cause:
    """The hint itself is the test: in points, which is without the score, the lead is gone."""
    ours, *theirs = score = view.score or ()
    if ours < max(theirs):
        sentence = N_("You are behind at {score}, so the chance of the match counts, not points.")
    else:
        sentence = N_("The score is {score}, so the chance of the match counts, not points.")
    text = Choice(view, hint.best, rival).says(sentence, score=against(score))
    return _cause(Fact("match_score", text, None))


def _cause(fact: Fact) -> Cause:
    rank = None if fact.rank is None else RANK_LETTERS[fact.rank]
    return Cause(kind=fact.kind, seat=fact.seat, rank=rank, plays=fact.plays, text=fact.text)

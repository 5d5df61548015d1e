"""Each card's figures over the layouts that were solved."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache

from pisti_fast import Card, View
from pisti_fast._base.arguments import BySide
from pisti_fast._cards.card import play_alike
from solver._policy.equity import merit_of
from solver._policy.shipped import equity
from solver._runtime.figures import restore

Row = tuple[tuple[int, int], ...]  # a layout: each card's value, and the other team's final points
Figure = Callable[[Row, BySide | None], float]  # of a layout, and the match score

_Z95 = 1.96
_RARE_SWING = 20  # points: one pişti won in place of one lost


@dataclass(frozen=True, slots=True)
class CardSpread:
    """One card's exact values over the layouts. An interval is 0 when every layout was solved."""

    card: Card
    mean: float
    ci95: float  # of the mean
    worst: int  # of the layouts solved, so a sample's is no bound
    best: int
    share: float  # of the layouts in which no card is better
    behind_ci95: float | None = None  # of the first card's mean less this one's
    # With a match score:
    win: float | None = None  # the chance of winning the match
    win_ci95: float | None = None
    wins_now: float | None = None  # the share of layouts in which this round wins the match
    loses_now: float | None = None


CardSpread.__setstate__ = restore  # type: ignore[attr-defined]


@dataclass(frozen=True, eq=False)
class Solved:
    """The layouts of one case, or of several that differ only in the points won."""

    times: Counter[Row]  # how often each row came up
    is_sample: bool
    scores: list[BySide | None]  # one for each case: ours first, with those points


class _Spreads:
    def __init__(self, solved: Sequence[Solved]) -> None:
        self.solved = solved
        self._cases = sum(len(each.scores) for each in solved)

    def mean(self, figure: Figure, *, by_score: bool = False) -> float:
        return math.fsum(self._by_case(figure, by_score)) / self._cases

    def ci95(self, figure: Figure, swing: float = _RARE_SWING, *, by_score: bool = False) -> float:
        """A sample of n may well lack an outcome of 3 layouts in n, so allow for that `swing`."""
        means = self._by_case(figure, by_score)
        mean, cases = math.fsum(means) / len(means), len(means)
        squared = _Z95**2 * math.fsum((n - mean) ** 2 for n in means) / cases / max(1, cases - 1)
        if size := sum(each.times.total() for each in self.solved if each.is_sample):
            spread = self.mean(lambda *end: (figure(*end) - mean) ** 2, by_score=by_score)
            squared += _Z95**2 * spread / (size - 1) + (3 * swing / size) ** 2
        return math.sqrt(squared)

    def of_card(self, at: int) -> "_Spreads":
        """With rows of that card alone, which are far fewer."""
        narrowed = [replace(each, times=Counter()) for each in self.solved]
        for each, own in zip(self.solved, narrowed, strict=True):
            for row, times in each.times.items():
                own.times[row[at : at + 1]] += times
        return _Spreads(narrowed)

    def _by_case(self, figure: Figure, by_score: bool) -> list[float]:
        means = []
        for each in self.solved:
            scores = each.scores if by_score else [None] * len(each.scores)
            for score, cases in Counter(scores).items():
                total = math.fsum(figure(row, score) * n for row, n in each.times.items())
                means += [total / each.times.total()] * cases
        return means


def spreads(view: View, solved: Sequence[Solved]) -> tuple[CardSpread, ...]:
    """The figures of each card, the best first."""
    hand, rows = sorted(view.hand), _Spreads(solved)
    moves = [_spread(view, card, rows, at) for at, card in enumerate(hand)]
    moves.sort(key=lambda move: (-merit_of(move.win, move.mean), move.card))

    def behind_ci95(card: Card) -> float:
        first, at = hand.index(moves[0].card), hand.index(card)
        is_level = play_alike(card, hand[first])
        return 0.0 if is_level else rows.ci95(lambda row, _: row[first][0] - row[at][0])

    return tuple(replace(move, behind_ci95=behind_ci95(move.card)) for move in moves)


def _spread(view: View, card: Card, rows: _Spreads, at: int) -> CardSpread:
    own = rows.of_card(at)
    values = [row[0][0] for each in own.solved for row in each.times]
    spread = CardSpread(
        card=card,
        mean=own.mean(lambda row, _: row[0][0]),
        ci95=own.ci95(lambda row, _: row[0][0]),
        worst=min(values),
        best=max(values),
        share=rows.mean(lambda row, _: row[at][0] == max(row)[0]),
    )
    if view.score is None:
        return spread
    end = cache(lambda row, score: _match_after(view, score, *row[0]))
    return replace(
        spread,
        win=own.mean(lambda *at: end(*at)[0], by_score=True),
        win_ci95=min(1.0, own.ci95(lambda *at: end(*at)[0], swing=1, by_score=True)),
        wins_now=own.mean(lambda *at: end(*at) == (1, True), by_score=True),
        loses_now=own.mean(lambda *at: end(*at) == (0, True), by_score=True),
    )


def _match_after(view: View, score: tuple[int, ...], value: int, theirs: int) -> tuple[float, bool]:
    """Our chance in the match after a round that ends so, and whether the match is then over."""
    target = view.rules.target
    needs = target - score[0] - theirs - value, target - score[1] - theirs
    if min(needs) <= 0 and needs[0] != needs[1]:
        return float(needs[0] < needs[1]), True
    return equity(view.rules).chances(view._side.by_side(needs))[view._side], False

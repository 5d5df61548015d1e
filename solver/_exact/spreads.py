"""Each card's figures over the layouts that were solved."""

import math
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace

from pisti_fast import Card, View
from pisti_fast._cards.card import play_alike
from solver._policy.shipped import equity
from solver._runtime.figures import restore

Row = tuple[tuple[int, int], ...]  # a layout: each card's value, and the other team's final points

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


@dataclass(frozen=True)
class _Rows:
    times: Counter[Row]
    sampled: bool

    def mean(self, figure: Callable[[Row], float]) -> float:
        return math.fsum(figure(row) * n for row, n in self.times.items()) / self.times.total()

    def ci95(self, figure: Callable[[Row], float], swing: float = _RARE_SWING) -> float:
        """A sample of n may well lack an outcome of 3 layouts in n, so allow for that `swing`."""
        if not self.sampled:
            return 0.0
        size, mean = self.times.total(), self.mean(figure)
        variance = self.mean(lambda row: (figure(row) - mean) ** 2) / (size - 1)
        return math.sqrt(_Z95**2 * variance + (3 * swing / size) ** 2)


def spreads(view: View, times: Counter[Row], sampled: bool) -> tuple[CardSpread, ...]:
    """The figures of each card, the best first, from how often each row came up."""
    rows, hand = _Rows(times, sampled), sorted(view.hand)
    moves = [_spread(view, card, at, rows) for at, card in enumerate(hand)]
    moves.sort(key=lambda move: (-(move.win or 0), -move.mean, move.card))

    def behind_ci95(card: Card) -> float:
        first, at = hand.index(moves[0].card), hand.index(card)
        is_level = play_alike(card, hand[first])
        return 0.0 if is_level else rows.ci95(lambda row: row[first][0] - row[at][0])

    return tuple(replace(move, behind_ci95=behind_ci95(move.card)) for move in moves)


def _spread(view: View, card: Card, at: int, rows: _Rows) -> CardSpread:
    spread = CardSpread(
        card=card,
        mean=rows.mean(lambda row: row[at][0]),
        ci95=rows.ci95(lambda row: row[at][0]),
        worst=min(row[at][0] for row in rows.times),
        best=max(row[at][0] for row in rows.times),
        share=rows.mean(lambda row: row[at][0] == max(row)[0]),
    )
    if view.score is None:
        return spread
    ends = {pair: _match_after(view, view.score, *pair) for pair in {row[at] for row in rows.times}}
    return replace(
        spread,
        win=rows.mean(lambda row: ends[row[at]][0]),
        win_ci95=min(1.0, rows.ci95(lambda row: ends[row[at]][0], swing=1)),
        wins_now=rows.mean(lambda row: ends[row[at]] == (1, True)),
        loses_now=rows.mean(lambda row: ends[row[at]] == (0, True)),
    )


def _match_after(view: View, score: tuple[int, ...], value: int, theirs: int) -> tuple[float, bool]:
    """Our chance in the match after a round that ends so, and whether the match is then over."""
    target = view.rules.target
    needs = target - score[0] - theirs - value, target - score[1] - theirs
    if min(needs) <= 0 and needs[0] != needs[1]:
        return float(needs[0] < needs[1]), True
    return equity(view.rules).chances(view._side.by_side(needs))[view._side], False

"""From the sums over pairs to margins, win rates and a sequential test."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from solver._runtime.figures import json_fields
from solver._runtime.intervals import share_ci95, student_t95

Sums = Mapping[str, int]  # the struct Sums of contest.pyx

_USUAL_SPREAD = 7  # points: the standard deviation of a pair's margin, between different players
_LOG_ODDS_BOUND = math.log(19)  # Wald's, for a 5% chance of each kind of wrong verdict
_LEAST_PAIRS = 64  # before the spread is known well enough to test with


@dataclass(frozen=True, slots=True, kw_only=True)
class ArenaResult:
    """How A did against B. Each `ci95` is a half-width, and None when there is only one pair."""

    a: str
    b: str
    margin: float  # A's points less B's, a round; less the mean of B's, if B has several sides
    ci95: float | None
    pairs: int
    rounds: int
    pistis_per_round: tuple[float, float]  # A's, and those of one side of B's
    win_rate: float | None  # A's share of the matches, if matches were played
    win_ci95: float | None
    verdict: str | None  # of a sequential test: "high", "low" or "undecided"
    seed: int
    seconds: float

    def to_json(self) -> dict[str, Any]:
        answer = json_fields(self) | {"seconds": round(self.seconds, 3)}
        if self.win_rate is None:
            del answer["win_rate"], answer["win_ci95"]
        if self.verdict is None:
            del answer["verdict"]
        return answer


class ArenaInterrupted(KeyboardInterrupt):
    """Ctrl-C in the arena; `result` covers the pairs that were finished."""

    def __init__(self, result: ArenaResult) -> None:
        super().__init__()
        self.result = result

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.result,)


class Pairing(NamedTuple):
    rivals: int = 1  # the sides that A plays against
    shifts: int = 2  # the games in a pair


def _margin_error(sums: Sums, pairing: Pairing) -> float:
    """The standard error of lead / rounds, a ratio of two sums as matches differ in length."""
    pairs, rounds = sums["pairs"], sums["rounds"]
    margin = sums["lead"] / rounds
    squares = (
        sums["lead_squared"]
        - 2 * margin * sums["lead_by_rounds"]
        + margin**2 * sums["rounds_squared"]
    )
    variance = max(squares, 0) * pairs / (pairs - 1) / (rounds * pairing.rivals) ** 2
    # Less variance than usual means that many pairs tie, and the rare ones that decide the margin
    # may not have come yet. As in Wilson's interval, allow for such a pair, of two usual spreads.
    usual = _USUAL_SPREAD * math.sqrt(2 * pairs / rounds / pairing.rivals)
    tied = max(0, 1 - variance * pairs / usual**2)
    allowance = 2 * usual * tied / pairs
    return allowance + math.sqrt(allowance**2 + variance)


def verdict_of(sums: Sums, pairing: Pairing, low: float, high: float) -> str:
    """Wald's test of margin = `high` against margin = `low`, with the spread as measured."""
    if sums["pairs"] < _LEAST_PAIRS:
        return "undecided"
    signal = (high - low) * (sums["lead"] / sums["rounds"] / pairing.rivals - (low + high) / 2)
    if abs(signal) <= _LOG_ODDS_BOUND * _margin_error(sums, pairing) ** 2:
        return "undecided"
    return "high" if signal > 0 else "low"


def result_of(sums: Sums, pairing: Pairing, *, matches: bool, **details: Any) -> ArenaResult:
    pairs, rounds, (rivals, shifts) = sums["pairs"], sums["rounds"], pairing
    ci95 = win_ci95 = None
    if pairs > 1:
        ci95 = student_t95(pairs - 1) * _margin_error(sums, pairing)
        win_ci95 = share_ci95(sums["wins"] / shifts, sums["wins_squared"] / shifts**2, pairs)
    return ArenaResult(
        margin=sums["lead"] / rounds / rivals,
        ci95=ci95,
        pairs=pairs,
        rounds=rounds,
        pistis_per_round=(sums["pistis_a"] / rounds, sums["pistis_b"] / rounds / rivals),
        win_rate=sums["wins"] / (shifts * pairs) if matches else None,
        win_ci95=win_ci95 if matches else None,
        **details,
    )

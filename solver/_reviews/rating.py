"""A rating from what a player's choices lose, on a scale of `person:N` and the expert."""

import math
import statistics
from collections.abc import Container, Iterable, Sequence
from typing import Any, Literal, NamedTuple

from solver._reviews.report import ReviewedPlay
from solver._runtime.figures import as_json
from solver._runtime.intervals import mean_ci95

# benchmarks/rating.py measures these: a choice's mean cost at each step from 1 on, and what brings
# the losses of each game to those of four in teams.
STEPS = (0.168, 0.131, 0.109, 0.080, 0.051, 0.014)
GAME_SCALES = {"4": 1.0, "2": 1.05, "3": 1.2, "4-alone": 1.8}
LEAST_CHOICES = 100  # under which a rating is only a guess
WINDOW = 40  # rounds: the latest make the rating, and are set against as many before them
_MOST_COST = 0.6  # points, so that one rare blunder does not outweigh many habits
# A change is looked for after every round, so with fewer rounds it must be plainer (O'Brien and
# Fleming, 1979). With a whole window on each side, it takes so many standard errors.
_LEAST_ROUNDS, _CLEAR_Z = 10, 2.15

Change = Literal["better", "worse", "unclear"]


class RatedRound(NamedTuple):
    choices: int
    cost: float


class Rating(NamedTuple):
    value: float
    ci95: float | None  # None for one round
    choices: int

    @property
    def is_too_few(self) -> bool:
        return self.choices < LEAST_CHOICES

    @property
    def opponents(self) -> str:
        """The player who suits it."""
        step = round(self.value)
        return "level:5" if step >= len(STEPS) else f"person:{max(1, step)}"


def rated(plays: Iterable[ReviewedPlay], game: str, aided: Container[int] = ()) -> RatedRound:
    """From one seat's plays in a round."""
    losses = [play.loss for play in plays if not play.forced and play.number not in aided]
    return RatedRound(
        len(losses), sum(min(GAME_SCALES[game] * each, _MOST_COST) for each in losses)
    )


def rating_of(rounds: Iterable[RatedRound]) -> Rating | None:
    """None without a choice."""
    if not (rounds := [each for each in rounds if each.choices]):
        return None
    costs, weights = [each.cost / each.choices for each in rounds], [e.choices for e in rounds]
    mean, ci95 = statistics.fmean(costs, weights), None
    if rounds[1:]:
        doubt = mean_ci95(costs, weights)
        ci95 = (_on_scale(mean - doubt) - _on_scale(mean + doubt)) / 2
    return Rating(max(0.0, _on_scale(mean)), ci95, sum(weights))


def rating_json(rating: Rating | None) -> dict[str, Any]:
    value, ci95, choices = rating or (None, None, 0)
    figures = as_json({"value": value, "ci95": ci95, "choices": choices}, 2)
    return {**figures, "too_few": choices < LEAST_CHOICES}


def _on_scale(cost: float) -> float:
    """Along straight lines between the steps, which go on beyond both ends."""
    step = min(max(sum(cost < each for each in STEPS), 1), len(STEPS) - 1)
    return step + (STEPS[step - 1] - cost) / (STEPS[step - 1] - STEPS[step])


def change_in(rounds: Sequence[RatedRound]) -> Change:
    return change_of([each.cost / each.choices for each in rounds if each.choices])


def change_of(costs: Sequence[float]) -> Change:
    """Of some cost, by round: whether the latest rounds clearly differ from those before."""
    count = min(WINDOW, len(costs) // 2)
    if count < _LEAST_ROUNDS:
        return "unclear"
    before, latest = costs[-2 * count : -count], costs[-count:]
    error = math.sqrt((statistics.variance(before) + statistics.variance(latest)) / count)
    fall = statistics.fmean(before) - statistics.fmean(latest)
    if abs(fall) <= _CLEAR_Z * WINDOW / count * error:
        return "unclear"
    return "better" if fall > 0 else "worse"

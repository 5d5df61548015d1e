"""What many rounds show of one player: the loss a round, its trend, luck, and costly habits."""

import math
import statistics
from collections import Counter
from typing import Any, NamedTuple

from pisti_fast._base.language import Message
from pisti_fast._game.sides import side_of
from solver._reviews.judge import Judged, Verdict
from solver._runtime.figures import as_json
from solver._runtime.intervals import mean_ci95, student_t95

LEAST_CHOICES = 30  # before anything is said of habits
LEAST_ROUNDS = 6  # before anything is said of a trend
_LEAST_TIMES, _LEAST_COST = 3, 0.2  # for a habit; the cost is in points a round


class Example(NamedTuple):
    place: Message  # the round
    verdict: Verdict


class Habit(NamedTuple):
    kind: str
    times: int
    cost: float  # points a round
    worst: Example


class Figure(NamedTuple):
    mean: float
    ci95: float | None

    @staticmethod
    def of(samples: list[float]) -> "Figure":
        return Figure(statistics.fmean(samples), mean_ci95(samples) if samples[1:] else None)


class Summary:
    """Add the rounds in the order in which they were played. It keeps a few numbers of each."""

    def __init__(self) -> None:
        self.losses: list[float] = []
        self.choices = 0
        self._times: Counter[str] = Counter()
        self._costs: dict[str, float] = {}
        self._worst: dict[str, Example] = {}
        self._results: list[tuple[float, float, float | None]] = []  # margin, own, others

    def add(self, judged: Judged, seat: int, place: Message) -> None:
        own = [verdict for verdict in judged.verdicts if verdict.play.seat == seat]
        if not own:
            return
        self.losses.append(loss := sum(verdict.play.loss for verdict in own))
        self.choices += sum(not verdict.play.forced for verdict in own)
        for verdict in own:
            if kind := verdict.play.kind:
                self._times[kind] += 1
                self._costs[kind] = self._costs.get(kind, 0) + verdict.play.loss
                example = Example(place, verdict)
                self._worst[kind] = max(
                    self._worst.get(kind, example), example, key=lambda each: each.verdict.play.loss
                )
        if points := judged.transcript.points:
            side, review = side_of(judged.transcript.rules, seat), judged.review
            skill = review._outcome_for(side).skill if review else None
            self._results.append(
                (side.margin(points), -loss, None if skill is None else skill + loss)
            )

    @property
    def is_too_few(self) -> bool:
        return self.choices < LEAST_CHOICES

    @property
    def loss(self) -> Figure:
        return Figure.of(self.losses)

    @property
    def trend(self) -> Figure | None:
        """How the loss changes from the first round to the last, along a fitted line."""
        count = len(self.losses)
        if count < LEAST_ROUNDS:
            return None
        times = [at / (count - 1) for at in range(count)]
        slope, first = statistics.linear_regression(times, self.losses)
        squares = sum((y - first - slope * x) ** 2 for x, y in zip(times, self.losses, strict=True))
        error = math.sqrt(squares / (count - 2) / (count * statistics.pvariance(times)))
        return Figure(slope, student_t95(count - 2) * error)

    @property
    def result(self) -> dict[str, Any] | None:
        """The margin a round, split. `others` needs every seat's plays, or it is part of `luck`."""
        rounds = [each for each in self._results if each[2] is not None] or self._results
        if not rounds:
            return None
        return {
            "rounds": len(rounds),
            "margin": Figure.of([margin for margin, _, _ in rounds]),
            "own": Figure.of([own for _, own, _ in rounds]),
            "others": None if rounds[0][2] is None else Figure.of([r[2] or 0 for r in rounds]),
            "luck": Figure.of([margin - own - (others or 0) for margin, own, others in rounds]),
        }

    @property
    def habits(self) -> list[Habit]:
        """The costliest first."""
        found = [
            Habit(kind, times, self._costs[kind] / len(self.losses), self._worst[kind])
            for kind, times in self._times.items()
            if kind != "other" and times >= _LEAST_TIMES and not self.is_too_few
        ]
        return sorted((h for h in found if h.cost >= _LEAST_COST), key=lambda habit: -habit.cost)

    def to_json(self) -> dict[str, Any]:
        def written(value: object) -> object:
            return as_json(value._asdict()) if isinstance(value, Figure) else value

        habits = [
            {"kind": kind, "times": times, "cost": as_json(cost)}
            | {"worst": {"place": worst.place} | worst.verdict.play.to_json()}
            for kind, times, cost, worst in self.habits
        ]
        return {
            "rounds": len(self.losses),
            "choices": self.choices,
            "too_few": self.is_too_few,
            "loss": written(self.loss),
            "losses": as_json(tuple(self.losses)),
            "trend": written(self.trend),
            "result": self.result and {key: written(each) for key, each in self.result.items()},
            "habits": habits,
        }

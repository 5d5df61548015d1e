"""What many rounds show of one player: the loss a round, its trend, luck, and costly habits."""

import math
import statistics
from collections.abc import Hashable, Sequence
from functools import partial
from typing import Any, NamedTuple

from pisti_fast._base.language import Message
from pisti_fast._game.rules import HAND_SIZE, PLAYS
from pisti_fast._game.sides import side_of
from pisti_fast._reading.history import identity
from solver._reviews.judge import Judged, Verdict
from solver._reviews.rating import RatedRound, Rating, rated, rating_json, rating_of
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
    def of(samples: list[float], weights: list[float] | None = None) -> "Figure":
        ci95 = mean_ci95(samples, weights) if samples[1:] else None
        return Figure(statistics.fmean(samples, weights), ci95)


class Summary:
    """Add the rounds in the order in which they were played. It keeps a few numbers of each.

    A round counts once, and only for the share of its choices that could be judged.
    """

    def __init__(self, unreviewed: Sequence[Message] = ()) -> None:
        """`unreviewed` says why other rounds are never added. It may grow meanwhile."""
        self.losses: list[float] = []  # each at the rate of a whole round
        self.shares: list[float] = []
        self.choices = 0
        self._rated: list[RatedRound] = []
        self._unreviewed = unreviewed
        self._notes: dict[Message, None] = {}
        self._added: set[Hashable] = set()
        self._repeats = 0
        self._kinds: dict[str, Habit] = {}  # each with the cost of all rounds together
        self._missed: dict[str, Habit] = {}  # the same, by the kind of the first cause
        self._results: list[tuple[float, float, float | None]] = []  # margin, own, others

    def add(self, judged: Judged, seat: int, place: Message) -> None:
        own = [verdict for verdict in judged.verdicts if verdict.play.seat == seat]
        numbers, past = [verdict.play.number for verdict in own], judged.transcript.as_past(seat)
        score = judged.verdicts[0].view._setting.score  # at another, the choices are others
        if (key := (identity(past) if past else place, score, *numbers)) in self._added:
            self._repeats += 1
            return
        self._added.add(key)
        self.note(*judged.transcript.assumed)
        turns = _turns_with_a_choice(seat, judged.transcript.rules.players)
        if missing := [number for number in turns if number not in numbers]:
            gap = Message(
                "{round}: your plays {plays} were not judged.", round=place, plays=missing
            )
            self.note(gap)
        if missing == turns:
            return
        loss, share = sum(verdict.play.loss for verdict in own), 1 - len(missing) / len(turns)
        self.losses.append(loss / share)
        self.shares.append(share)
        game, aided = judged.transcript.rules._game, judged.transcript.aided
        self._rated.append(rated((verdict.play for verdict in own), game, aided))
        self.choices += sum(not verdict.play.forced for verdict in own)
        for verdict in own:
            _count(self._kinds, verdict.play.kind, Example(place, verdict))
            _count(self._missed, verdict.play._missed, Example(place, verdict))
        if (points := judged.transcript.points) and (judged.transcript.whole or not missing):
            side, review = side_of(judged.transcript.rules, seat), judged.review
            skill = review._outcome_for(side).skill if review else None
            self._results.append(
                (side.margin(points), -loss, None if skill is None else skill + loss)
            )

    def note(self, *reasons: Message) -> None:
        """Each is said once, under `left_out`."""
        self._notes |= dict.fromkeys(reasons)

    @property
    def left_out(self) -> list[Message]:
        """What the rounds that were added do not count for."""
        repeats = Message("Each round counts once. Repeats left out: {count}.", count=self._repeats)
        return [*self._notes, *([repeats] if self._repeats else [])]

    @property
    def is_too_few(self) -> bool:
        return self.choices < LEAST_CHOICES

    @property
    def loss(self) -> Figure:
        return Figure.of(self.losses, self.shares)

    @property
    def rating(self) -> Rating | None:
        return rating_of(self._rated)

    @property
    def trend(self) -> Figure | None:
        """How the loss changes from the first round to the last, along a fitted line."""
        count = len(self.losses)
        if count < LEAST_ROUNDS:
            return None
        mean = partial(statistics.fmean, weights=self.shares)
        middle, level = mean(range(count)), mean(self.losses)
        points = [((at - middle) / (count - 1), y - level) for at, y in enumerate(self.losses)]
        spread = mean([x * x for x, _ in points])
        slope = mean([x * y for x, y in points]) / spread
        error = math.sqrt(mean([(y - slope * x) ** 2 for x, y in points]) / (count - 2) / spread)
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
        return [
            habit
            for habit in self._a_round(self._kinds)
            if habit.kind != "other" and not self.is_too_few
            if habit.times >= _LEAST_TIMES and habit.cost >= _LEAST_COST
        ]

    @property
    def missed(self) -> list[Habit]:
        """The mistakes by the fact that was missed, the costliest first."""
        return self._a_round(self._missed)

    def _a_round(self, totals: dict[str, Habit]) -> list[Habit]:
        found = [each._replace(cost=each.cost / sum(self.shares)) for each in totals.values()]
        return sorted(found, key=lambda habit: -habit.cost)

    def to_json(self) -> dict[str, Any]:
        def written(value: object) -> object:
            return as_json(value._asdict()) if isinstance(value, Figure) else value

        def listed(habits: list[Habit]) -> list[dict[str, Any]]:
            return [
                {"kind": kind, "times": times, "cost": as_json(cost)}
                | {"worst": {"place": worst.place} | worst.verdict.play.to_json()}
                for kind, times, cost, worst in habits
            ]

        return {
            "rounds": len(self.losses),
            "choices": self.choices,
            "too_few": self.is_too_few,
            "loss": written(self.loss),
            "rating": rating_json(self.rating),
            "losses": as_json(tuple(self.losses)),
            "shares": as_json(tuple(self.shares)),
            "trend": written(self.trend),
            "result": self.result and {key: written(each) for key, each in self.result.items()},
            "habits": listed(self.habits),
            "missed": listed(self.missed),
            "left_out": [*self._unreviewed, *self.left_out],
        }


def _count(totals: dict[str, Habit], kind: str | None, example: Example) -> None:
    if kind:
        _kind, times, cost, worst = totals.get(kind, Habit(kind, 0, 0, example))
        worst = max(worst, example, key=lambda each: each.verdict.play.loss)
        totals[kind] = Habit(kind, times + 1, cost + example.verdict.play.loss, worst)


def _turns_with_a_choice(seat: int, players: int) -> list[int]:
    """The numbers of a seat's plays, but for the last of each hand."""
    plays = range(seat, PLAYS + 1, players)
    return [number for count, number in enumerate(plays, 1) if count % HAND_SIZE]

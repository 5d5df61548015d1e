"""From kept reviews and the drills to a player's progress, and the one thing to work on next."""

import datetime
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from pisti_fast._base.language import Message
from solver._drills.positions import CAUSES_IN_DRILLS, THEMES
from solver._drills.progress import Progress
from solver._hints.causes.kinds import CAUSES
from solver._progress.kept import KeptRound, Mistake
from solver._reviews.kinds import KINDS
from solver._reviews.rating import (
    WINDOW,
    Change,
    Rating,
    change_in,
    change_of,
    rating_json,
    rating_of,
)
from solver._runtime.figures import as_json

_LEAST_A_PERIOD, _MOST_PERIODS = 10, 12  # rounds; periods
_LEAST_TIMES, _LEAST_COST = 3, 0.2  # of a costly habit; points a round
_MOST_HABITS = 5
_LEAST_QUESTIONS, _GOOD_COUNT = 8, 0.75  # the share of right answers under which counting is next


class Period(NamedTuple):
    until: datetime.date | None
    rounds: int  # so far
    rating: Rating


class CostlyHabit(NamedTuple):
    """Over the latest rounds."""

    kind: str
    times: int
    cost: float  # points a round
    change: Change


class Step(NamedTuple):
    """`command` and its `options` begin it."""

    text: Message
    command: str
    options: dict[str, str]

    @property
    def line(self) -> str:
        flags = (f"--{key} {value}" for key, value in self.options.items())
        return " ".join(("pisti", self.command, *flags))


class Report:
    def __init__(
        self,
        kept: Sequence[KeptRound],
        drills: Progress,
        today: datetime.date,
        left_out: Sequence[Message] = (),
    ) -> None:
        self.rounds = [round for round in kept if round.rated.choices]
        self.unrated, self.left_out = len(kept) - len(self.rounds), left_out
        self.due, self.counting = len(drills.due(today)), drills.counting
        latest = self.rounds[-WINDOW:]
        self.rating = rating_of(round.rated for round in latest)
        self.change = change_in([round.rated for round in self.rounds])
        self.habits = self._costly(KINDS.keys() - {"other"}, lambda mistake: mistake.kind)
        self.missed = self._costly(CAUSES, lambda mistake: mistake.cause)
        right, asked = (sum(round.counts[at] for round in kept[-WINDOW:]) for at in (0, 1))
        self.questions = right, asked
        self.miscounted = sum(each.is_miscounted for round in latest for each in round.mistakes)

    @property
    def periods(self) -> list[Period]:
        """Of equal length, counted back from the latest round."""
        size = max(_LEAST_A_PERIOD, -(-len(self.rounds) // _MOST_PERIODS))
        ends = range(len(self.rounds), size - 1, -size)[::-1]
        return [
            Period(self.rounds[end - 1].date, end, rating)
            for end in ends
            if (rating := rating_of(round.rated for round in self.rounds[end - size : end]))
        ]

    @property
    def next_step(self) -> Step:
        right, asked = self.questions
        if self.due:
            return Step(Message("Go over the drills that are due."), "drill", {})
        if asked >= _LEAST_QUESTIONS and right < _GOOD_COUNT * asked:
            return Step(Message("Practise counting: you often lose track."), "count", {})
        themes = {kind: theme for theme, kinds in THEMES.items() for kind in kinds}
        drills = [(h, KINDS[h.kind][0], {"theme": themes[h.kind]}) for h in self.habits]
        drills += [
            (each, CAUSES[each.kind], {"cause": each.kind})
            for each in self.missed
            if each.kind in CAUSES_IN_DRILLS
        ]
        if drills:
            _habit, name, options = max(drills, key=lambda each: each[0].cost)
            return Step(
                Message("Drill what costs you most: {name}.", name=Message(name)), "drill", options
            )
        if self.rating is None or self.rating.is_too_few:
            return Step(Message("Play a match without hints, to get a rating."), "play", {})
        options = {"opponents": self.rating.opponents, "remember": "questions"}
        return Step(Message("Play your equals, and count the cards yourself."), "play", options)

    def _costly(self, kinds: Iterable[str], kind_of: Callable[[Mistake], str]) -> list[CostlyHabit]:
        found = []
        for kind in sorted(kinds):
            losses = [
                [each.loss for each in round.mistakes if kind_of(each) == kind]
                for round in self.rounds[-2 * WINDOW :]
            ]
            latest = losses[-WINDOW:]
            times, cost = sum(map(len, latest)), sum(map(sum, latest)) / max(1, len(latest))
            change = change_of([len(each) for each in losses])
            if (times >= _LEAST_TIMES and cost >= _LEAST_COST) or change == "better":
                found.append(CostlyHabit(kind, times, cost, change))
        return sorted(found, key=lambda habit: -habit.cost)[:_MOST_HABITS]

    def to_json(self) -> dict[str, Any]:
        step, (right, asked) = self.next_step, self.questions
        counting = self.counting
        return {
            "rounds": len(self.rounds),
            "unrated": self.unrated,
            "rating": rating_json(self.rating),
            "change": self.change,
            "periods": [
                {"until": until and until.isoformat(), "rounds": rounds} | rating_json(rating)
                for until, rounds, rating in self.periods
            ],
            "habits": [as_json(each._asdict()) for each in self.habits],
            "missed": [as_json(each._asdict()) for each in self.missed],
            "counting": {
                "drill": {
                    "level": counting.level,
                    "right": counting.right,
                    "asked": counting.asked,
                },
                "play": {"right": right, "asked": asked, "miscounted": self.miscounted},
            },
            "due": self.due,
            "next": {"text": step.text, "command": step.line},
            "left_out": list(self.left_out),
        }

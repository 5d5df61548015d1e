"""From the answers of a study's batch to its figures, in the same memory however many there are."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable
from time import perf_counter
from typing import Any

from pisti_fast import InputError
from pisti_fast._cards.numbers import RANK_LETTERS
from solver._runtime.intervals import ClusteredMean
from solver._studies.positions import STANDINGS
from solver._studies.question import Question
from solver._studies.report import StudiedCard, Study, StudyGroup
from solver._studies.slots import ANY

_PLAIN_LEAD = 0.7  # points: the first example to have it is kept

_Group = tuple[int | str | None, ...]


class _CardTotals:
    def __init__(self) -> None:
        self.behind, self.win_behind = ClusteredMean(), ClusteredMean()
        self.times_best = 0
        self.example: tuple[float, str | None] = -1, None  # with its lead

    def studied(self, label: str) -> StudiedCard:
        in_match = self.win_behind.count > 0
        return StudiedCard(
            card=label,
            behind=self.behind.mean,
            ci95=self.behind.ci95,
            best_share=self.times_best / self.behind.count,
            win_behind=self.win_behind.mean if in_match else None,
            win_ci95=self.win_behind.ci95 if in_match else None,
            example=self.example[1],
        )


class Totals:
    def __init__(self, question: Question) -> None:
        self._question, self._started, self._rounds = question, perf_counter(), 0
        self._positions: Counter[_Group] = Counter()
        self._cards: dict[tuple[_Group, str], _CardTotals] = defaultdict(_CardTotals)

    @property
    def positions(self) -> int:
        return self._positions.total()

    def add(self, answers: Iterable[bytes]) -> None:
        """In the order of their lines."""
        for answer in map(json.loads, answers):
            if "error" in answer:
                raise InputError(answer["error"], answer["code"], answer["field"])
            self._add(answer["id"], answer["moves"])

    def _add(self, name: dict[str, Any], moves: list[dict[str, Any]]) -> None:
        group, self._rounds = tuple(name["group"].values()), name["round"] + 1
        self._positions[group] += 1
        by_label: dict[str, dict[str, Any]] = {}
        for move in moves:  # the best first
            by_label.setdefault(name["cards"][move["card"]], move)
        for label, move in by_label.items():
            totals = self._cards[group, label]
            totals.behind.add(name["round"], move["behind"])
            if "win" in move:
                totals.win_behind.add(name["round"], moves[0]["win"] - move["win"])
        best, *others = by_label
        totals = self._cards[group, best]
        totals.times_best += 1
        lead = min([_PLAIN_LEAD, *(by_label[label]["behind"] for label in others)])
        totals.example = max(totals.example, (lead, name["line"]), key=lambda pair: pair[0])

    def study(self) -> Study:
        question = self._question
        labels = dict.fromkeys([*(slot.label for slot in question.hand.each), ANY])
        groups = tuple(
            StudyGroup(
                keys=dict(zip(question.by, group, strict=True)),
                positions=self._positions[group],
                cards=tuple(
                    self._cards[group, label].studied(label)
                    for label in labels
                    if (group, label) in self._cards
                ),
            )
            for group in sorted(self._positions, key=lambda group: [*map(_order, group)])
        )
        return Study(
            positions=self.positions,
            rounds=self._rounds,
            groups=groups,
            iterations=question.search["iterations"],
            seed=question.seed,
            seconds=perf_counter() - self._started,
        )


def _order(value: int | str | None) -> int:
    return value if isinstance(value, int) else (None, *STANDINGS, *RANK_LETTERS).index(value)

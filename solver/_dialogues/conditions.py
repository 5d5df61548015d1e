"""Noting each round's date and the help that was given, which no undo takes back."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime
from typing import Any, TypeVar

from pisti_fast._records.conditions import Conditions
from pisti_fast._records.saved import DealtRound, RealRound, SavedMatch
from solver._drills.progress import day_of

M = TypeVar("M", bound=SavedMatch)


class ConditionsLog:
    """Rounds go by their numbers. One that was opened is left as it was, until it changes."""

    def __init__(self, match: SavedMatch, is_saved: bool, screen_counts: bool = True) -> None:
        self._screen_counts = screen_counts
        self._opened = dict(match.numbered()) if is_saved else {}
        self._noted = {n: round.conditions for n, round in match.numbered() if round.conditions}

    def of(self, number: int) -> Conditions:
        if number not in self._noted:
            before = self._opened.get(number)
            aided = [n for n in range(1, _ply(before) + 1) if n in before.aided] if before else []
            counts = self._screen_counts or bool(before and _ply(before))
            self._noted[number] = Conditions(day_of(datetime.now()), frozenset(aided), counts)
        return self._noted[number]

    def change(self, number: int, **fields: Any) -> None:
        self._noted[number] = self.of(number)._replace(**fields)

    def note_aid(self, number: int, plays: Iterable[int]) -> None:
        self.change(number, aided=self.of(number).aided.union(plays))

    def applied(self, match: M) -> M:
        rounds: list[Any] = []
        for number, round in match.numbered():
            before = self._opened.get(number)
            is_begun = isinstance(round, DealtRound) or round.entries
            if is_begun and (before is None or (before.points is None and round != before)):
                self.of(number)
                if self._screen_counts and round.points is None:
                    self.change(number, screen_counts=True)
            noted = self._noted.get(number)
            rounds.append(round if round.conditions == noted else replace(round, conditions=noted))
        is_same = all(new is old for new, old in zip(rounds, match.rounds, strict=True))
        return match if is_same else replace(match, rounds=tuple(rounds))  # type: ignore[arg-type]


def _ply(round: DealtRound | RealRound) -> int:
    return round.round.ply if isinstance(round, DealtRound) else round.table.ply

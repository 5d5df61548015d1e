"""What an analysis says."""

from dataclasses import dataclass, field, fields
from typing import Any

from pisti_fast import Card
from solver._hints.advice import Hint, Move
from solver._runtime.figures import as_json, restore

_PLACES = 6


@dataclass(frozen=True, slots=True)
class Margin:
    """One way in which the round may end."""

    value: float  # a whole number, between two sides
    chance: float


@dataclass(frozen=True, slots=True, kw_only=True)
class Failure:
    """A case in which another card does far better. `holds` and `lacks` are as a position's keys.

    `behind` is the gap in points in that case, and `win_behind` that in the chance of the match.
    `example` is a position with every hand, such as `solve` takes.
    """

    text: str
    holds: dict[str, str] = field(hash=False)
    lacks: dict[str, str] = field(hash=False)
    chance: float
    behind: float
    win_behind: float | None
    better: Card
    example: dict[str, Any] = field(hash=False)


@dataclass(frozen=True, slots=True, kw_only=True)
class AnalysedMove(Move):
    outcomes: tuple[Margin, ...]  # from the worst to the best
    fails_when: tuple[Failure, ...]

    def to_json(self) -> dict[str, Any]:
        return self._json(_PLACES)


@dataclass(frozen=True, slots=True, kw_only=True)
class Analysis(Hint):
    """A hint with more to say. If `exact`, nothing was sampled, and so every interval is 0.

    That is exact for the other players as they are taken to be, and for the weight that their plays
    give each of the `layouts`.
    """

    moves: tuple[AnalysedMove, ...]
    exact: bool
    layouts: int
    layouts_is_estimate: bool
    others: str | None  # None is as the engine has judged them

    def to_json(self) -> dict[str, Any]:
        keys = ("exact", "layouts", "layouts_is_estimate", "others")
        answer = {"seat": self.seat, "best": None} | {key: getattr(self, key) for key in keys}
        return answer | Hint.to_json(self) | {"beliefs": as_json(self.beliefs, _PLACES)}


def _restore(analysis: Analysis, state: list[object]) -> None:
    """An earlier release lacked a hint's last fields, which lie before an analysis's own."""
    own = len(fields(Analysis)) - len(fields(Hint))
    state[-own:-own] = [each.default for each in fields(Hint)[len(state) - own :]]
    restore(analysis, state)


Analysis.__setstate__ = _restore  # type: ignore[attr-defined]

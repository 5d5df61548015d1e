"""What a study says."""

from dataclasses import dataclass, field
from typing import Any

from solver._runtime.figures import json_fields


@dataclass(frozen=True, slots=True, kw_only=True)
class StudiedCard:
    """One card of the pattern. Where several in a hand have its name, the best of them counts.

    `behind` is its mean loss in points against each position's best card, and `win_behind` that in
    the chance of the match. Each `ci95` covers the draw of positions and the searches' noise; it is
    None for a single round. `example` is the line of a position in which this card is best.
    """

    card: str
    behind: float
    ci95: float | None
    best_share: float
    win_behind: float | None
    win_ci95: float | None
    example: str | None

    def to_json(self) -> dict[str, Any]:
        answer = json_fields(self)
        if self.win_behind is None:
            del answer["win_behind"], answer["win_ci95"]
        return answer


@dataclass(frozen=True, slots=True, kw_only=True)
class StudyGroup:
    keys: dict[str, int | str | None] = field(hash=False)  # those of `by`, with their values
    positions: int
    cards: tuple[StudiedCard, ...]  # in the pattern's order

    def to_json(self) -> dict[str, Any]:
        cards = [card.to_json() for card in self.cards]
        return {**self.keys, "positions": self.positions, "cards": cards}


@dataclass(frozen=True, slots=True, kw_only=True)
class Study:
    positions: int
    rounds: int  # that were played to find them
    groups: tuple[StudyGroup, ...]
    iterations: int  # for each position
    seed: int
    seconds: float

    def to_json(self) -> dict[str, Any]:
        groups = [group.to_json() for group in self.groups]
        rest = {"rounds": self.rounds, "iterations": self.iterations, "seed": self.seed}
        return {
            "positions": self.positions,
            "groups": groups,
            **rest,
            "seconds": round(self.seconds, 6),
        }

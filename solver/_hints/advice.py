"""What a hint says."""

from dataclasses import dataclass
from typing import Any

from pisti_fast import Card
from solver._runtime.figures import json_fields


@dataclass(frozen=True, slots=True, kw_only=True)
class Move:
    """One card of a hint. Figures that the player cannot give are None.

    `value` is the expected margin at the end of the round for the team to move, and `win` its
    chance of winning the match. `behind` is the gap in points to the best card, measured in the
    same worlds where possible. Each `ci95` is the half-width of a 95% interval for the search's
    sampling error; it does not cover how well the other players are modelled.
    """

    card: Card
    value: float | None = None
    ci95: float | None = None
    visits: int | None = None
    win: float | None = None
    behind: float | None = None
    behind_ci95: float | None = None
    win_behind_ci95: float | None = None
    captures: int  # cards taken at once, this one included
    gain: int  # points won at once, as far as this seat can see them
    pisti: bool
    next_takes: float | None = None  # the chance that the next player takes the pile
    next_pisti: float | None = None  # the chance that the next player scores a pişti
    rank_out: int  # cards of this rank that others hold or may hold

    def to_json(self) -> dict[str, Any]:
        answer = json_fields(self)
        match_keys = {key: answer.pop(key) for key in ("win", "win_behind_ci95")}
        return answer if self.win is None else answer | match_keys


@dataclass(frozen=True, slots=True, kw_only=True)
class Hint:
    """A recommendation. `moves` has every card in hand, best first."""

    seat: int
    best: Card
    moves: tuple[Move, ...]
    too_close: tuple[Card, ...]  # the best and the cards it cannot be told from; or none
    player: str
    iterations: int
    seconds: float
    seed: int
    assumed: tuple[str, ...]
    for_match: bool = False  # the position had a match score
    interrupted: bool = False

    def to_json(self) -> dict[str, Any]:
        lacking = {"win": None, "win_behind_ci95": None} if self.for_match else {}
        moves = [move.to_json() for move in self.moves]
        answer = {
            "seat": self.seat,
            "best": str(self.best),
            "moves": [move if "win" in move else move | lacking for move in moves],
            "too_close": [str(card) for card in self.too_close],
            "player": self.player,
            "iterations": self.iterations,
            "seconds": round(self.seconds, 6),
            "seed": self.seed,
            "assumed": list(self.assumed),
        }
        return answer | ({"interrupted": True} if self.interrupted else {})


class SearchInterrupted(KeyboardInterrupt):
    """Ctrl-C during a search; `hint` is the best so far."""

    def __init__(self, hint: Hint) -> None:
        super().__init__()
        self.hint = hint

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.hint,)

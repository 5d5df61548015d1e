"""What a hint says."""

from dataclasses import dataclass, field
from typing import Any

from pisti_fast import Card
from solver._runtime.figures import as_json, json_fields, restore

Beliefs = dict[int, dict[str, float]]  # by seat, then by rank: A23456789TJQK


@dataclass(frozen=True, slots=True, kw_only=True)
class Parts:
    """Where a value comes from. Each is a margin, and they add up to it."""

    card_points: float
    pistis: float
    most_cards: float
    earlier: float  # a snapshot's `points`
    later: float  # what was estimated as a whole, such as the deals to come


@dataclass(frozen=True, slots=True, kw_only=True)
class Move:
    """One card of a hint. Figures that the player cannot give are None.

    `value` is the expected margin at the end of the round for the side to move, and `win` its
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
    parts: Parts | None = None

    def to_json(self) -> dict[str, Any]:
        return self._json(places=4)

    def _json(self, places: int) -> dict[str, Any]:
        answer = json_fields(self, places)
        if parts := answer["parts"]:  # so that they add up as written
            rest = answer["value"] - sum(parts.values()) + parts["card_points"]
            parts["card_points"] = as_json(rest, places)
        match_keys = {key: answer.pop(key) for key in ("win", "win_behind_ci95")}
        return answer if self.win is None else answer | match_keys


@dataclass(frozen=True, slots=True, kw_only=True)
class Unless:
    """Another card is better in some cases of a key that was left out, such as `seat`."""

    key: str
    better: Card
    chance: float  # of those cases
    text: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Cause:
    """A fact on which one card's lead over another rests: without it, a search finds less."""

    kind: str
    seat: int | None
    rank: str | None  # one of A23456789TJQK
    plays: tuple[int, ...]  # the numbers of those that show it
    text: str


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
    # For each other seat and rank, the chance that it now holds at least one.
    beliefs: Beliefs | None = field(default=None, hash=False)
    reason: str = ""  # why the best card beats the next
    unless: tuple[Unless, ...] = ()
    causes: tuple[Cause, ...] = ()  # of that lead, the weightiest first

    def to_json(self) -> dict[str, Any]:
        lacking = {"win": None, "win_behind_ci95": None} if self.for_match else {}
        moves = [move.to_json() for move in self.moves]
        answer = {
            "seat": self.seat,
            "best": str(self.best),
            "moves": [move if "win" in move else move | lacking for move in moves],
            "too_close": [str(card) for card in self.too_close],
            "reason": self.reason,
            "causes": [json_fields(cause) for cause in self.causes],
            "unless": [json_fields(unless) for unless in self.unless],
            "beliefs": as_json(self.beliefs),
            "player": self.player,
            "iterations": self.iterations,
            "seconds": round(self.seconds, 6),
            "seed": self.seed,
            "assumed": list(self.assumed),
        }
        return answer | ({"interrupted": True} if self.interrupted else {})


Move.__setstate__ = Hint.__setstate__ = restore  # type: ignore[attr-defined]


def move_of(card: Card, advice: Hint) -> Move:
    return next(move for move in advice.moves if move.card == card)


class SearchInterrupted(KeyboardInterrupt):
    """Ctrl-C during a search; `hint` is the best so far."""

    def __init__(self, hint: Hint) -> None:
        super().__init__()
        self.hint = hint

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.hint,)

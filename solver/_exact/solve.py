"""Exact answers for a round whose cards are all open."""

import time
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from typing import Any

from pisti_fast import Card, Play, Round
from pisti_fast._base.arguments import BySide, read_bool
from pisti_fast._base.errors import check_type
from pisti_fast._base.language import Message
from pisti_fast._cards.card import CARDS, as_cards, names
from pisti_fast._core.handles import RoundState
from pisti_fast._game.checks import round_is_over
from pisti_fast._game.sides import side_of
from solver._exact.values import values, values_and_line
from solver._exact.workspace import DEFAULT_MEMORY, check_not_stopped, check_solvable, thread_search
from solver._runtime.stop import StopFlag

_STRETCH = 256  # positions solved between chances for Python to hear Ctrl-C


@dataclass(frozen=True, slots=True)
class CardValue:
    """The final margin if this card is played, and all play their best after it."""

    card: Card
    value: int


@dataclass(frozen=True, slots=True)
class Step:
    """A play of the best line, and the points won so far by us and by them."""

    play: Play
    points: BySide


@dataclass(frozen=True, slots=True)
class Solution:
    """What perfect play makes of a position, for the team to move.

    `moves` has the best card first, and among equals the lowest. When only the value was asked
    for, `moves` and `line` are empty and `best` is None.
    """

    position: Round
    value: int
    moves: tuple[CardValue, ...]
    line: tuple[Card, ...]
    nodes: int
    seconds: float

    @property
    def seat(self) -> int:
        return self.position.seat

    @property
    def best(self) -> Card | None:
        return self.moves[0].card if self.moves else None

    @property
    def assumed(self) -> tuple[Message, ...]:
        if self.position.score is None:
            return self.position.assumed
        unused = Message("The match score is not used: the values are this round's margins.")
        return (*self.position.assumed, unused)

    def steps(self) -> tuple[Step, ...]:
        """The line play by play, before the last sweep and the points for most cards."""
        plays = self.position.play(*self.line).plays()[len(self.position.played) :]
        points = list(self.position.points)
        steps = []
        for play in plays:
            points[side_of(self.position.rules, play.seat) != self.position._side] += play.points
            steps.append(Step(play, (points[0], points[1])))
        return tuple(steps)

    def final_points(self) -> BySide:
        """Our points and theirs at the end of the line; they differ by `value`."""
        return self.position._side.ours_first(self.position.play(*self.line).points)

    def to_json(self) -> dict[str, Any]:
        answer: dict[str, Any] = {"seat": self.seat, "value": self.value}
        if self.moves:
            answer["best"] = str(self.best)
            answer["moves"] = [{"card": str(move.card), "value": move.value} for move in self.moves]
            answer["line"] = names(self.line)
        answer["nodes"] = self.nodes
        answer["seconds"] = round(self.seconds, 6)
        answer["assumed"] = list(self.assumed)
        return answer


def solve(
    position: Round,
    *,
    value_only: bool = False,
    memory: int = DEFAULT_MEMORY,
    stop: StopFlag | None = None,
) -> Solution:
    """Solve a round with all cards open."""
    state = _unfinished(position)
    search = thread_search(stop, memory)
    nodes_before, started = search.nodes, time.perf_counter()
    moves: list[CardValue] = []
    line = b""
    if read_bool("value_only", value_only):
        [value] = values(search, (state,))
    else:
        by_card, line = values_and_line(search, state)
        moves = [CardValue(CARDS[card], value) for card, value in by_card.items()]
        moves.sort(key=lambda move: (-move.value, move.card))
        value = moves[0].value
    check_not_stopped(stop)
    nodes, seconds = search.nodes - nodes_before, time.perf_counter() - started
    return Solution(position, value, tuple(moves), as_cards(line), nodes, seconds)


def solve_values(
    positions: Iterable[Round], *, memory: int = DEFAULT_MEMORY, stop: StopFlag | None = None
) -> list[int]:
    """The value of each position. Other threads run meanwhile, as the GIL is seldom taken."""
    check_type("positions", positions, Iterable)
    search = thread_search(stop, memory)
    found: list[int] = []
    states = map(_unfinished, positions)
    while stretch := list(islice(states, _STRETCH)):
        found += values(search, stretch)
        check_not_stopped(stop)
    return found


def _unfinished(position: Round) -> RoundState:
    check_type("position", position, Round)
    check_solvable(position.rules)
    if position.is_over:
        raise round_is_over()
    return position._state

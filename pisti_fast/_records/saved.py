"""A match as it is saved: immutable, and seen from the user's chair."""

from collections.abc import Container
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import ClassVar, Generic, Self, TypeVar

from pisti_fast._base.arguments import BySide
from pisti_fast._base.errors import InputError
from pisti_fast._base.language import Message
from pisti_fast._game.checks import read_score
from pisti_fast._game.history import MOST_HISTORY, History, PastRound
from pisti_fast._game.match import Match
from pisti_fast._game.round import Round
from pisti_fast._game.rules import PLAYS, Rules
from pisti_fast._game.sides import Side, nothing_each, side_of
from pisti_fast._game.view import View
from pisti_fast._reading.past_round import past_round
from pisti_fast._records.completion import Completion, complete
from pisti_fast._records.conditions import Conditions
from pisti_fast._records.entries import Entry, Points, Snapshot
from pisti_fast._records.table_state import Need, TableState

MOST_ENTRIES = 200  # in one round, which needs about 57


@dataclass(frozen=True)
class _AnyRound:
    rules: Rules
    seat: int  # the user's
    score: BySide  # the match score before this round, the user's side first
    conditions: Conditions | None = field(default=None, kw_only=True, compare=False)

    def __post_init__(self) -> None:
        read_score(self.score, self.rules, 0)

    @property
    def side(self) -> Side:
        """The user's."""
        return side_of(self.rules, self.seat)


@dataclass(frozen=True)
class DealtRound(_AnyRound):
    """A round against the engine."""

    round: Round
    taken_over: int = 0  # the ply at which the user sat down, if they began from a position
    newcomers: ClassVar[tuple[int, ...]] = ()

    @property
    def aided(self) -> Container[int]:
        return self.conditions.aided if self.conditions else ()

    @cached_property
    def as_past(self) -> PastRound | None:
        return past_round(self.round, self.seat)

    @property
    def points(self) -> BySide | None:
        """The result, the user's side first; None until the round is over."""
        return self.side.ours_first(self.round.points) if self.round.is_over else None

    @property
    def open_round(self) -> Round:
        """The round with every card's place and the match score."""
        return self.round.with_score(self.round._side.ours_first(self.side.by_side(self.score)))


@dataclass(frozen=True)
class RealRound(_AnyRound):
    """A round at a real table. Entries that contradict each other are refused."""

    entries: tuple[Entry, ...] = ()
    newcomers: tuple[int, ...] = ()  # chairs of whom nothing earlier counts: 1 is the next seat
    table: TableState = field(init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        super().__post_init__()
        if len(self.entries) > MOST_ENTRIES:
            raise InputError(Message("A round can hold {limit} entries.", limit=MOST_ENTRIES))
        object.__setattr__(self, "table", TableState(self.rules, self.seat, self.entries))

    @property
    def aided(self) -> Container[int]:
        """Before rounds had conditions, the table advised at every turn."""
        return self.conditions.aided if self.conditions else range(1, PLAYS + 1)

    def plus(self, *entries: Entry) -> "RealRound":
        return replace(self, entries=self.entries + entries)

    @cached_property
    def as_past(self) -> PastRound | None:
        """What the user has seen of it, or worked out; None if no card was entered."""
        if self.completion and self.completion.is_only:
            return past_round(self.completion.round, self.seat)
        return self.table.as_past() if self.table.plays else None

    @cached_property
    def completion(self) -> Completion | None:
        return complete(self.table) if self.table.ply == PLAYS else None

    @property
    def points(self) -> BySide | None:
        """The result, the user's side first; None until the record or the user has given it."""
        placement = self.table.placement
        if placement.points:
            return placement.points.points
        # What a snapshot says of earlier points is from memory, so the table's own count is asked.
        if self.table.need is not Need.POINTS or isinstance(placement.origin, Snapshot):
            return None
        return self.likely_points

    @property
    def likely_points(self) -> BySide | None:
        """The result, if the points and counts that a snapshot gave were right."""
        if self.completion and self.table.knows_points and self.table.knows_counts:
            return self.side.ours_first(self.completion.round.points)
        return None

    @property
    def is_our_turn(self) -> bool:
        is_due = self.points is None and self.table.need is Need.PLAY
        return is_due and self.table.turn == self.seat

    def rescored(self, points: Points) -> "RealRound":
        kept = [entry for entry in self.entries if not isinstance(entry, Points)]
        return replace(self, entries=(*kept, points))

    @property
    def open_round(self) -> Round | None:
        """The round with every card's place and the match score, if the record gives them."""
        if self.completion and self.completion.is_only:
            return self.completion.round.with_score(self.side.by_side(self.score))
        return None


P = TypeVar("P", Round, View)
R = TypeVar("R", bound=DealtRound | RealRound)


@dataclass(frozen=True)
class _AnyMatch(Generic[R]):
    rounds: tuple[R, ...]  # at least one; all but the last are finished

    @property
    def rules(self) -> Rules:
        return self.current.rules

    @property
    def current(self) -> R:
        return self.rounds[-1]

    def numbered(self) -> list[tuple[int, DealtRound | RealRound]]:
        return list(enumerate(self.rounds, 1))

    def past(self, count: int, earlier: tuple[PastRound, ...] = ()) -> tuple[PastRound, ...]:
        """What the first `count` rounds, after those `earlier`, teach of the people next seated."""
        rounds = list(earlier)
        for at, round in enumerate(self.rounds[: count + 1]):
            if rounds and round.newcomers:
                rounds[-1] = rounds[-1]._replace(leavers=rounds[-1].leavers + round.newcomers)
            if at < count and round.as_past:
                rounds.append(round.as_past)
        return tuple(rounds[-MOST_HISTORY:])

    def with_history(self, position: P, number: int = 0, earlier: tuple[PastRound, ...] = ()) -> P:
        """A position of round `number`, or of the current one, with the rounds before it."""
        at = (number or len(self.rounds)) - 1
        return position._with(history=History(self.past(at, earlier), self.rounds[at].seat))

    def with_current(self, round: R) -> Self:
        return replace(self, rounds=(*self.rounds[:-1], round))

    @property
    def standing(self) -> Match:
        """The match after its finished rounds. The user is player 1, and so side 1."""
        last = self.current
        match = Match(self.rules, self.rules.players - last.seat + 1, last.score)
        return match if last.points is None else match.after(last.side.by_side(last.points))

    def advanced(self) -> Self:
        """With the next round begun, if one is due."""
        standing = self.standing
        if self.current.points is None or standing.is_over:
            return self
        return replace(
            self, rounds=(*self.rounds, self._next_round(standing.seat_of(1), standing.scores))
        )

    def _next_round(self, seat: int, score: BySide) -> R:
        raise NotImplementedError


@dataclass(frozen=True)
class TableMatch(_AnyMatch[RealRound]):
    """A real match that `pisti table` follows."""

    def _next_round(self, seat: int, score: BySide) -> RealRound:
        return RealRound(self.rules, seat, score)


@dataclass(frozen=True)
class PlayMatch(_AnyMatch[DealtRound]):
    """A match against the engine."""

    seed: int  # of the deals and of the engine's choices
    level: int
    chairs: tuple[str, ...] = ()  # the player in each, from the next on; if none, all have `level`

    @staticmethod
    def start(
        rules: Rules, seed: int, level: int, seat: int | None = None, score: BySide = ()
    ) -> "PlayMatch":
        seat = seat or Match.start(rules, seed).seat_of(1)
        first = DealtRound(
            rules, seat, score or nothing_each(rules), Round.deal(seed, 0, rules=rules)
        )
        return PlayMatch((first,), seed, level)

    def _next_round(self, seat: int, score: BySide) -> DealtRound:
        dealt = Round.deal(self.seed, len(self.rounds), rules=self.rules)
        return DealtRound(self.rules, seat, score, dealt)


SavedMatch = TableMatch | PlayMatch

"""What a review says."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pisti_fast import Card, Round
from pisti_fast._base.errors import check_type
from pisti_fast._base.language import Message
from pisti_fast._game.rules import PLAYS
from pisti_fast._game.sides import Side, side_of
from solver._exact.workspace import check_solvable
from solver._hints.advice import Cause
from solver._reviews.grades import Grade, Loss
from solver._runtime.figures import json_fields, restore

_TURNING_POINTS = 3


def _without_open(answer: dict[str, Any]) -> dict[str, Any]:
    """Exact figures that there are none of are left out."""
    return {k: v for k, v in answer.items() if v is not None or not k.startswith("open_")}


@dataclass(frozen=True, slots=True, kw_only=True)
class ReviewedPlay:
    """One play. No loss is negative.

    `best`, `loss` and `grade` go by what the seat knew, and `open_best` and `open_loss` by exact
    values, where there are any. With a match score, `win_loss` is the chance of winning given up,
    and the worse loss sets the grade. A `ci95` is None when the search was too short to measure it.
    A fine play has no `kind`, `reason`, `position` or `causes`.
    """

    number: int  # from 1 to 48
    deal: int
    seat: int
    card: Card
    forced: bool  # the hand held nothing that plays differently
    best: Card
    loss: float
    ci95: float | None
    win_loss: float | None
    win_ci95: float | None
    grade: Grade
    open_best: Card | None
    open_loss: int | None
    kind: str | None = None  # of mistake
    reason: str | None = None  # why `best` is better
    position: str | None = None  # what the seat knew, as one line
    causes: tuple[Cause, ...] = ()  # of the lead of `best`, the weightiest first
    lapse: str | None = None  # "miscounted" or "misjudged", where a saved match can tell

    @property
    def _loss(self) -> Loss:
        return Loss(self.best, self.loss, self.ci95, self.win_loss, self.win_ci95)

    @property
    def _missed(self) -> str:
        """The kind of its first cause, if it has one."""
        return self.causes[0].kind if self.causes else ""

    def to_json(self) -> dict[str, Any]:
        answer = json_fields(self)
        if self.win_loss is None:
            del answer["win_loss"], answer["win_ci95"]
        return _without_open(answer)


ReviewedPlay.__setstate__ = restore  # type: ignore[attr-defined]


@dataclass(frozen=True, slots=True, kw_only=True)
class SeatSummary:
    """The totals of one seat's reviewed plays."""

    seat: int
    choices: int  # plays that were not forced
    loss: float
    win_loss: float | None
    open_loss: int | None
    doubtful: int
    mistakes: int
    blunders: int


@dataclass(frozen=True, slots=True, kw_only=True)
class MissedFact:
    """The mistakes whose first cause is of one kind."""

    kind: str
    plays: tuple[int, ...]  # their numbers
    loss: float


@dataclass(frozen=True, slots=True, kw_only=True)
class Outcome:
    """Where the final margin of seat 1's side came from: `margin` is `deal` plus `play`.

    `deal` is the exact value before the first play, and `play` the other team's open losses less
    ours. Of `play`, `skill` is the same difference in the losses by what the seats knew, and `luck`
    is the rest, which lay in cards that they could not see. Both are None in a narrowed review.
    Without exact values, `deal` and `play` are None, and `luck` is all but `skill`.
    """

    margin: float
    deal: int | None
    play: int | None
    skill: float | None
    luck: float | None


def seat_summaries(plays: Sequence[ReviewedPlay]) -> tuple[SeatSummary, ...]:
    def summary(seat: int) -> SeatSummary:
        own = [play for play in plays if play.seat == seat]
        grades = [play.grade for play in own]
        exact = [play.open_loss for play in own if play.open_loss is not None]
        return SeatSummary(
            seat=seat,
            choices=sum(not play.forced for play in own),
            loss=sum(play.loss for play in own),
            win_loss=None if own[0].win_loss is None else sum(play.win_loss or 0 for play in own),
            open_loss=sum(exact) if exact else None,
            doubtful=grades.count("doubtful"),
            mistakes=grades.count("mistake"),
            blunders=grades.count("blunder"),
        )

    return tuple(map(summary, sorted({play.seat for play in plays})))


def missed_facts(plays: Sequence[ReviewedPlay]) -> tuple[MissedFact, ...]:
    """The costliest first."""

    def missed(kind: str) -> MissedFact:
        own = [play for play in plays if play._missed == kind]
        numbers, loss = tuple(play.number for play in own), sum(play.loss for play in own)
        return MissedFact(kind=kind, plays=numbers, loss=loss)

    kinds = dict.fromkeys(play._missed for play in plays if play._missed)
    return tuple(sorted(map(missed, kinds), key=lambda fact: -fact.loss))


def plays_json(plays: Sequence[ReviewedPlay]) -> dict[str, Any]:
    return {
        "plays": [play.to_json() for play in plays],
        "seats": [_without_open(json_fields(seat)) for seat in seat_summaries(plays)],
        "missed": [json_fields(fact) for fact in missed_facts(plays)],
    }


@dataclass(frozen=True, slots=True, kw_only=True)
class Review:
    """The plays of a round, judged.

    `values` is the exact value for seat 1's team before each card of `position.played` and after
    the last, even if `plays` was narrowed to a seat or a deal. More than two sides have none.
    """

    position: Round
    plays: tuple[ReviewedPlay, ...]
    values: tuple[int, ...]
    player: str
    seed: int
    seconds: float

    @property
    def assumed(self) -> tuple[Message, ...]:
        return self.position.assumed

    @property
    def seats(self) -> tuple[SeatSummary, ...]:
        return seat_summaries(self.plays)

    @property
    def missed(self) -> tuple[MissedFact, ...]:
        return missed_facts(self.plays)

    @property
    def turning_points(self) -> tuple[ReviewedPlay, ...]:
        """The few plays that moved the exact value most, in the order they were made."""
        swings = [play for play in self.plays if play.open_loss]
        largest = sorted(swings, key=lambda play: -(play.open_loss or 0))[:_TURNING_POINTS]
        return tuple(play for play in swings if play in largest)

    @property
    def outcome(self) -> Outcome:
        return self._outcome_for(Side(0))

    def value_before(self, play: ReviewedPlay) -> int:
        """The exact value for seat 1's team just before a play."""
        check_type("play", play, ReviewedPlay)
        check_solvable(self.position.rules)
        return self.values[self.position.played.index(play.card)]

    def to_json(self) -> dict[str, Any]:
        exact = {
            "turning_points": [play.number for play in self.turning_points],
            "values": list(self.values),
        }
        return {
            **plays_json(self.plays),
            **(exact if self.values else {}),
            "outcome": json_fields(self.outcome),
            "points": list(self.position.points),
            "player": self.player,
            "seed": self.seed,
            "seconds": round(self.seconds, 6),
            "assumed": list(self.assumed),
        }

    def _outcome_for(self, side: Side) -> Outcome:
        rules, margin = self.position.rules, side.margin(self.position.points)
        deal = play = skill = luck = None
        if self.values:
            deal, play = side.sign * self.values[0], side.sign * (self.values[-1] - self.values[0])
        since = [each for each in self.plays if each.number > PLAYS - len(self.position.played)]
        if len(since) == len(self.position.played):
            gains = [0.0] * rules.sides
            for each in since:
                gains[side_of(rules, each.seat)] -= each.loss
            skill = side.margin(gains)
            luck = margin - (deal or 0) - skill
        return Outcome(margin=margin, deal=deal, play=play, skill=skill, luck=luck)

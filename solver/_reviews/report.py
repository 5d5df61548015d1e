"""What a review says."""

from dataclasses import dataclass
from typing import Any

from pisti_fast import Card, Round
from pisti_fast._base.errors import check_type
from pisti_fast._base.language import Message
from pisti_fast._game.sides import Side, side_of
from solver._reviews.grades import Grade
from solver._runtime.figures import json_fields

_TURNING_POINTS = 3


def _without_open(answer: dict[str, Any]) -> dict[str, Any]:
    """Exact figures that there are none of are left out."""
    return {k: v for k, v in answer.items() if v is not None or not k.startswith("open_")}


@dataclass(frozen=True, slots=True, kw_only=True)
class ReviewedPlay:
    """One play. No loss is negative.

    `best`, `loss` and `grade` go by what the seat knew, and `open_best` and `open_loss` by exact
    values, where there are any. With a match score, `win_loss` is the chance of winning given up,
    and sets the grade. A `ci95` is None when the search was too short to measure it.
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

    def to_json(self) -> dict[str, Any]:
        answer = json_fields(self)
        if self.win_loss is None:
            del answer["win_loss"], answer["win_ci95"]
        return _without_open(answer)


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
        return tuple(map(self._summary, sorted({play.seat for play in self.plays})))

    @property
    def turning_points(self) -> tuple[ReviewedPlay, ...]:
        """The few plays that moved the exact value most, in the order they were made."""
        swings = [play for play in self.plays if play.open_loss]
        largest = sorted(swings, key=lambda play: -(play.open_loss or 0))[:_TURNING_POINTS]
        return tuple(play for play in swings if play in largest)

    @property
    def outcome(self) -> Outcome:
        return self._outcome_for(Side(0))

    def _outcome_for(self, side: Side) -> Outcome:
        margin = side.margin(self.position.points)
        deal = play = skill = luck = None
        if self.values:
            deal, play = side.sign * self.values[0], side.sign * (self.values[-1] - self.values[0])
        if len(self.plays) == len(self.position.played):
            skill = -side.margin([self._loss_of(each) for each in range(self.position.rules.sides)])
            luck = margin - (deal or 0) - skill
        return Outcome(margin=margin, deal=deal, play=play, skill=skill, luck=luck)

    def value_before(self, play: ReviewedPlay) -> int:
        """The exact value for seat 1's team just before a play."""
        check_type("play", play, ReviewedPlay)
        return self.values[self.position.played.index(play.card)]

    def to_json(self) -> dict[str, Any]:
        exact = {
            "turning_points": [play.number for play in self.turning_points],
            "values": list(self.values),
        }
        return {
            "plays": [play.to_json() for play in self.plays],
            "seats": [_without_open(json_fields(seat)) for seat in self.seats],
            **(exact if self.values else {}),
            "outcome": json_fields(self.outcome),
            "points": list(self.position.points),
            "player": self.player,
            "seed": self.seed,
            "seconds": round(self.seconds, 6),
            "assumed": list(self.assumed),
        }

    def _loss_of(self, side: int) -> float:
        rules = self.position.rules
        return sum(play.loss for play in self.plays if side_of(rules, play.seat) == side)

    def _summary(self, seat: int) -> SeatSummary:
        plays = [play for play in self.plays if play.seat == seat]
        grades = [play.grade for play in plays]
        in_match = self.position.score is not None
        return SeatSummary(
            seat=seat,
            choices=sum(not play.forced for play in plays),
            loss=sum(play.loss for play in plays),
            win_loss=sum(play.win_loss or 0.0 for play in plays) if in_match else None,
            open_loss=sum(play.open_loss or 0 for play in plays) if self.values else None,
            doubtful=grades.count("doubtful"),
            mistakes=grades.count("mistake"),
            blunders=grades.count("blunder"),
        )

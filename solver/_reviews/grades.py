"""From a search's figures to the loss and the grade of one play."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from pisti_fast import Card, View
from pisti_fast._base.language import N_, Message
from pisti_fast._cards.card import play_alike
from solver._hints.advice import Cause, Hint, move_of
from solver._hints.reasons import reason_for
from solver._policy.equity import merit_of

Grade = Literal["fine", "doubtful", "mistake", "blunder"]

GRADES: dict[Grade, str] = {
    "fine": N_("fine"),
    "doubtful": N_("doubtful"),
    "mistake": N_("mistake"),
    "blunder": N_("blunder"),
}
# The least loss for each grade, in points. In a match, 1% of the chance to win counts as a point.
_LEAST_LOSS: dict[Grade, float] = {"blunder": 4.0, "mistake": 1.5, "doubtful": 0.5}
_POINTS_FOR_A_MATCH = 100


class Loss(NamedTuple):
    """What a card gave up to a better one, as far as its seat could know."""

    best: Card
    points: float = 0.0
    ci95: float | None = 0.0  # None when the search was too short to tell
    win: float | None = None  # of the chance to win the match; None without a match score
    win_ci95: float | None = None
    excused: float = 0.0  # points: what a better chance in the match may make up for

    @property
    def weight(self) -> float:
        """The worse of the two losses, in points. One that is within its doubt counts as none."""
        in_match = _POINTS_FOR_A_MATCH * _beyond_doubt(self.win or 0, self.win_ci95)
        in_points = _beyond_doubt(self.points - max(0.0, self.excused), self.ci95)
        return max(in_match, in_points)

    @property
    def grade(self) -> Grade:
        return next((name for name, least in _LEAST_LOSS.items() if self.weight >= least), "fine")

    @property
    def is_of_the_match(self) -> bool:
        return _POINTS_FOR_A_MATCH * (self.win or 0) > self.points

    def in_words(self) -> Message:
        if self.is_of_the_match:
            return Message("{loss:.1f}% of the chance of the match", loss=100 * (self.win or 0))
        return Message("{loss:.1f} points", loss=self.points)


def _beyond_doubt(loss: float, doubt: float | None) -> float:
    return 0 if doubt is None or loss <= doubt else loss


def no_loss(card: Card, *, in_match: bool) -> Loss:
    return Loss(card, win=0.0, win_ci95=0.0) if in_match else Loss(card)


def loss_of(card: Card, advice: Hint) -> Loss:
    """Against the hint's own card, which is therefore never at fault."""
    move, best = move_of(card, advice), advice.moves[0]
    if play_alike(card, best.card):
        return no_loss(card, in_match=advice.for_match)
    loss = Loss(best.card, max(0.0, move.behind or 0.0), move.behind_ci95)
    if not advice.for_match:
        return loss
    if best.win is None or move.win is None:
        return loss._replace(win=0.0)
    win_gap = best.win - move.win
    # Points that may have bought a better chance in the match are no sure loss.
    bought = merit_of((move.win_behind_ci95 or 0) - win_gap, 0)
    return loss._replace(win=max(0.0, win_gap), win_ci95=move.win_behind_ci95, excused=bought)


def reason_against(
    card: Card, loss: Loss, view: View, advice: Hint, causes: Sequence[Cause] | None
) -> Message:
    """Why `loss.best` is better, in the terms by which the play was graded."""
    move = replace(move_of(card, advice), behind=loss.points)
    if not loss.is_of_the_match:
        move = replace(move, win=None)
    return reason_for(view, (move_of(loss.best, advice), move), (loss.best,), (), causes)

"""From a search's figures to the loss and the grade of one play."""

from typing import Literal, NamedTuple

from pisti_fast import Card
from pisti_fast._cards.card import play_alike
from solver._hints.advice import Hint

Grade = Literal["fine", "doubtful", "mistake", "blunder"]

# The least loss for each grade, in points. In a match, 1% of the chance to win counts as a point.
_LEAST_LOSS: dict[Grade, float] = {"blunder": 4.0, "mistake": 1.5, "doubtful": 0.5}
_POINTS_FOR_A_MATCH = 100


class Loss(NamedTuple):
    """What a card gave up to the best one, as far as its seat could know."""

    best: Card
    points: float = 0.0
    ci95: float | None = 0.0  # None when the search was too short to tell
    win: float | None = None  # of the chance to win the match; None without a match score
    win_ci95: float | None = None

    @property
    def grade(self) -> Grade:
        loss, doubt, scale = self.points, self.ci95, 1
        if self.win is not None:
            loss, doubt, scale = self.win, self.win_ci95, _POINTS_FOR_A_MATCH
        if doubt is None or loss <= doubt:
            return "fine"
        return next((name for name, least in _LEAST_LOSS.items() if loss * scale >= least), "fine")


def no_loss(card: Card, *, in_match: bool) -> Loss:
    return Loss(card, win=0.0, win_ci95=0.0) if in_match else Loss(card)


def loss_of(card: Card, advice: Hint) -> Loss:
    if play_alike(card, advice.best):
        return no_loss(card, in_match=advice.for_match)
    best, move = advice.moves[0], next(move for move in advice.moves if move.card == card)
    loss = Loss(best.card, max(0.0, move.behind or 0.0), move.behind_ci95)
    if not advice.for_match:
        return loss
    if best.win is None or move.win is None:
        return loss._replace(win=0.0)
    return loss._replace(win=max(0.0, best.win - move.win), win_ci95=move.win_behind_ci95)

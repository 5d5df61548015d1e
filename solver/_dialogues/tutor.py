"""A word of warning before a mistake. It names the kind, and leaves the card to be found."""

from pisti_fast import Card, View
from pisti_fast._base.language import Message
from pisti_fast._cards.card import play_alike
from solver._hints.advice import Hint
from solver._hints.wording import named
from solver._reviews.grades import GRADES, loss_of
from solver._reviews.judge import Judge
from solver._reviews.kinds import KINDS, kind_of_mistake
from solver._runtime.slices import Slices


class Tutor:
    def __init__(self, judge: Judge) -> None:
        self._judge = judge
        self._latest: tuple[View, Hint] | None = None  # so a second thought meets the same figures

    def warning(self, view: View, card: Card) -> Slices[Message | None]:
        if all(play_alike(card, held) for held in view.hand):
            return None
        if self._latest is None or self._latest[0] != view:
            self._latest = view, (yield from self._judge.advice_slices(view))
        advice = self._latest[1]
        loss = loss_of(card, advice)
        if loss.grade not in ("mistake", "blunder"):
            return None
        kind = kind_of_mistake(view, card, loss.best, advice)
        return Message(
            "Careful: {card} looks like a {grade}, and costs about {cost}. {kind}Play it anyway?",
            card=named(view, card),
            grade=Message(GRADES[loss.grade]),
            cost=loss.in_words(),
            kind="" if kind == "other" else Message("{name}. ", name=Message(KINDS[kind][0])),
        )

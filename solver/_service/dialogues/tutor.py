"""A word of warning before a mistake. It names the kind, and leaves the card to be found."""

from functools import lru_cache

from pisti_fast import Card, View
from pisti_fast._base.language import Message
from pisti_fast._cards.card import play_alike
from solver._hints.wording import named
from solver._reviews.grades import GRADES, loss_of
from solver._reviews.judge import Judge
from solver._reviews.kinds import KINDS, kind_of_mistake


class Tutor:
    def __init__(self, judge: Judge) -> None:
        self._advice = lru_cache(1)(judge.advice)  # so that a second thought meets the same figures

    def warning(self, view: View, card: Card) -> Message | None:
        if all(play_alike(card, held) for held in view.hand):
            return None
        advice = self._advice(view)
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

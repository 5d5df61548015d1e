"""Whether a mistake came from a wrong count or from judgement, where the record can tell."""

from pisti_fast import Card, View
from pisti_fast._base.language import Message
from pisti_fast._records.conditions import Conditions
from solver._hints.parts import facts
from solver._hints.wording import cards_of


def lapse_in(
    view: View, played: Card, best: Card, conditions: Conditions | None
) -> tuple[str | None, Message | None]:
    """`miscounted` or `misjudged`, with a sentence if a question has shown it."""
    if conditions is None:
        return None, None
    for play, rank, said in conditions.answers:
        if play == view.ply + 1 and rank in (played.rank, best.rank):
            out = facts(view, played if played.rank == rank else best)["rank_out"]
            fields = {"cards": cards_of(rank), "said": said, "out": out}
            if said == out:
                return "misjudged", Message("Your count of the {cards} was right.", **fields)
            if (said < out) == (played.rank == rank):  # so the card played looked the safer
                sentence = Message("You miscounted the {cards}: {out} out, not {said}.", **fields)
                return "miscounted", sentence
    return "misjudged" if conditions.screen_counts else None, None

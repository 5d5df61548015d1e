"""What the plays of this deal say of the hidden hands, in sentences."""

from typing import NamedTuple

from pisti_fast import View
from pisti_fast._base.language import Message
from pisti_fast._cards.numbers import JACK, RANK_LETTERS
from solver._hints.advice import Hint
from solver._hints.tells import Shift, shifts
from solver._hints.wording import a_card_of, person
from solver._worlds.cases import Cases

_LEAST_SHIFT = 0.1
_OURS_COUNT = 3  # times as much: the shifts of jacks, and of the ranks that we hold
_MOST_A_SEAT = 2


class Clue(NamedTuple):
    seat: int
    rank: int
    chance: float
    by_count: float
    text: Message


def clues(view: View, hint: Hint) -> list[Clue]:
    """For each seat, the greatest shifts for which a play can be named."""
    if hint.beliefs is None or hint.player != "expert":
        return []
    ours = {JACK, *(card.rank for card in view.hand)}

    def weight(shift: Shift) -> float:
        return shift.size * (_OURS_COUNT if shift.rank in ours else 1)

    every = shifts(Cases(view), hint.beliefs, range(len(RANK_LETTERS)), _LEAST_SHIFT / _OURS_COUNT)
    every.sort(key=weight, reverse=True)
    found = [
        Clue(*shift[:4], text)
        for shift in every
        if weight(shift) >= _LEAST_SHIFT and (text := _text(view, shift, every))
    ]
    by_seat = ([clue for clue in found if clue.seat == seat] for seat in hint.beliefs)
    return [clue for own in by_seat for clue in own[:_MOST_A_SEAT]]


def _text(view: View, shift: Shift, every: list[Shift]) -> Message | None:
    """A card that is likelier in one hand is for that reason less likely in the others."""
    opposite = [s for s in every if s.tell and s.rank == shift.rank and s.is_up != shift.is_up]
    source = max([shift] * bool(shift.tell) + opposite, key=lambda each: each.size, default=None)
    if shift.tell and shift.tell.kind == "let_lie":
        source = shift
    if source is None or source.tell is None:
        return None
    figures = {"chance": round(100 * shift.chance), "even": round(100 * shift.by_count)}
    said = {"deed": source.tell.deed, "rank": a_card_of(shift.rank)} | figures
    if source is shift:
        return Message("{deed}. So {rank} in that hand is {chance}% likely, not {even}%.", **said)
    return Message(
        "{deed}. So {rank} with {other} is {chance}% likely, not {even}%.",
        other=person(view, shift.seat),
        **said,
    )

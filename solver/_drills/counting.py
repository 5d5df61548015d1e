"""The counting drill: its levels, and an exercise at each."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from pisti_fast import Card, Round, Rules
from pisti_fast._base.language import N_, Message
from pisti_fast._cards.card import CARDS, GOOD_TEN, GOOD_TWO
from pisti_fast._cards.numbers import ACE, JACK
from pisti_fast._game.rules import PLAYS
from solver._hints.play_out import play_out
from solver._hints.wording import cards_of

_JACKS = N_("Watch the jacks.")
_SCORING = N_("Watch the cards that score: jacks, aces, 2♣ and 10♦.")
_ALL = N_("Watch every rank.")
_TO_RISE = 2  # right answers in a row


class Level(NamedTuple):
    watch: str
    plays: int
    seconds: float  # for each


LEVELS = (
    *(Level(_JACKS, 10, 1.6), Level(_JACKS, 20, 1.3)),
    *(Level(_SCORING, 14, 1.6), Level(_SCORING, 26, 1.3)),
    *(Level(_ALL, 12, 1.8), Level(_ALL, 20, 1.5), Level(_ALL, 28, 1.3)),
    *(Level(_ALL, 36, 1.1), Level(_ALL, 40, 0.9), Level(_ALL, 44, 0.7)),
)


class Counting(NamedTuple):
    """How far the user has come."""

    level: int = 1
    streak: int = 0
    asked: int = 0
    right: int = 0

    def answered(self, level: int, is_right: bool) -> "Counting":
        """A miss goes down a level."""
        streak = (self.streak * (level == self.level) + 1) * is_right
        level += (streak == _TO_RISE) - (not is_right)
        level = min(max(level, 1), len(LEVELS))
        return Counting(level, streak % _TO_RISE, self.asked + 1, self.right + is_right)


class Exercise(NamedTuple):
    round: Round  # as far as it is shown
    asked: Sequence[Card]  # of these, how many have not turned up
    question: Message

    @property
    def fallen(self) -> list[Card]:
        return [card for card in (*self.round.start, *self.round.played) if card in self.asked]

    @property
    def answer(self) -> int:
        return len(self.asked) - len(self.fallen)


def question_on(rank: int) -> Message:
    return Message("How many {cards} are out?", cards=cards_of(rank))


def exercise(level: int, rules: Rules, seed: int, index: int) -> Exercise:
    watch, plays, _seconds = LEVELS[level - 1]
    round = play_out(Round.deal(seed, index, rules=rules), "keen", PLAYS - plays, seed)
    ranks: dict[str, Sequence[int | None]] = {
        _JACKS: [JACK],
        _SCORING: [JACK, ACE, None],
        _ALL: [card.rank for card in round.played],
    }
    if (rank := Random(f"{seed} {index}").choice(ranks[watch])) is None:
        return Exercise(round, (GOOD_TWO, GOOD_TEN), Message("How many of 2♣ and 10♦ are out?"))
    return Exercise(round, CARDS[4 * rank : 4 * rank + 4], question_on(rank))

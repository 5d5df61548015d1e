"""A person's habits as counts that anyone could check: how often, out of how many chances."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

from pisti_fast._base.language import N_, Message
from pisti_fast._cards.card import bitboard
from pisti_fast._game.history import PastRound
from solver._habits.decisions import decisions_in
from solver._policy import shipped

Cues = dict[str, float]  # of one card
Decision = list[Cues]  # the card played comes first

_PROBABLY, _SURELY = 2.0, 3.3  # standard errors from what chance would give
_LEAST_CHANCES = 4


class _Habit(NamedTuple):
    applies: Callable[[Decision], Decision]  # the cards between which it decides, if there are any
    liking: Callable[[Cues], float]
    often: str
    seldom: str = ""
    usual: float | None = None  # how often someone without it does so; by default, at random


def _discards(decision: Decision) -> Decision:
    plain = [card for card in decision if card["plain"]]
    return plain if decision[0]["plain"] else []


def _plain_discards(decision: Decision) -> Decision:
    return [card for card in _discards(decision) if not card["points"]] * (
        not decision[0]["points"]
    )


def _poor_piles(decision: Decision) -> Decision:
    return (
        decision if any(card["jack_takes"] and not card["jack_points"] for card in decision) else []
    )


_HABITS = (
    _Habit(
        _poor_piles,
        lambda card: card["jack_takes"],
        N_("Spends a jack on a pile without points"),
        N_("Saves a jack when the pile has no points"),
        usual=0.5,
    ),
    _Habit(
        lambda decision: decision,
        lambda card: card["match"],
        "",
        N_("Sometimes lets a match go by"),
        usual=0.99,
    ),
    _Habit(
        _discards,
        lambda card: -card["copies"],
        N_("Counts cards: lays the rank with fewest still out"),
        N_("Does not count cards: lays a rank with more still out"),
    ),
    _Habit(
        _discards,
        lambda card: -card["points"],
        N_("Keeps back the cards that score"),
        N_("Lays cards that score"),
    ),
    _Habit(_discards, lambda card: card["twin"], N_("Lays from a pair"), N_("Keeps a pair whole")),
    _Habit(_discards, lambda card: card["echo"], N_("Repeats a rank that has just fallen")),
    _Habit(_plain_discards, lambda card: -card["order"], N_("Lays the lowest card")),
    _Habit(_plain_discards, lambda card: card["order"], N_("Lays the highest card")),
)


class Trait(NamedTuple):
    habit: Message
    times: int
    chances: int
    is_sure: bool  # or only probable


class Sketch(NamedTuple):
    decisions: int  # that were watched
    traits: list[Trait]


def sketches(rounds: tuple[PastRound, ...], players: int) -> list[Sketch]:
    """Of the next seat, and so on round the table."""
    by_chair: list[list[Decision]] = [[] for _ in range(players - 1)]
    for past in rounds:
        found = decisions_in(
            shipped.weights(past.rules._game), past.record(), bitboard(past.hidden), past.seat
        )
        for chair, decisions in enumerate(found):
            by_chair[chair] = [] if chair + 1 in past.leavers else by_chair[chair] + decisions
    return [Sketch(len(decisions), list(_traits(decisions))) for decisions in by_chair]


def _traits(decisions: list[Decision]) -> Iterator[Trait]:
    for habit in _HABITS:
        outcomes = []  # whether it was done, and the chance of that without the habit
        for cards in map(habit.applies, decisions):
            likings = [habit.liking(card) for card in cards]
            if len(set(likings)) > 1:
                by_chance = habit.usual or likings.count(max(likings)) / len(likings)
                outcomes.append((likings[0] == max(likings), by_chance))
        if len(outcomes) < _LEAST_CHANCES:
            continue
        times = sum(done for done, _ in outcomes)
        spread = math.sqrt(sum(chance * (1 - chance) for _, chance in outcomes))
        excess = times - sum(chance for _, chance in outcomes)
        z = (abs(excess) - 0.5) / spread  # the half corrects for whole counts
        text, times = (habit.often, times) if excess > 0 else (habit.seldom, len(outcomes) - times)
        if text and z >= _PROBABLY:
            yield Trait(Message(text), times, len(outcomes), z >= _SURELY)

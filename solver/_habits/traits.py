"""A person's habits as counts that anyone could check: how often, out of how many chances."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

from pisti_fast._base.language import N_, Message, _
from pisti_fast._cards.card import bitboard
from pisti_fast._game.history import PastRound
from solver._habits.decisions import decisions_in
from solver._policy import shipped

Cues = dict[str, float]  # of one card
Decision = list[Cues]  # the card played comes first

_PROBABLY, _SURELY = 2.0, 3.3  # standard errors from what chance would give
_LEAST_CHANCES = 4


class _Finding(NamedTuple):
    habit: str
    advice: str  # for their opponent


class _Habit(NamedTuple):
    applies: Callable[[Decision], Decision]  # the cards between which it decides, if there are any
    liking: Callable[[Cues], float]
    often: _Finding | None
    seldom: _Finding | None = None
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
        _Finding(
            N_("Spends a jack on a pile without points"),
            N_("Once they leave a pile, they hold no jack: lay your points then."),
        ),
        _Finding(
            N_("Saves a jack when the pile has no points"),
            N_("A pile left alone does not rule out a jack: do not feed it points."),
        ),
        usual=0.5,
    ),
    _Habit(
        lambda decision: decision,
        lambda card: card["match"],
        None,
        _Finding(
            N_("Sometimes lets a match go by"), N_("Do not be sure of a rank that they let lie.")
        ),
        usual=0.99,
    ),
    _Habit(
        _discards,
        lambda card: -card["copies"],
        _Finding(
            N_("Counts cards: lays the rank with fewest still out"),
            N_("When they lay a fresh rank, they hold none that has mostly gone."),
        ),
        _Finding(
            N_("Does not count cards: lays a rank with more still out"),
            N_("Leave them a bare table, and keep fresh ranks for a pişti."),
        ),
    ),
    _Habit(
        _discards,
        lambda card: -card["points"],
        _Finding(
            N_("Keeps back the cards that score"),
            N_("Their last card of a deal often scores: keep a jack for it."),
        ),
        _Finding(
            N_("Lays cards that score"), N_("Keep a jack ready for the points that they lay.")
        ),
    ),
    _Habit(
        _discards,
        lambda card: card["twin"],
        _Finding(N_("Lays from a pair"), N_("Do not lay them a rank that they have laid.")),
        _Finding(N_("Keeps a pair whole"), N_("A rank that they have laid is safer than most.")),
    ),
    _Habit(
        _discards,
        lambda card: card["echo"],
        _Finding(
            N_("Repeats a rank that has just fallen"),
            N_("Keep a card of a rank that has just fallen, to take theirs with."),
        ),
    ),
    _Habit(
        _plain_discards,
        lambda card: -card["order"],
        _Finding(N_("Lays the lowest card"), N_("Ranks below the one that they laid are safe.")),
    ),
    _Habit(
        _plain_discards,
        lambda card: card["order"],
        _Finding(N_("Lays the highest card"), N_("Ranks above the one that they laid are safe.")),
    ),
)


class Trait(NamedTuple):
    habit: Message
    times: int
    chances: int
    is_sure: bool  # or only probable
    advice: Message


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
        for chair, then in enumerate(past.chairs[: players - 1]):
            decisions = found[then - 1] if then else []
            by_chair[chair] = [] if chair + 1 in past.leavers else by_chair[chair] + decisions
    return [Sketch(len(decisions), list(_traits(decisions))) for decisions in by_chair]


def trait_rows(sketch: Sketch) -> list[tuple[str, str]]:
    """For people: how sure each is, and the habit with what to do about it."""
    rows = []
    for habit, times, chances, is_sure, advice in sketch.traits:
        said = Message("{habit} ({times} of {chances})", habit=habit, times=times, chances=chances)
        text = f"{said.localized()}. {advice.localized()}"
        rows.append((_("Surely") if is_sure else _("Probably"), text))
    return rows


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
        found, times = (habit.often, times) if excess > 0 else (habit.seldom, len(outcomes) - times)
        if found and z >= _PROBABLY:
            said, advice = map(Message, found)
            yield Trait(said, times, len(outcomes), z >= _SURELY, advice)

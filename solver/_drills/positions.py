"""Which cards of a drill are right, and new positions that have one clearly best card."""

import random
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from pisti_fast import Card, Round, Rules, View, read_view
from pisti_fast._cards.card import CARDS, play_alike
from pisti_fast._game.rules import PLAYS
from solver._drills.progress import Drill
from solver._hints.advice import Hint
from solver._hints.causes.kinds import CAUSES
from solver._hints.causes.search import facts_for
from solver._hints.hint import hint, hint_slices
from solver._hints.play_out import play_out
from solver._players.people import PANEL
from solver._reviews.grades import loss_of
from solver._reviews.kinds import kind_of_mistake
from solver._runtime.slices import Slices
from solver._runtime.stop import StopFlag
from solver._strategies.options import read_options
from solver._strategies.registry import Strategy

# Each with the kinds of mistake that it is to cure.
THEMES = {
    "jacks": ("jack_too_soon", "jack_too_late"),
    "captures": ("capture_passed",),
    "safety": ("live_rank_bare", "live_rank"),
    "points": ("points_thrown",),
    "majority": ("most_cards",),
}
# Each with the least share of the panel's cards that are right.
DIFFICULTIES = {"easy": 0.65, "medium": 0.3, "hard": 0.0}
# A new position has no match score, no history and no what-ifs.
CAUSES_IN_DRILLS = [kind for kind in CAUSES if kind not in ("match_score", "habit", "supposed")]

_ITERATIONS, _QUICK_ITERATIONS, _CAUSE_ITERATIONS = 40_000, 600, 3000
_CLEAR_GAP = 0.7  # points, or percent of the match: what every other card must lose
_TRIES_A_PERSON = 3
_MOST_DEALS = 500  # that are searched in vain, before the criteria are given up


class Criteria(NamedTuple):
    """What drills the user has asked for. Each is None if any will do."""

    theme: str | None = None
    deal: int | None = None
    difficulty: str | None = None
    cause: str | None = None  # the kind of fact on which the answer turns

    def admits(self, view: View, kind: str, advice: Hint | None = None) -> Slices[bool]:
        """`advice` is the view's `answer_to`, if that has been searched."""
        is_on_theme = self.theme is None or kind in THEMES[self.theme]
        if not is_on_theme or self.deal not in (None, view.deal_number):
            return False
        if self.difficulty is None and self.cause is None:
            return True
        advice = advice or (yield from answer_to(view, causes=self.cause is not None))
        if self.cause is not None and [self.cause] != [each.kind for each in advice.causes[:1]]:
            return False
        return self.difficulty in (None, _difficulty(view, right_cards(advice)))


class Generated(NamedTuple):
    drill: Drill
    deck: int  # the index of the one it is from


def answer_to(view: View, *, causes: bool = False) -> Slices[Hint]:
    """The same whenever it is asked."""
    return hint_slices(view, read_options(iterations=_ITERATIONS, threads=1, seed=1, causes=causes))


def right_cards(advice: Hint) -> list[Card]:
    """The hint's card, and any that a review would not fault."""
    return [move.card for move in advice.moves if loss_of(move.card, advice).grade == "fine"]


def line_of(view: View) -> str:
    """By which a drill is known, however its cards were dealt."""
    return view._in_order().to_line()


def is_clear(advice: Hint, gap: float = _CLEAR_GAP) -> bool:
    losses = [loss_of(m.card, advice) for m in advice.moves if not play_alike(m.card, advice.best)]
    return bool(losses) and all(loss.weight >= gap for loss in losses)


def generated(
    criteria: Criteria, rules: Rules, seed: int, first: int = 0
) -> Iterator[Generated | float]:
    """New drills from the deck `first` on, and between them the progress of the searches.

    It ends if the criteria can hardly be met.
    """
    chance, last_found = random.Random(seed), first
    for index in count():
        if index - last_found > _MOST_DEALS or criteria.cause not in (None, *CAUSES_IN_DRILLS):
            return
        players_seed, plies = chance.getrandbits(32), chance.sample(range(PLAYS), PLAYS)
        if index < first:
            continue
        whole = play_out(Round.deal(seed, index, rules=rules), "person:5", seed=players_seed)
        for ply in plies:
            if criteria.deal in (None, rules._state.deal_at(ply)):
                view = whole.rewind(ply).view()
                yield 0.0
                drill = (yield from _confirmed(view, criteria)) if _may_do(view, criteria) else None
                if drill:
                    last_found = index
                    yield Generated(drill, index)
                    break


def _may_do(view: View, criteria: Criteria) -> bool:
    """By the policy and a short search, which spare most of the long searches."""
    by_policy = hint(view, player="policy", seed=1) if len(view.hand) > 1 else None
    if by_policy is None or (by_policy.moves[1].behind or 0) < _CLEAR_GAP / 2:
        return False
    share = _share_right(view, [by_policy.best])
    if criteria.difficulty not in (None, _difficulty(view, [by_policy.best])) or (
        share == 1 and criteria == Criteria()
    ):
        return False
    quick = hint(view, iterations=_QUICK_ITERATIONS, threads=1, seed=1, causes=False)
    is_on_theme = criteria.theme is None or likely_kind(view, quick) in THEMES[criteria.theme]
    return is_on_theme and is_clear(quick) and _may_turn_on(criteria.cause, view, quick)


def _may_turn_on(cause: str | None, view: View, quick: Hint) -> bool:
    if cause is None:
        return True
    rival = next(move.card for move in quick.moves if not play_alike(move.card, quick.best))
    if all(fact.kind != cause for fact in facts_for(view, quick, rival)):
        return False
    found = hint(view, iterations=_CAUSE_ITERATIONS, threads=1, seed=1).causes
    return bool(found) and found[0].kind == cause


def _confirmed(view: View, criteria: Criteria) -> Slices[Drill | None]:
    view = read_view(line := line_of(view))
    advice = yield from answer_to(view, causes=criteria.cause is not None)
    if not is_clear(advice):
        return None
    kind = likely_kind(view, advice)
    return Drill(line, kind) if (yield from criteria.admits(view, kind, advice)) else None


@lru_cache(maxsize=4)
def _panel_cards(view: View) -> Counter[Card]:
    people = [Strategy(name).build(view.rules, StopFlag(), in_match=False) for name in PANEL]
    tries = range(_TRIES_A_PERSON)
    return Counter(CARDS[each.card_for(view._state, 1, n)] for each in people for n in tries)


def _share_right(view: View, right: list[Card]) -> float:
    cards = _panel_cards(view)
    return (
        sum(cards[card] for card in cards if any(play_alike(card, r) for r in right))
        / cards.total()
    )


def _difficulty(view: View, right: list[Card]) -> str:
    return next(name for name, least in DIFFICULTIES.items() if _share_right(view, right) >= least)


def likely_kind(view: View, advice: Hint) -> str:
    """That of the wrong card which people are most drawn to."""
    wrong = [move.card for move in advice.moves if not play_alike(move.card, advice.best)]
    tempting = max(wrong, key=_panel_cards(view).__getitem__, default=advice.best)
    return kind_of_mistake(view, tempting, advice.best, advice)

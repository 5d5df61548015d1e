"""The last deal from one seat: open-card values over the layouts of the unseen cards."""

import math
import time
from collections import Counter
from dataclasses import asdict, dataclass
from typing import Any

from pisti_fast import Card, PositionError, View
from pisti_fast._base.arguments import read_int
from pisti_fast._base.errors import check_type
from pisti_fast._base.language import Message
from solver._exact.layouts import Layouts
from solver._exact.workspace import DEFAULT_MEMORY, check_not_stopped, thread_search
from solver._runtime.stop import StopFlag
from solver._worlds.checks import checked

DEFAULT_LAYOUTS = 35_000  # enough for every way to deal three whole hands
MOST_LAYOUTS = 100_000_000
_STRETCH = 500  # layouts solved between chances for Python to hear Ctrl-C
_Z95 = 1.96

_CAVEAT = Message(
    "These are open-card values: in each layout, every player is taken to see all the cards. "
    "For advice on what to play, use hint."
)


@dataclass(frozen=True, slots=True)
class CardSpread:
    """One card's exact values over the layouts."""

    card: Card
    mean: float
    ci95: float  # of the mean; 0 when every layout was solved
    worst: int
    best: int
    share: float  # of the layouts in which no card is better


@dataclass(frozen=True, slots=True)
class ViewSolution:
    """Open-card values over `layouts` of the `possible` ones, the best mean first."""

    seat: int
    moves: tuple[CardSpread, ...]
    layouts: int
    possible: int
    seed: int | None  # of the sample; None when every layout was solved
    nodes: int
    seconds: float
    assumed: tuple[Message, ...]

    @property
    def best(self) -> Card:
        return self.moves[0].card

    @property
    def value(self) -> float:
        return self.moves[0].mean

    @property
    def sampled(self) -> bool:
        return self.seed is not None

    def to_json(self) -> dict[str, Any]:
        return {
            "seat": self.seat,
            "value": self.value,
            "best": str(self.best),
            "moves": [
                {"card": str(move.card), "value": move.mean}
                | {key: figure for key, figure in asdict(move).items() if key != "card"}
                for move in self.moves
            ],
            "layouts": self.layouts,
            "possible": self.possible,
            "sampled": self.sampled,
            "seed": self.seed,
            "nodes": self.nodes,
            "seconds": round(self.seconds, 6),
            "assumed": list(self.assumed),
        }


def solve_view(
    view: View,
    *,
    layouts: int = DEFAULT_LAYOUTS,
    seed: int = 0,
    memory: int = DEFAULT_MEMORY,
    stop: StopFlag | None = None,
) -> ViewSolution:
    """Solve every layout of the cards that a seat has not seen, in the last deal.

    If there are more than `layouts`, that many are drawn at random from `seed`. All count alike,
    and each is played with open cards, so this is analysis: `hint` gives the advice.
    """
    _check_last_deal(view)
    layouts = read_int("layouts", layouts, 2, MOST_LAYOUTS)
    seed = read_int("seed", seed, 0, 2**64 - 1)
    search = thread_search(stop, memory)
    nodes_before, started = search.nodes, time.perf_counter()

    assumed = checked(view)
    source = Layouts(view._state, layouts, seed)
    sampled = source.is_sampled
    outcomes: Counter[tuple[int, ...]] = Counter()
    while stretch := source.solve(search, _STRETCH, False):
        outcomes.update(tuple(value for value, _ in row) for row in stretch)
        check_not_stopped(stop)

    moves = [_spread(card, at, outcomes, sampled) for at, card in enumerate(sorted(view.hand))]
    return ViewSolution(
        seat=view.seat,
        moves=tuple(sorted(moves, key=lambda move: (-move.mean, move.card))),
        layouts=outcomes.total(),
        possible=source.possible,
        seed=seed if sampled else None,
        nodes=search.nodes - nodes_before,
        seconds=time.perf_counter() - started,
        assumed=(*assumed, _CAVEAT),
    )


def _check_last_deal(view: View) -> None:
    check_type("view", view, View)
    if view.deal_number != view.rules.deals:
        message = Message(
            "One seat's hand can be solved only in the last deal, deal {last}, and this is taken "
            "to be deal {deal}. Set deal if that is wrong, give every hand, or use hint.",
            last=view.rules.deals,
            deal=view.deal_number,
        )
        raise PositionError(message, "not_last_deal", "deal")


def _spread(card: Card, at: int, outcomes: Counter[tuple[int, ...]], sampled: bool) -> CardSpread:
    """The figures of the `at`th card, from how often each row of the hand's values came up."""
    solved = outcomes.total()
    mean = sum(row[at] * times for row, times in outcomes.items()) / solved
    squares = sum((row[at] - mean) ** 2 * times for row, times in outcomes.items())
    unbeaten = sum(times for row, times in outcomes.items() if row[at] == max(row))
    return CardSpread(
        card=card,
        mean=mean,
        ci95=_Z95 * math.sqrt(squares / (solved - 1) / solved) if sampled else 0.0,
        worst=min(row[at] for row in outcomes),
        best=max(row[at] for row in outcomes),
        share=unbeaten / solved,
    )

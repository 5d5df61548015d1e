"""The last deal from one seat: open-card values over the layouts of the unseen cards."""

import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import Any, Unpack

from pisti_fast import Card, PositionError, View
from pisti_fast._base.arguments import read_int
from pisti_fast._base.errors import check_type
from pisti_fast._base.language import Message
from pisti_fast._reading.forms import Known, amended, not_used
from solver._exact.open_layouts import Tally
from solver._exact.spreads import CardSpread, spreads
from solver._exact.workspace import DEFAULT_MEMORY, check_not_stopped, check_solvable, thread_search
from solver._runtime.figures import restore
from solver._runtime.stop import StopFlag
from solver._worlds.worlds import Worlds

DEFAULT_LAYOUTS = 35_000
MOST_LAYOUTS = 100_000_000
_WHOLE_DEAL = 16_000_000  # enough for every way to deal three hands and the face-down cards
_STRETCH = 500  # layouts drawn at a time


@dataclass(frozen=True, slots=True)
class ViewSolution:
    """Open-card values over `layouts` of the `possible` ones, the best card first.

    That is the card with the best mean, or with a match score, the best chance in the match.
    """

    seat: int
    moves: tuple[CardSpread, ...]
    layouts: int
    possible: int
    seed: int | None  # of the sample; None when every layout was solved
    nodes: int
    seconds: float
    assumed: tuple[Message, ...]
    possible_is_estimate: bool = False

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
                {"card": str(move.card), "value": move.mean, "behind": self.value - move.mean}
                | {key: n for key, n in asdict(move).items() if key != "card" and n is not None}
                for move in self.moves
            ],
            "layouts": self.layouts,
            "possible": self.possible,
            "possible_is_estimate": self.possible_is_estimate,
            "sampled": self.sampled,
            "seed": self.seed,
            "nodes": self.nodes,
            "seconds": round(self.seconds, 6),
            "assumed": list(self.assumed),
        }


ViewSolution.__setstate__ = restore  # type: ignore[attr-defined]


def solve_view(
    view: View,
    *,
    layouts: int = DEFAULT_LAYOUTS,
    seed: int = 0,
    memory: int = DEFAULT_MEMORY,
    stop: StopFlag | None = None,
    **known: Unpack[Known],
) -> ViewSolution:
    """Solve every layout of the cards that a seat has not seen, in the last deal.

    If there are more than `layouts`, that many are drawn at random from `seed`; but unless it is
    set below its default, up to 16 million are all solved. All count alike, and each is played with
    open cards, so this is no advice: `analyse` gives that. With a match score, the chance of
    winning the match orders the cards. `known` is keys such as `holds`, added to the view's.
    """
    check_last_deal(view)
    view = amended(view, known)
    layouts = read_int("layouts", layouts, 2, MOST_LAYOUTS)
    seed = read_int("seed", seed, 0, 2**64 - 1)
    search = thread_search(stop, memory)
    nodes_before, started = search.nodes, time.perf_counter()

    worlds = Worlds(view)
    most = layouts if layouts < DEFAULT_LAYOUTS else max(layouts, _WHOLE_DEAL)
    possible, is_counted = worlds.count(patience=layouts)
    listed = worlds.layouts()
    tally = Tally(listed, search, view.score is not None)
    is_sampled = not (is_counted and possible <= most and tally.add_all())
    for first in range(0, layouts if is_sampled else 0, _STRETCH):
        check_not_stopped(stop)
        listed.list_sample(min(_STRETCH, layouts - first), seed, first)
        tally.add_listed()
    check_not_stopped(stop)
    outcomes = Counter(tally.times())

    return ViewSolution(
        seat=view.seat,
        moves=spreads(view, outcomes, is_sampled),
        layouts=outcomes.total(),
        possible=possible,
        seed=seed if is_sampled else None,
        nodes=search.nodes - nodes_before,
        seconds=time.perf_counter() - started,
        assumed=(*worlds.assumed, *_caveats(view, is_sampled, is_counted)),
        possible_is_estimate=not is_counted,
    )


def check_last_deal(view: View) -> None:
    check_type("view", view, View)
    check_solvable(view.rules)
    if view.deal_number != view.rules.deals:
        message = Message(
            "One seat's hand can be solved only in the last deal, deal {last}, and this is taken "
            "to be deal {deal}. Set deal if that is wrong, give every hand, or use hint.",
            last=view.rules.deals,
            deal=view.deal_number,
        )
        raise PositionError(message, "not_last_deal", "deal")


def _caveats(view: View, is_sampled: bool, is_counted: bool) -> Iterator[Message]:
    if view._setting.supposed.others:
        yield not_used("others", Message("with open cards, all play their best."))
    if is_sampled:
        yield Message("Worst and best are those of the sample; other layouts may go beyond them.")
    if not is_counted:
        yield Message("The number of possible layouts is an estimate.")
    if view.score is not None:
        yield Message(
            "All play for this round's margin. Where the match then goes on, the chance of winning "
            "it is estimated from self-play."
        )
    if view.score is not None and not view.start and any(view.captured) and not any(view.points):
        yield Message("The match is reckoned with no points won so far in this round. Give points.")
    yield Message(
        "These are open-card values: in each layout, every player is taken to see all the cards. "
        "For advice on what to play, use hint."
    )

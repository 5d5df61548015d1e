"""The last deal from one seat: open-card values over the layouts of the unseen cards."""

import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from itertools import islice
from typing import Any, Unpack

from pisti_fast import Card, PositionError, View
from pisti_fast._base.arguments import read_int
from pisti_fast._base.errors import check_type
from pisti_fast._base.language import Message
from pisti_fast._reading.forms import Known, amended, not_used
from solver._exact.open_layouts import ValueCounts
from solver._exact.search import Search
from solver._exact.spreads import CardSpread, Row, Solved, spreads
from solver._exact.workspace import DEFAULT_MEMORY, check_not_stopped, check_solvable, thread_search
from solver._runtime.figures import restore
from solver._runtime.slices import Slices, as_part, run_to_end
from solver._runtime.stop import StopFlag
from solver._worlds.cases import Case, Cases
from solver._worlds.worlds import Worlds

DEFAULT_LAYOUTS = 35_000
MOST_LAYOUTS = 100_000_000
_WHOLE_DEAL = 16_000_000  # enough for every way to deal three hands and the face-down cards
_STRETCH = 500  # layouts drawn at a time
_CASES = 1750  # drawn, if the view leaves keys open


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
    return run_to_end(view_solution_slices(amended(view, known), layouts, seed, memory, stop))


def view_solution_slices(
    view: View,
    layouts: int = DEFAULT_LAYOUTS,
    seed: int = 0,
    memory: int = DEFAULT_MEMORY,
    stop: StopFlag | None = None,
) -> Slices[ViewSolution]:
    check_last_deal(view)
    layouts = read_int("layouts", layouts, 2, MOST_LAYOUTS)
    seed = read_int("seed", seed, 0, 2**64 - 1)
    search = thread_search(stop, memory)
    nodes_before, started = search.nodes, time.perf_counter()

    cases = Cases(view)
    drawn = [*islice(cases.draws(seed), min(_CASES, layouts // 2) if cases.open_keys else 1)]
    by_origin: dict[object, list[Case]] = {}
    for case in drawn:
        by_origin.setdefault(case.view._origin, []).append(case)
    counts = _counts({case.worlds for case in drawn}, cases.likeliest, layouts)
    most = max(layouts, _WHOLE_DEAL) if layouts >= DEFAULT_LAYOUTS and len(by_origin) == 1 else 0
    solved, by_moment = [], Counter[Worlds]()
    for at, alike in enumerate(by_origin.values()):
        (worlds, filled, _facts), size = alike[0], len(alike) * (layouts // len(drawn))
        is_few = counts[worlds][1] and counts[worlds][0] <= max(size, most)
        solving = _solve_layouts(filled, is_few, size, (seed + at) % 2**64, search, stop)
        times, is_sample = yield from as_part(
            solving, at / len(by_origin), (at + 1) / len(by_origin)
        )
        solved.append(Solved(times, is_sample, [case.view.score for case in alike]))
        by_moment[worlds] += times.total()
    is_sampled = bool(cases.open_keys) or solved[0].is_sample
    is_counted = all(is_exact for _, is_exact in counts.values())
    if cases.open_keys:  # cases of one moment share their layouts
        by_moment &= Counter({worlds: count for worlds, (count, _) in counts.items()})

    return ViewSolution(
        seat=view.seat,
        moves=spreads(cases.likeliest.view, solved),
        layouts=by_moment.total(),
        possible=sum(count for count, _ in counts.values()),
        seed=seed if is_sampled else None,
        nodes=search.nodes - nodes_before,
        seconds=time.perf_counter() - started,
        assumed=(*cases.assumed, *_caveats(view, is_sampled, is_counted)),
        possible_is_estimate=not is_counted,
    )


def _counts(moments: set[Worlds], likeliest: Worlds, few: int) -> dict[Worlds, tuple[int, bool]]:
    """Each moment's layouts, and whether that is exact. If many, one count stands for all."""
    count, is_exact = likeliest.count(patience=few)
    if count <= few:
        return {worlds: worlds.count(patience=few) for worlds in moments}
    return {worlds: (count, is_exact and worlds is likeliest) for worlds in moments}


def _solve_layouts(
    view: View, solves_all: bool, size: int, seed: int, search: Search, stop: StopFlag | None
) -> Slices[tuple[Counter[Row], bool]]:
    """How often each row came up, and whether that was in a sample of `size`."""
    listed = Worlds(view).layouts()
    counts = ValueCounts(listed, search, view.score is not None)
    is_sample = not (solves_all and counts.add_all())
    for first in range(0, size if is_sample else 0, _STRETCH):
        check_not_stopped(stop)
        listed.list_sample(min(_STRETCH, size - first), seed, first)
        counts.add_listed()
        yield first / size
    check_not_stopped(stop)
    return Counter(counts.times()), is_sample


def check_last_deal(view: View) -> None:
    check_type("view", view, View)
    check_solvable(view.rules)
    if "deal" in view._left_open:
        message = Message(
            "One seat's hand can be solved only in the last deal, deal {last}. "
            "Set deal if this is it, give every hand, or use hint.",
            last=view.rules.deals,
        )
        raise PositionError(message, "not_last_deal", "deal")
    if view.deal_number != view.rules.deals:
        message = Message(
            "One seat's hand can be solved only in the last deal, deal {last}, and this is "
            "deal {deal}. Give every hand, or use hint.",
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
    yield Message(
        "These are open-card values: in each layout, every player is taken to see all the cards. "
        "For advice on what to play, use hint."
    )

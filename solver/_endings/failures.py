"""When each card fails: the holdings that put it furthest behind another, each with an example."""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from pisti_fast import Card, View
from pisti_fast._base.language import Message
from pisti_fast._cards.numbers import RANK_LETTERS
from pisti_fast._reading.what_ifs import supposing
from solver._endings.examples import example_of
from solver._endings.report import Failure
from solver._hints.beliefs import seats_after
from solver._hints.wording import a_card_of, person

HoldingSums = dict[str, Any]  # as in holdings.pxd

_MOST_A_CARD = 2
_LEAST_CHANCE = 0.02
_LEAST_EXCESS = {"points": 0.5, "win": 0.02}  # over what the card is behind anyway
_SPREAD = {"points": 6, "win": 0.25}  # of the gap between two cards in one world
_LACKING_COUNTS = 0.7  # a card held is the easier thing to picture


@dataclass(frozen=True)
class Holding:
    """That a seat holds a rank, or lacks it."""

    key: str  # which of the two
    chair: int
    seat: int
    rank: int
    chance: float
    means: dict[str, dict[Card, float]] = field(compare=False)  # by measure

    @property
    def what_if(self) -> dict[str, dict[str, str]]:
        return {self.key: {str(self.seat): RANK_LETTERS[self.rank]}}

    def gap(self, measure: str, card: Card, other: Card) -> float:
        return self.means[measure][other] - self.means[measure][card]

    def better(self, measure: str) -> Card:
        return max(self.means[measure], key=self.means[measure].__getitem__)


def failures(
    view: View,
    holdings_by_card: Mapping[Card, HoldingSums],
    best_if: Callable[[Holding], Card],
    worlds: float = math.inf,
) -> dict[Card, tuple[Failure, ...]]:
    """`best_if` gives the best card once the case is known. `worlds` is how many were sampled."""
    holdings = list(_holdings(view, holdings_by_card))
    everywhere = {card: holdings["all"] for card, holdings in holdings_by_card.items()}
    overall, found = Holding("", 0, 0, 0, 1, _means(everywhere)), {}
    best_if = cache(best_if)
    for card in holdings_by_card:
        for measure in ("points",) if view.score is None else ("win", "points"):
            worst = _worst(card, holdings, overall, measure, worlds)
            listed = (_failure(view, card, holding, measure, best_if) for holding in worst)
            found[card] = tuple(filter(None, listed))
            if worst or _is_at_stake(holdings, measure):
                break
    return found


def _is_at_stake(holdings: list[Holding], measure: str) -> bool:
    means = [holding.means[measure].values() for holding in holdings]
    return any(max(each) - min(each) >= _LEAST_EXCESS[measure] for each in means)


def _means(sums: Mapping[Card, Any]) -> dict[str, dict[Card, float]]:
    return {m: {card: s[m] / s["weight"] for card, s in sums.items()} for m in _LEAST_EXCESS}


def _holdings(view: View, holdings_by_card: Mapping[Card, HoldingSums]) -> Iterator[Holding]:
    any_card, any_sums = next(iter(holdings_by_card.items()))
    for chair, seat in enumerate(seats_after(view)):
        for rank in range(len(RANK_LETTERS)):
            held = {
                card: holdings["holding"][chair][rank]
                for card, holdings in holdings_by_card.items()
            }
            chance = held[any_card]["weight"] / any_sums["all"]["weight"]
            if _LEAST_CHANCE <= chance <= 1 - _LEAST_CHANCE:
                lacked = {
                    card: {key: holdings_by_card[card]["all"][key] - sums[key] for key in sums}
                    for card, sums in held.items()
                }
                yield Holding("holds", chair, seat, rank, chance, _means(held))
                yield Holding("lacks", chair, seat, rank, 1 - chance, _means(lacked))


def _worst(
    card: Card, holdings: list[Holding], overall: Holding, measure: str, worlds: float
) -> list[Holding]:
    anyway, costs = overall.gap(measure, card, overall.better(measure)), []
    for holding in holdings:
        excess = holding.gap(measure, card, holding.better(measure)) - anyway
        noise = 3 * _SPREAD[measure] / math.sqrt(worlds * holding.chance)
        if excess >= _LEAST_EXCESS[measure] + noise:
            share = 1 if holding.key == "holds" else _LACKING_COUNTS
            costs.append((round(share * holding.chance * excess, 6), holding))
    by_rank: dict[int, Holding] = {}
    for _, holding in sorted(costs, key=lambda pair: -pair[0]):
        by_rank.setdefault(holding.rank, holding)
    return list(by_rank.values())[:_MOST_A_CARD]


def _failure(
    view: View, card: Card, holding: Holding, measure: str, best_if: Callable[[Holding], Card]
) -> Failure | None:
    """None if the card that is best in that case gains little on this one."""
    # With a later choice, to know the case changes that too, and so perhaps the best card.
    better = best_if(holding) if len(view.hand) > 2 else holding.better(measure)
    if holding.gap(measure, card, better) < _LEAST_EXCESS[measure]:
        return None
    behind, win_behind = (holding.gap(each, card, better) for each in ("points", "win"))
    fields: dict[str, Any] = {"person": person(view, holding.seat), "rank": a_card_of(holding.rank)}
    if holding.key == "holds":
        condition = Message("{person} holds {rank}", **fields)
    else:
        condition = Message("{person} does not hold {rank}", **fields)
    fields = {"condition": condition, "chance": round(100 * holding.chance)}
    if measure == "win":
        loss = round(100 * win_behind)
        text = Message("loses {loss}% in the match if {condition}: {chance}%", loss=loss, **fields)
    else:
        text = Message("loses {loss:g} if {condition}: {chance}%", loss=round(behind, 1), **fields)
    return Failure(
        text=text,
        holds=holding.what_if.get("holds", {}),
        lacks=holding.what_if.get("lacks", {}),
        chance=holding.chance,
        behind=behind,
        win_behind=None if view.score is None else win_behind,
        better=better,
        example=example_of(supposing(view, holding.what_if), card, better, behind).to_position(),
    )

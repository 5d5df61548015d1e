"""The same choice with one thing changed, and as little else as can be."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations, islice
from typing import Any, TypeVar

from pisti_fast import Card, View
from pisti_fast._base.arguments import BySide
from pisti_fast._cards.card import cards_in
from pisti_fast._cards.numbers import JACK
from pisti_fast._game.origins import SeenSnapshot, SeenStart
from pisti_fast._game.rules import HAND_SIZE
from solver._hints.causes.facts import Choice

_MOST_TRIES = 12
_Laid = TypeVar("_Laid", bound=Card | None)


def from_this_deal(view: View) -> View:
    """With the earlier deals as a snapshot, so that their captures bind none of their cards."""
    first = (view.deal_number - 1) * HAND_SIZE * view.rules.players
    earlier = first - view._origin.ply
    if earlier <= 0 or view._left_open:
        return view
    record = view._origin.record(view.rules)
    for ply, card in enumerate(view.played[:earlier], view._origin.ply):
        record = record.after(-1 if card is None else card, ply in view._took)
    table = record.table
    if not any(table["cards"]):
        return view
    pile = view._laid(table["pile"] + view.ply - first)[: table["pile"]]
    seen = tuple(sorted({*cards_in(record.seen), *view.hidden} - {*pile}))
    figures = tuple(table["cards"]), tuple(table["points"])
    origin = SeenSnapshot(first, pile, seen, *figures, view.bottom)
    return View(view._setting, origin, view.played[earlier:], view.hand, (), None, view._took)


def with_origin(choice: Choice, **fields: Any) -> Choice:
    setting, origin, *rest = choice.view._arguments()
    return choice._replace(view=View(setting, origin._replace(**fields), *rest))


def with_race_decided(choice: Choice) -> Choice | None:
    """With the cards of the earlier deals all taken by the side that now has the most."""
    view, origin = choice.view, choice.view._origin
    if not isinstance(origin, SeenSnapshot) or origin.captured is None:
        return None
    now: BySide = view._side.by_side(view.captured)
    leader = now.index(max(now))
    captured = tuple(sum(origin.captured) * (side == leader) for side in range(len(now)))
    return with_origin(choice, captured=captured)


def gone(view: View) -> list[Card]:
    """The cards that were seen to fall, or to be taken; those that bind least first."""
    origin = view._origin
    earlier = origin.start if isinstance(origin, SeenStart) else (*origin.seen, *origin.pile)
    return [card for card in (*view.hidden, *earlier, *view.played) if card is not None]


def free_to_move(view: View) -> tuple[Card, ...]:
    """The captured cards that can be put elsewhere, and leave the count and the plays alone."""
    return view._origin.seen if isinstance(view._origin, SeenSnapshot) else view.hidden


def stand_ins(choice: Choice, cards: Iterable[Card]) -> list[Card]:
    """Those of `cards` that have no bearing on the choice, or else the least."""
    view, cards = choice.view, list(cards)
    barred = {JACK, choice.best.rank, choice.rival.rank}
    bearing = {card.rank for card in (*view.hand, *view.pile[-1:], view.bottom) if card is not None}
    copies = Counter(card.rank for card in cards)
    return sorted(
        (card for card in cards if card.rank not in barred),
        key=lambda card: (card.points, card.rank in bearing, -copies[card.rank], card),
    )


def replaced(choice: Choice, cards: Sequence[Card], others: Sequence[Card]) -> Choice | None:
    """With `cards` and some of `others` in each other's places, and every capture as it was."""
    for chosen in islice(combinations(others, len(cards)), _MOST_TRIES):
        pairs = dict(zip((*cards, *chosen), (*chosen, *cards), strict=True))
        try:
            view = _exchanged(choice.view, pairs)
        except ValueError:  # a jack was turned up, or one must now be
            continue
        if _captures(view) == _captures(choice.view):
            best, rival = (pairs.get(card, card) for card in (choice.best, choice.rival))
            return choice._replace(view=view, best=best, rival=rival)
    return None


def _exchanged(view: View, pairs: dict[Card, Card]) -> View:
    def each(cards: Sequence[_Laid]) -> tuple[_Laid, ...]:
        return tuple(pairs.get(card, card) for card in cards)  # type: ignore[arg-type,misc]

    origin = view._origin
    if isinstance(origin, SeenStart):
        origin = origin._replace(start=each(origin.start))
    else:
        origin = origin._replace(pile=each(origin.pile), seen=each(origin.seen))
    cards = each(view.played), each(view.hand), each(view.hidden)
    return View(view._setting, origin, *cards, None, view._took)


def _captures(view: View) -> tuple[object, ...]:
    table = view._state.table
    return table["cards"], table["pistis"], table["pile"]

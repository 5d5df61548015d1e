"""The key `unseen`, which says by the cards still missing what `seen` says by those that fell."""

from collections.abc import Mapping
from typing import Any

from pisti_fast._base.errors import PositionError
from pisti_fast._base.language import Message
from pisti_fast._cards.card import CARDS, Card, Named
from pisti_fast._cards.lists import Resolver, read_cards
from pisti_fast._cards.numbers import Rank
from pisti_fast._game.checks import plain_suits
from pisti_fast._game.origins import SeenSnapshot
from pisti_fast._game.rules import PLAYS, Rules
from pisti_fast._game.view import View
from pisti_fast._reading.bottom import read_one
from pisti_fast._reading.what_ifs import supposing


def without_unseen(
    given: Mapping[str, Any], rules: Rules, assumed: list[Message]
) -> dict[str, Any]:
    """The keys of a snapshot, with others in place of `unseen`."""
    for key in given.keys() & {"seen", "hidden", "since"}:
        message = Message("Give {key} or unseen, not both.", key=key)
        raise PositionError(message, "mixed_forms", "unseen")
    keys = {key: value for key, value in given.items() if key != "unseen"}
    pile_key = "pile" if "pile" in given else "top"
    lists = {
        k: read_cards(k, given.get(k), missed=k == "pile") for k in ("hand", pile_key, "unseen")
    }
    resolver = Resolver(lists)
    named = {card for key in lists for card in resolver.cards(key)}
    bottom = _bottom_apart(read_one("bottom", given.get("bottom")), named, given, rules)
    if "top" in given and "pile" not in given:  # a fallen card may be under the top, or captured
        ply = _ply_before(len(lists["hand"]), len(lists["unseen"]) + len(bottom), rules)
        place = {"seat": rules._state.seat_at(ply), "deal": rules._state.deal_at(ply)}
        return place | keys | {"out": lists["unseen"] + read_cards("out", given.get("out"))}
    assumed += plain_suits(resolver.rank_only, {*CARDS} - named)
    return keys | {"seen": [card for card in CARDS if card not in named and card not in bottom]}


def _bottom_apart(
    bottom: Named, named: set[Card], given: Mapping[str, Any], rules: Rules
) -> list[Card]:
    """A bottom card that is named nowhere else is still the dealer's."""
    if bottom is None or not (rules.show_bottom or given.get("bottom_known")):
        return []
    if isinstance(bottom, Rank):
        is_named = any(card.rank == bottom.rank for card in named)
        return [] if is_named else Resolver({}).free(bottom)[:1]
    return [] if bottom in named else [bottom]


def _ply_before(hand_size: int, to_come: int, rules: Rules) -> int:
    ply = PLAYS - hand_size - to_come
    if ply < 0 or ply >= PLAYS or rules._state.hand_size_at(ply) != hand_size:
        raise _not_just_those_to_come()
    return ply


def _not_just_those_to_come() -> PositionError:
    message = Message(
        "Some of the cards that have fallen are not known, so unseen must be just the cards that "
        "others have still to play. Check it, or give those that you are sure of as out."
    )
    return PositionError(message, "bad_count", "unseen")


def with_unseen(view: View, unseen: object) -> View:
    """The view of a seat that has seen all the other cards fall, whatever its record says."""
    known = [card for card in CARDS if card not in view.unseen]
    listed = read_cards("unseen", unseen)
    for card in (card for card in listed if card in known and card not in view.rank_only):
        if card != view.bottom:
            raise PositionError(
                Message("{card} has been seen already.", card=card), "duplicate_card", "unseen"
            )
    cards = Resolver({"unseen": listed}, known).cards("unseen")
    gone = tuple(card for card in view.unseen if card not in cards)
    origin = view._origin
    if not gone:
        return view
    if isinstance(origin, SeenSnapshot) and None not in (*origin.pile, *view.played):
        if len(origin.seen) + len(gone) <= sum(origin.record(view.rules).table["cards"]):
            origin = origin._replace(seen=tuple(sorted(origin.seen + gone)))
            return View(view._setting, origin, *view._arguments()[2:])
    elif len(view.hand) + len({*cards, view._awaited_bottom} - {None}) == view.cards_left:
        return supposing(view, {"out": cards})
    raise _not_just_those_to_come()

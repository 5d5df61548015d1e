"""A snapshot from one seat: a hand, whatever else the player remembers, and any plays since.

Several moments of the round may fit. The View is built at the earliest, and lists them all.
"""

from collections.abc import Mapping

from pisti_fast._base.arguments import read_by_side
from pisti_fast._base.errors import PositionError
from pisti_fast._base.language import Message
from pisti_fast._cards.card import Card, Named
from pisti_fast._cards.lists import Resolver, read_cards
from pisti_fast._game.checks import check_last_hand, read_points, read_score
from pisti_fast._game.origins import Moment, Pile, SeenSnapshot, Unknown, even_split
from pisti_fast._game.position import Setting
from pisti_fast._game.rules import HANDS, Rules
from pisti_fast._game.sides import side_at
from pisti_fast._game.view import View
from pisti_fast._reading.bottom import (
    dealer_holds,
    dealer_lacks_bottom,
    dealers_last,
    may_be_captured,
    may_have_fallen,
    misplaced_bottom,
    read_bottom,
    read_one,
    resolve_with_bottom,
)
from pisti_fast._reading.moments import fitting_moments, without_fault
from pisti_fast._reading.took import read_took


def read_memory(position: Mapping[str, object], rules: Rules) -> View:
    assumed: list[Message] = []
    pile_key = "top" if "top" in position and "pile" not in position else "pile"
    lists = {
        "hand": read_cards("hand", position["hand"]),
        pile_key: _read_pile(position, pile_key),
        "seen": [card for key in ("seen", "hidden") for card in read_cards(key, position.get(key))],
        "since": read_cards("since", position.get("since"), missed=True),
    }
    Resolver(lists)  # a card named twice is the plainest fault, so it is told first
    captured = None
    if "captured" in position:
        captured = read_by_side("captured", position["captured"], 52, rules.sides)
    moments = fitting_moments(position, rules, lists, pile_key, captured)

    resolver, bottom = _resolve(lists, read_bottom(position, rules, assumed), moments, rules)
    hand, seen = resolver.cards("hand"), resolver.cards("seen")
    laid, since = resolver.cards_or_missed(pile_key), resolver.cards_or_missed("since")
    place = next((key for key in lists if bottom in resolver.cards(key)), None)
    if bottom is not None and place is not None:
        moments = without_fault(moments, lambda at: _place_fault(bottom, place, at, since, rules))
    elif bottom is not None:
        moments = without_fault(
            moments, lambda at: _loss_fault(bottom, at, laid, since, len(seen), rules)
        )
    moment = moments[0]
    now, pile = moment.ply + len(since), moment.pile(laid)
    is_last_hand = rules._state.hand_index(now) == HANDS - 1
    if is_last_hand:
        check_last_hand("hand", hand, rules)

    is_unplaced = bottom is not None and place is None
    may_be_on_view = None in dealers_last(rules, pile + since, now)
    if bottom and is_unplaced and is_last_hand and not may_be_on_view:
        seen += (bottom,)
    origin = SeenSnapshot(
        moment.ply,
        pile,
        tuple(sorted(seen)),
        side_at(rules, now).by_side(captured) if captured else even_split(rules, *moment),
        read_points(position, rules, side_at(rules, now)),
        bottom,
        Unknown(
            moments=tuple(moments) if len(moments) > 1 else (),
            captured=captured is None,
            points="points" not in position,
            under_top=pile_key == "top" and bool(laid),
        ),
    )
    if bottom and is_unplaced and not is_last_hand:
        assumed += _suit_guess(rules, origin, since, resolver)
    assumed += _gaps(origin, has_pile=bool(laid) or bool(since))
    score = read_score(position.get("score"), rules, now)
    setting = Setting(rules, score, tuple(assumed), resolver.rank_only)
    return View(setting, origin, since, hand, (), took=read_took(position, origin, since, rules))


def _read_pile(position: Mapping[str, object], pile_key: str) -> list[Named]:
    top = read_one("top", position.get("top"))
    if pile_key == "top":
        return [top] if top else []
    pile = read_cards("pile", position.get("pile"), missed=True)
    if top is not None and pile[-1:] != [top]:
        message = Message("top is not the last card of pile. Give only one of the two.")
        raise PositionError(message, "mixed_forms", "top")
    return pile


def _resolve(
    lists: Mapping[str, list[Named]], bottom: Named, moments: list[Moment], rules: Rules
) -> tuple[Resolver, Card | None]:
    dealers_plies, since = rules._state.last_hand_plies(), len(lists["since"])
    last_hand = [rules._state.hand_index(moment.ply + since) == HANDS - 1 for moment in moments]
    dealer_had_played = moments[-1].ply > dealers_plies[0]
    keys = [key for key in lists if key not in ("hand", "since")] if dealer_had_played else []
    if any(last_hand):
        keys.insert(0 if all(last_hand) else len(keys), "hand")
    places = [(key, at) for key in keys for at in range(len(lists[key]))]
    places += [("since", at) for at in range(since) if moments[-1].ply + at in dealers_plies]
    return resolve_with_bottom(lists, bottom, places, among_them=all(last_hand))


def _place_fault(
    bottom: Card, place: str, moment: Moment, since: Pile, rules: Rules
) -> PositionError | None:
    now = moment.ply + len(since)
    if place == "hand":
        fits = rules._state.hand_index(now) == HANDS - 1
    elif place == "since":
        fits = bottom in dealers_last(rules, since, now)
    else:
        fits = moment.ply > rules._state.last_hand_plies()[0]
    return None if fits else misplaced_bottom(bottom, place)


def _loss_fault(
    bottom: Card, moment: Moment, laid: Pile, since: Pile, remembered: int, rules: Rules
) -> PositionError | None:
    """A dealer who no longer holds the bottom card has played it, and it has been forgotten."""
    now = moment.ply + len(since)
    if rules._state.hand_index(now) != HANDS - 1:
        return None
    may_be_on_view = None in dealers_last(rules, moment.pile(laid) + since, now)
    is_forgotten = may_be_on_view or may_be_captured(rules, *moment, remembered)
    return None if is_forgotten else dealer_lacks_bottom(bottom)


def _suit_guess(
    rules: Rules, origin: SeenSnapshot, since: Pile, resolver: Resolver
) -> list[Message]:
    fallen = dealers_last(rules, origin.pile + since, origin.ply + len(since))
    if may_be_captured(rules, origin.ply, len(origin.pile), 0):
        fallen += origin.seen
    if origin.bottom and may_have_fallen(origin.bottom, fallen, resolver.rank_only):
        return [dealer_holds(origin.bottom)]
    return []


def _gaps(origin: SeenSnapshot, *, has_pile: bool) -> list[Message]:
    gaps = []
    if not (has_pile or origin.has_captured or origin.seen):
        gaps.append(Message("No pile was given, so the table is taken to be bare."))
    if None in origin.pile:
        gaps.append(Message("The pile's cards that were not named may be any unseen cards."))
    taken = {moment.taken for moment in origin.moments}
    if len(taken) > 1:
        gaps.append(Message("Captured cards that were not named count as still out."))
    elif len(origin.seen) < max(taken):
        gaps.append(
            Message(
                "Of the {taken} cards captured, seen names {count}; "
                "the rest may be any unseen cards.",
                taken=max(taken),
                count=len(origin.seen),
            )
        )
    return gaps

"""A snapshot from one seat: a hand, and whatever else the player remembers.

What is left open is filled in with the earliest moment of the round that fits all that is given.
"""

from collections.abc import Mapping

from pisti_fast._base.arguments import BySide, read_by_side
from pisti_fast._base.errors import PositionError
from pisti_fast._base.language import Message
from pisti_fast._cards.card import Card, Named
from pisti_fast._cards.lists import Resolver, read_cards
from pisti_fast._game.checks import check_last_hand, read_points, read_score
from pisti_fast._game.origins import Pile, SeenSnapshot, even_split
from pisti_fast._game.position import Setting
from pisti_fast._game.rules import HANDS, Rules
from pisti_fast._game.sides import against, side_at
from pisti_fast._game.view import View
from pisti_fast._reading.bottom import (
    bottom_not_captured,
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
from pisti_fast._reading.moments import Moment, fitting_moments, without_fault


def read_memory(position: Mapping[str, object], rules: Rules) -> View:
    assumed: list[Message] = []
    pile_key = "top" if "top" in position and "pile" not in position else "pile"
    lists = {
        "hand": read_cards("hand", position["hand"]),
        pile_key: _read_pile(position, pile_key),
        "seen": [card for key in ("seen", "hidden") for card in read_cards(key, position.get(key))],
    }
    Resolver(lists)  # a card named twice is the plainest fault, so it is told first
    captured = None
    if "captured" in position:
        captured = read_by_side("captured", position["captured"], 52, rules.sides)
    moments = fitting_moments(position, rules, lists, pile_key, captured)

    named = read_bottom(position, rules, assumed)
    resolver, bottom = _resolve(lists, named, moments, rules)
    hand, seen = resolver.cards("hand"), resolver.cards("seen")
    place = next((key for key in lists if bottom in resolver.cards(key)), None)
    laid = resolver.cards_or_missed(pile_key)
    if bottom is not None and place is not None:
        moments = without_fault(moments, lambda at: _place_fault(bottom, place, at.ply, rules))
    elif bottom is not None:
        moments = without_fault(moments, lambda at: _loss_fault(bottom, at, laid, len(seen), rules))
    moment = moments[0]
    ply, pile = moment.ply, moment.pile(laid)
    is_last_hand = rules._state.hand_index(ply) == HANDS - 1
    if is_last_hand:
        check_last_hand("hand", hand, rules)

    assumed += _guesses(moments, rules)
    is_unplaced = bottom is not None and place is None
    if bottom and is_unplaced and is_last_hand and may_be_captured(rules, *moment, len(seen)):
        seen += (bottom,)
        if None in dealers_last(rules, pile, ply):
            assumed.append(Message("{card} is taken to have been captured.", card=bottom))
    cards = side_at(rules, ply).by_side(captured) if captured else even_split(rules, *moment)
    origin = SeenSnapshot(
        ply, pile, tuple(sorted(seen)), cards, read_points(position, rules, ply), bottom
    )
    if bottom and is_unplaced and not is_last_hand:
        assumed += bottom_not_captured(rules, origin) or _suit_guess(rules, origin, resolver)
    assumed += _gaps(rules, moment, pile, len(seen), captured)
    score = read_score(position.get("score"), rules, ply)
    return View(Setting(rules, score, tuple(assumed), resolver.rank_only), origin, (), hand, ())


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
    last_hand = [rules._state.hand_index(moment.ply) == HANDS - 1 for moment in moments]
    dealer_has_played = moments[-1].ply > rules._state.last_hand_plies()[0]
    keys = [key for key in lists if key != "hand"] if dealer_has_played else []
    if any(last_hand):
        keys.insert(0 if all(last_hand) else len(keys), "hand")
    places = [(key, at) for key in keys for at in range(len(lists[key]))]
    return resolve_with_bottom(lists, bottom, places, among_them=all(last_hand))


def _place_fault(bottom: Card, place: str, ply: int, rules: Rules) -> PositionError | None:
    is_last_hand = rules._state.hand_index(ply) == HANDS - 1
    dealer_has_played = ply > rules._state.last_hand_plies()[0]
    fits = is_last_hand if place == "hand" else dealer_has_played
    return None if fits else misplaced_bottom(bottom, place)


def _loss_fault(
    bottom: Card, moment: Moment, laid: Pile, remembered: int, rules: Rules
) -> PositionError | None:
    """A dealer who no longer holds the bottom card has played it, and it has been forgotten."""
    if rules._state.hand_index(moment.ply) != HANDS - 1:
        return None
    is_in_pile = None in dealers_last(rules, moment.pile(laid), moment.ply)
    is_forgotten = is_in_pile or may_be_captured(rules, *moment, remembered)
    return None if is_forgotten else dealer_lacks_bottom(bottom)


def _suit_guess(rules: Rules, origin: SeenSnapshot, resolver: Resolver) -> list[Message]:
    fallen = dealers_last(rules, origin.pile, origin.ply)
    if may_be_captured(rules, origin.ply, len(origin.pile), 0):
        fallen += origin.seen
    if origin.bottom and may_have_fallen(origin.bottom, fallen, resolver.rank_only):
        return [dealer_holds(origin.bottom)]
    return []


def _guesses(moments: list[Moment], rules: Rules) -> list[Message]:
    """A sentence for each thing that differs between the moments that fit."""
    ply, pile_size = moments[0]
    guesses = []
    if len({rules._state.deal_at(moment.ply) for moment in moments}) > 1:
        guesses.append(Message("This is taken to be deal {deal}.", deal=rules._state.deal_at(ply)))
    if len({rules._state.seat_at(moment.ply) for moment in moments}) > 1:
        guesses.append(
            Message("The seat to move is taken to be {seat}.", seat=rules._state.seat_at(ply))
        )
    if len({moment.pile_size for moment in moments}) > 1:
        guesses.append(Message("The pile is taken to have {count} cards.", count=pile_size))
    return guesses


def _gaps(
    rules: Rules, moment: Moment, pile: Pile, remembered: int, captured: BySide | None
) -> list[Message]:
    gaps = []
    if not pile and captured is None and not remembered:
        gaps.append(Message("No pile was given, so the table is taken to be bare."))
    if None in pile:
        gaps.append(Message("The pile's cards that were not named may be any unseen cards."))
    if captured is None and moment.taken:
        shares = side_at(rules, moment.ply).ours_first(even_split(rules, *moment))
        gaps.append(
            Message(
                "captured was not given, so the cards are taken to be shared {us} to {them}.",
                us=shares[0],
                them=against(shares[1:]),
            )
        )
    if remembered < moment.taken:
        gaps.append(
            Message(
                "Of the {taken} cards captured, seen names {count}; "
                "the rest may be any unseen cards.",
                taken=moment.taken,
                count=remembered,
            )
        )
    return gaps

"""A snapshot from one seat: a hand, and whatever else the player remembers.

What is left open is filled in with the earliest moment of the round that fits all that is given.
"""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from pisti_fast._bottom import (
    dealer_lacks_bottom,
    misplaced_bottom,
    read_bottom,
    read_one,
    resolve_with_bottom,
)
from pisti_fast._cards import Card
from pisti_fast._checks import (
    MOST_POINTS,
    captured_fault,
    check_last_hand,
    pile_fault,
    read_score,
)
from pisti_fast._errors import PositionError
from pisti_fast._i18n import Message
from pisti_fast._naming import Named, Resolver, read_cards
from pisti_fast._origins import Pile, SeenSnapshot, even_split
from pisti_fast._position import Context
from pisti_fast._rules import CENTRE, HAND_SIZE, HANDS, PLAYS, Rules
from pisti_fast._values import Pair, read_int, read_pair, turned
from pisti_fast._view import View

_USUAL_PILE = 3  # cards in a pile of several, when nothing else tells


class _Moment(NamedTuple):
    ply: int
    pile_size: int

    @property
    def taken(self) -> int:
        return CENTRE + self.ply - self.pile_size


def read_memory(position: Mapping[str, object], rules: Rules) -> View:
    assumed: list[Message] = []
    pile_key = "top" if "top" in position and "pile" not in position else "pile"
    lists = {
        "hand": read_cards("hand", position["hand"]),
        pile_key: _read_pile(position, pile_key),
        "seen": read_cards("seen", position.get("seen"))
        + read_cards("hidden", position.get("hidden")),
    }
    moments = _moments(position, len(lists["hand"]), _pile_sizes(position, lists[pile_key]), rules)
    resolver, bottom = _resolve(lists, position, moments, rules, assumed)
    hand, seen, laid = (
        resolver.cards("hand"),
        resolver.cards("seen"),
        resolver.cards_or_missed(pile_key),
    )

    def pile_at(moment: _Moment) -> Pile:
        return (None,) * (moment.pile_size - len(laid)) + laid

    captured = read_pair("captured", position["captured"], 52) if "captured" in position else None
    if captured is not None:
        moments = _fitting(moments, lambda at: captured_fault(captured, at.pile_size, at.ply))
    moments = _fitting(moments, lambda at: pile_fault(pile_key, pile_at(at), at.ply))
    moments = _fitting(moments, lambda at: _seen_fault(len(seen), at))
    if bottom is not None:
        place = next((key for key in lists if bottom in resolver.cards(key)), None)
        moments = _fitting(moments, lambda at: _bottom_fault(bottom, place, at.ply, rules))
    moment = moments[0]
    ply, pile = moment.ply, pile_at(moment)
    if rules._hand_index(ply) == HANDS - 1:
        check_last_hand("hand", hand, rules)

    assumed += _guesses(moments, rules)
    if bottom is not None and bottom not in (*hand, *seen, *laid):
        if rules._hand_index(ply) == HANDS - 1:
            pile, seen = _with_bottom_played(bottom, pile, seen, moment)
        elif ply > rules._last_hand_plies()[0] and (None in pile or len(seen) < moment.taken):
            assumed.append(Message("The dealer is taken to hold {card} still.", card=bottom))
    assumed += _gaps(moment, pile, len(seen), captured)
    cards = turned(captured, ply) if captured else even_split(*moment)
    points = turned(read_pair("points", position.get("points", (0, 0)), MOST_POINTS), ply)
    score = read_score(position.get("score"), rules, ply)
    context = Context(rules, score, tuple(assumed), resolver.rank_only)
    return View(
        context, SeenSnapshot(ply, pile, tuple(sorted(seen)), cards, points, bottom), (), hand, ()
    )


def _read_pile(position: Mapping[str, object], pile_key: str) -> list[Named]:
    top = read_one("top", position.get("top"))
    if pile_key == "top":
        return [top] if top else []
    pile = read_cards("pile", position.get("pile"), missed=True)
    if top is not None and pile[-1:] != [top]:
        message = Message("top is not the last card of pile. Give only one of the two.")
        raise PositionError(message, "mixed_forms", "top")
    return pile


def _pile_sizes(position: Mapping[str, object], laid: list[Named]) -> list[int]:
    """The sizes that the pile may have, the likeliest first."""
    only_top = bool(laid) and "pile" not in position
    if "pile_size" not in position:
        several = sorted(range(2, 52), key=lambda size: abs(size - _USUAL_PILE))
        return several if only_top else [len(laid)]
    size = read_int("pile_size", position["pile_size"], int(only_top), 51)
    if not only_top and size != len(laid):
        message = Message(
            "pile_size goes with top. Give top and pile_size, or the whole pile as pile."
        )
        raise PositionError(message, "mixed_forms", "pile_size")
    return [size]


def _moments(
    position: Mapping[str, object], hand_size: int, pile_sizes: list[int], rules: Rules
) -> list[_Moment]:
    if not 0 < hand_size <= HAND_SIZE:
        message = Message("hand must have 1 to 4 cards, not {count}.", count=hand_size)
        raise PositionError(message, "bad_size", "hand")
    plies = [ply for ply in range(PLAYS) if rules._hand_size_at(ply) == hand_size]
    if "seat" in position:
        seat = read_int("seat", position["seat"], 1, rules.players)
        plies = [ply for ply in plies if rules._seat_at(ply) == seat]
    if "deal" in position:
        deal = read_int("deal", position["deal"], 1, rules.deals)
        plies = [ply for ply in plies if rules._deal_at(ply) == deal]
    moments = [_Moment(ply, size) for ply in plies for size in pile_sizes]
    return [moment for moment in moments if moment.taken >= 0] or moments


def _resolve(
    lists: Mapping[str, list[Named]],
    position: Mapping[str, object],
    moments: list[_Moment],
    rules: Rules,
    assumed: list[Message],
) -> tuple[Resolver, Card | None]:
    named = read_bottom(position.get("bottom"), rules, assumed)
    last_hand = [rules._hand_index(moment.ply) == HANDS - 1 for moment in moments]
    keys = [key for key in lists if any(last_hand) or key != "hand"]
    places = [(key, at) for key in keys for at in range(len(lists[key]))]
    return resolve_with_bottom(lists, named, places, among_them=all(last_hand))


def _fitting(
    moments: list[_Moment], fault: Callable[[_Moment], PositionError | None]
) -> list[_Moment]:
    """The moments without this fault; if there are none, the latest one's fault is raised."""
    fitting = [moment for moment in moments if fault(moment) is None]
    latest = max(moments, key=lambda moment: moment.ply)
    if not fitting and (error := fault(latest)):
        raise error
    return fitting


def _seen_fault(count: int, moment: _Moment) -> PositionError | None:
    if count <= moment.taken:
        return None
    message = Message(
        "seen lists more cards ({count}) than can have been captured ({taken}). "
        "Check seen, deal and captured.",
        count=count,
        taken=moment.taken,
    )
    return PositionError(message, "bad_count", "seen")


def _bottom_fault(bottom: Card, place: str | None, ply: int, rules: Rules) -> PositionError | None:
    is_last_hand = rules._hand_index(ply) == HANDS - 1
    dealer_has_played = ply > rules._last_hand_plies()[0]
    if place is None:
        return dealer_lacks_bottom(bottom) if is_last_hand and not dealer_has_played else None
    fits = is_last_hand if place == "hand" else dealer_has_played
    return None if fits else misplaced_bottom(bottom, place)


def _with_bottom_played(
    bottom: Card, pile: Pile, seen: tuple[Card, ...], moment: _Moment
) -> tuple[Pile, tuple[Card, ...]]:
    """The dealer no longer holds the bottom card, so it is among the cards not remembered."""
    if len(seen) < moment.taken:
        return pile, (*seen, bottom)
    if None not in pile:
        raise dealer_lacks_bottom(bottom)
    at = pile.index(None)
    return (*pile[:at], bottom, *pile[at + 1 :]), seen


def _guesses(moments: list[_Moment], rules: Rules) -> list[Message]:
    """A sentence for each thing that differs between the moments that fit."""
    ply, pile_size = moments[0]
    guesses = []
    if len({rules._deal_at(moment.ply) for moment in moments}) > 1:
        guesses.append(Message("This is taken to be deal {deal}.", deal=rules._deal_at(ply)))
    if len({rules._seat_at(moment.ply) for moment in moments}) > 1:
        guesses.append(Message("The seat to move is taken to be {seat}.", seat=rules._seat_at(ply)))
    if len({moment.pile_size for moment in moments}) > 1:
        guesses.append(Message("The pile is taken to have {count} cards.", count=pile_size))
    return guesses


def _gaps(moment: _Moment, pile: Pile, remembered: int, captured: Pair | None) -> list[Message]:
    gaps = []
    if not pile:
        gaps.append(Message("No pile was given, so the table is taken to be bare."))
    if None in pile:
        gaps.append(Message("The pile's cards that were not named may be any unseen cards."))
    if captured is None and moment.taken:
        us, them = turned(even_split(*moment), moment.ply)
        gaps.append(
            Message(
                "captured was not given, so the cards are taken to be shared {us} to {them}.",
                us=us,
                them=them,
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

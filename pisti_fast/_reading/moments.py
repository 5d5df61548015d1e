"""When in the round a snapshot from one seat may have been taken."""

from collections.abc import Callable, Mapping

from pisti_fast._base.arguments import BySide, read_int
from pisti_fast._base.errors import PositionError
from pisti_fast._base.language import Message
from pisti_fast._cards.card import Named
from pisti_fast._cards.numbers import JACK
from pisti_fast._game.checks import captured_fault, pile_fault
from pisti_fast._game.origins import Moment
from pisti_fast._game.rules import HAND_SIZE, PLAYS, Rules
from pisti_fast._game.sides import side_at

_USUAL_PILE = 3  # cards in a pile of several, when nothing else tells


def fitting_moments(
    position: Mapping[str, object],
    rules: Rules,
    lists: Mapping[str, list[Named]],
    pile_key: str,
    captured: BySide | None,
) -> list[Moment]:
    """The moments that fit the sizes and counts given: the earliest first, and never none."""
    laid, since = lists[pile_key], len(lists["since"])
    sizes = _pile_sizes(position, laid)
    plies = [ply - since for ply in _plies(position, len(lists["hand"]), rules) if ply >= since]
    if not plies:
        message = Message("since has more plays than can have been made. Check it, and deal.")
        raise PositionError(message, "bad_size", "since")
    moments = [Moment(ply, size) for ply in plies for size in sizes]
    moments = [moment for moment in moments if moment.taken >= 0] or moments
    moments = without_fault(moments, lambda at: pile_fault(pile_key, at.pile(laid), at.ply))
    if captured is not None:
        moments = _adding_up(moments, sum(captured))
        movers_first = side_at(rules, -since).ours_first(captured)
        moments = without_fault(
            moments, lambda at: captured_fault(rules, movers_first, at.pile_size, at.ply)
        )
    return without_fault(moments, lambda at: _seen_fault(len(lists["seen"]), at))


def without_fault(
    moments: list[Moment], fault: Callable[[Moment], PositionError | None]
) -> list[Moment]:
    """The moments without this fault; if there are none, the latest one's fault is raised."""
    fitting = [moment for moment in moments if fault(moment) is None]
    if not fitting and (error := fault(max(moments, key=lambda at: (at.ply, at.taken)))):
        raise error
    return fitting


def _pile_sizes(position: Mapping[str, object], laid: list[Named]) -> list[int]:
    """The sizes that the pile may have, the likeliest first."""
    only_top = bool(laid) and "pile" not in position
    if only_top and laid[0] and laid[0].rank == JACK and "pile_size" not in position:
        message = Message(
            "top is {card}, but a jack on a pile captures it. If it lies alone, give it as pile.",
            card=laid[0],
        )
        raise PositionError(message, "impossible_pile", "top")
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


def _plies(position: Mapping[str, object], hand_size: int, rules: Rules) -> list[int]:
    if not 0 < hand_size <= HAND_SIZE:
        message = Message("hand must have 1 to 4 cards, not {count}.", count=hand_size)
        raise PositionError(message, "bad_size", "hand")
    plies = [ply for ply in range(PLAYS) if rules._state.hand_size_at(ply) == hand_size]
    if "seat" in position:
        seat = read_int("seat", position["seat"], 1, rules.players)
        plies = [ply for ply in plies if rules._state.seat_at(ply) == seat]
    if "deal" in position:
        deal = read_int("deal", position["deal"], 1, rules.deals)
        plies = [ply for ply in plies if rules._state.deal_at(ply) == deal]
    return plies


def _adding_up(moments: list[Moment], total: int) -> list[Moment]:
    fitting = [moment for moment in moments if moment.taken == total]
    if not fitting and len(moments) > 1:
        nearest = min(moments, key=lambda moment: abs(moment.taken - total))
        message = Message(
            "captured adds up to {given}, which cannot be with this hand and pile; "
            "the nearest that can is {nearest}. Check captured.",
            given=total,
            nearest=nearest.taken,
        )
        raise PositionError(message, "bad_count", "captured")
    return fitting or moments


def _seen_fault(count: int, moment: Moment) -> PositionError | None:
    if count <= moment.taken:
        return None
    message = Message(
        "seen lists more cards ({count}) than can have been captured ({taken}). "
        "Check seen, deal and captured.",
        count=count,
        taken=moment.taken,
    )
    return PositionError(message, "bad_count", "seen")

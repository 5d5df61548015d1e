"""The bottom card: the one card that a position may rightly name twice."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from pisti_fast._base.arguments import read_bool
from pisti_fast._base.errors import PositionError
from pisti_fast._base.language import Message
from pisti_fast._cards.card import Card, Named, plainest
from pisti_fast._cards.lists import Resolver, read_cards
from pisti_fast._cards.numbers import Rank
from pisti_fast._game.checks import check_bottom
from pisti_fast._game.origins import Pile
from pisti_fast._game.rules import CENTRE, Rules

Place = tuple[str, int]  # a key, and an index into its cards


def read_one(key: str, value: object) -> Card | Rank | None:
    named = read_cards(key, value, missed=key == "bottom")
    if len(named) > 1:
        message = Message("{key} must be one card, not {count}.", key=key, count=len(named))
        raise PositionError(message, "bad_size", key)
    return named[0] if named else None


def read_bottom(
    position: Mapping[str, object],
    rules: Rules,
    assumed: list[Message],
    *,
    is_one_seats: bool = False,
) -> Card | Rank | None:
    bottom = read_one("bottom", position.get("bottom"))
    is_known = read_bool("bottom_known", position.get("bottom_known", False))
    if is_known and (bottom is None or not (is_one_seats or "hand" in position)):
        message = Message("bottom_known goes with hand, and with bottom, which names the card.")
        raise PositionError(message, "missing_key", "bottom_known")
    if bottom is not None and not rules.show_bottom and not is_known:
        assumed.append(Message("show_bottom is false, so the bottom card given was not used."))
        if "hand" in position:
            assumed.append(Message("If you know that card all the same, set bottom_known."))
        return None
    if bottom is not None:
        check_bottom("bottom", bottom if isinstance(bottom, Card) else Card(4 * bottom.rank), rules)
    return bottom


def resolve_with_bottom(
    lists: Mapping[str, list[Named]],
    bottom: Card | Rank | None,
    places: Sequence[Place],
    *,
    among_them: bool,
) -> tuple[Resolver, Card | None]:
    """Give the bare ranks their suits, when the bottom card may also lie at one of `places`.

    It is taken to lie there only if it is known to be `among_them`, or if its rank has no fifth
    card to spare.
    """
    if bottom is None:
        return Resolver(lists), None
    everything = [card for named in lists.values() for card in named if card is not None]
    must_match = among_them or sum(card.rank == bottom.rank for card in everything) >= 4
    alike = [(k, at) for k, at in places if (card := lists[k][at]) and card.rank == bottom.rank]
    if isinstance(bottom, Card):
        bare = [(key, at) for key, at in alike if isinstance(lists[key][at], Rank)]
        if must_match and bare and bottom not in everything:
            key, at = bare[0]
            lists = {**lists, key: [*lists[key][:at], bottom, *lists[key][at + 1 :]]}
        return Resolver(lists, taken=[bottom]), bottom
    resolver = Resolver(lists)
    if must_match and alike:
        first_key = alike[0][0]
        there = [resolver.cards_or_missed(key)[at] for key, at in alike if key == first_key]
        return resolver, next(card for card in plainest(bottom) if card in there)
    return resolver, resolver.stand_in("bottom", bottom)


def misplaced_bottom(bottom: Card, key: str) -> PositionError:
    message = Message(
        "{card} is the bottom card, so it comes to the dealer in the last deal, and cannot be "
        "where {key} has it. Check bottom and {key}.",
        card=bottom,
        key=key,
    )
    return PositionError(message, "misplaced_bottom", "bottom")


def dealer_holds(bottom: Card) -> Message:
    return Message("The dealer is taken to hold {card} still.", card=bottom)


def may_have_fallen(bottom: Card, fallen: Iterable[Card | None], bare: Collection[Card]) -> bool:
    """Whether one of the cards `fallen` may be the bottom card, as a suit was left out."""
    alike = [card for card in fallen if card is not None and card.rank == bottom.rank]
    return any(card in bare or bottom in bare for card in alike)


def dealers_last(rules: Rules, laid: Pile, ply: int) -> Pile:
    """Those of the cards `laid` just before `ply` that came from the dealer's last hand."""
    plies = rules._state.last_hand_plies()
    return tuple(card for at, card in enumerate(laid, ply - len(laid)) if at in plies)


def may_be_captured(rules: Rules, ply: int, pile_size: int, remembered: int) -> bool:
    """Whether a card of the dealer's last hand may be among a snapshot's forgotten cards."""
    is_captured = rules._state.last_hand_plies()[0] < ply - pile_size
    return is_captured and remembered < CENTRE + ply - pile_size


def dealer_lacks_bottom(bottom: Card) -> PositionError:
    message = Message(
        "bottom is {card}, but that is not among the dealer's last four cards. Check bottom.",
        card=bottom,
    )
    return PositionError(message, "misplaced_bottom", "bottom")


def bottom_is_not_last(bottom: Named, key: str, last: Card) -> PositionError:
    message = Message(
        "bottom is {card}, but {key} ends with {last}. Leave bottom out, or mend {key}.",
        card=bottom,
        key=key,
        last=last,
    )
    return PositionError(message, "misplaced_bottom", "bottom")

"""Positions that give every card's place without a deck: a finished round, and a snapshot."""

from collections.abc import Mapping, Sequence

from pisti_fast._base.arguments import read_by_side
from pisti_fast._base.errors import PositionError
from pisti_fast._base.language import Message
from pisti_fast._cards.card import CARDS, Card, Named
from pisti_fast._cards.lists import read_cards
from pisti_fast._cards.numbers import JACK
from pisti_fast._game.checks import (
    captured_fault,
    check_bottom,
    check_last_hand,
    check_seat_and_deal,
    check_start,
    most_cards_left_out,
    pile_fault,
    read_points,
    read_score,
)
from pisti_fast._game.origins import Dealt, Moment, OpenSnapshot
from pisti_fast._game.position import Setting
from pisti_fast._game.round import Round
from pisti_fast._game.rules import HAND_SIZE, HANDS, PLAYS, Rules
from pisti_fast._game.sides import side_at
from pisti_fast._reading.bottom import (
    bottom_is_not_last,
    dealer_lacks_bottom,
    misplaced_bottom,
    read_bottom,
    resolve_with_bottom,
)


def read_finished(position: Mapping[str, object], rules: Rules) -> Round:
    """A round from `start` and all 48 plays."""
    assumed: list[Message] = []
    lists = {key: read_cards(key, position.get(key)) for key in ("start", "played", "hidden")}
    if len(lists["played"]) != PLAYS:
        message = Message(
            "With start, played must have all 48 cards, not {count}. "
            "For an unfinished round give deck, or hands.",
            count=len(lists["played"]),
        )
        raise PositionError(message, "bad_size", "played")
    places = [("played", ply) for ply in rules._state.last_hand_plies()]
    named = read_bottom(position, rules, assumed)
    resolver, bottom = resolve_with_bottom(lists, named, places, among_them=True)
    start, played = resolver.cards("start"), resolver.cards("played")
    check_start(start)
    hidden = [card for card in CARDS if card not in start and card not in played]

    hands: list[list[Card]] = [[] for _ in range(HANDS)]
    for ply, card in enumerate(played):
        hands[rules._state.hand_index(ply)].append(card)
    check_last_hand("played", hands[-1], rules)
    if bottom is not None and bottom not in hands[-1]:
        raise dealer_lacks_bottom(bottom)
    if bottom is None and rules.show_bottom:
        assumed.append(Message("The bottom card was not given, so it counts as not seen."))
    # Sorted, as the order of a hand would tell a seat's view the plays to come.
    hands = [sorted(hand) for hand in hands]
    last = bottom or next((card for card in hands[-1] if card.rank != JACK), hands[-1][-1])
    hands[-1].sort(key=lambda card: card == last)

    deck = bytes([*start, *hidden, *(card for hand in hands for card in hand)])
    score = read_score(position.get("score"), rules, PLAYS)
    setting = Setting(rules, score, tuple(assumed), resolver.rank_only)
    return Round(setting, Dealt(deck, whole=False, bottom_seen=bottom is not None), bytes(played))


def read_open_snapshot(position: Mapping[str, object], rules: Rules) -> Round:
    """A round from `hands`, `stock` and `pile`, and any plays that followed."""
    assumed: list[Message] = []
    named_hands = _read_hands(position["hands"], rules)
    lists = {"hands": [card for hand in named_hands for card in hand]}
    lists |= {key: read_cards(key, position.get(key)) for key in ("stock", "pile")}
    sizes = [len(hand) for hand in named_hands]
    ply = _ply_of(sizes, len(lists["stock"]), rules)
    check_seat_and_deal(position, ply, rules)

    named = read_bottom(position, rules, assumed)
    unplayed = ply <= rules._state.last_hand_plies()[0]
    places = [("hands", at) for at in range(sum(sizes[:-1]), sum(sizes))]
    if lists["stock"]:
        places = [("stock", len(lists["stock"]) - 1)]
    resolver, bottom = resolve_with_bottom(lists, named, places, among_them=unplayed)
    held, stock, pile = (resolver.cards(key) for key in ("hands", "stock", "pile"))
    hands = [bytes(held[sum(sizes[:seat]) :][:size]) for seat, size in enumerate(sizes)]
    if stock and rules.show_bottom:
        check_bottom("stock", stock[-1], rules)
        if bottom not in (None, stock[-1]):
            raise bottom_is_not_last(bottom, "stock", stock[-1])
        bottom = stock[-1]
    elif not stock:
        _check_last_deal(bottom, held[: sum(sizes[:-1])], held[sum(sizes[:-1]) :], rules)
    if fault := pile_fault("pile", pile, ply):
        raise fault

    captured = None
    if "captured" in position:
        captured = read_by_side("captured", position["captured"], 52, rules.sides)
        if fault := captured_fault(rules, captured, len(pile), ply):
            raise fault
        captured = side_at(rules, ply).by_side(captured)
    else:
        assumed.append(most_cards_left_out())
    points = read_points(position, rules, side_at(rules, ply))

    hands += [bytes(stock[at : at + HAND_SIZE]) for at in range(0, len(stock), HAND_SIZE)]
    all_hands = (b"",) * (HANDS - len(hands)) + (*hands,)
    has_points = "points" in position or not Moment(ply, len(pile)).taken
    origin = OpenSnapshot(ply, pile, all_hands, captured, points, bottom, has_points)
    score = read_score(position.get("score"), rules, ply)
    snapshot = Round(Setting(rules, score, tuple(assumed), resolver.rank_only), origin)
    return snapshot._after(read_cards("played", position.get("played")))


def _check_last_deal(
    bottom: Card | None, others: Sequence[Card], dealers: Sequence[Card], rules: Rules
) -> None:
    check_last_hand("hands", dealers, rules)
    if bottom is not None and bottom in others:
        raise misplaced_bottom(bottom, "hands")
    if bottom is not None and bottom not in dealers and len(dealers) == HAND_SIZE:
        raise dealer_lacks_bottom(bottom)


def _read_hands(value: object, rules: Rules) -> list[list[Named]]:
    hands = value.split("/", 8) if isinstance(value, str) else value
    if not isinstance(hands, list | tuple) or len(hands) != rules.players:
        message = Message(
            "hands must list {players} hands, seat 1 first, parted by / and with - for an empty "
            "one. For another number of players, set players.",
            players=rules.players,
        )
        raise PositionError(message, "bad_size", "hands")
    return [read_cards("hands", hand) for hand in hands]


def _ply_of(sizes: list[int], stock: int, rules: Rules) -> int:
    """How many plays have been made: the seats that have played this turn hold one card fewer."""
    if not 0 < sizes[-1] <= HAND_SIZE or sizes != sorted(sizes) or sizes[-1] - sizes[0] > 1:
        message = Message(
            "In hands, the sizes {sizes} cannot be. Seat 1 comes first; the seats yet to play "
            "this turn hold 1 to 4 cards each, and those before them one fewer.",
            sizes=", ".join(map(str, sizes)),
        )
        raise PositionError(message, "bad_size", "hands")
    deal = HAND_SIZE * rules.players
    if stock % deal or stock >= PLAYS:
        message = Message(
            "stock must hold whole deals of {deal} cards, {most} at most; not {count}.",
            deal=deal,
            most=PLAYS - deal,
            count=stock,
        )
        raise PositionError(message, "bad_size", "stock")
    return PLAYS - stock - sum(sizes)

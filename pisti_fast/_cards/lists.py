"""From lists of cards as they were given to cards: no card twice, and a suit for each bare rank."""

from collections.abc import Iterable, Mapping

from pisti_fast._base.arguments import known_keys
from pisti_fast._base.errors import CardError, InputError, PositionError, quoted
from pisti_fast._base.language import Message
from pisti_fast._cards.card import CARDS, Card, Named, cards_of_text, plainest
from pisti_fast._cards.numbers import MOST_ITEMS, Rank, too_long

Cards = str | Iterable[int | str | Mapping[str, object]]


def read_cards(key: str | None, value: object, *, missed: bool = False) -> list[Named]:
    """A list of cards, as a string or an array. `missed` allows cards that were not seen."""
    if value is None:
        return []
    try:
        named = _read_items(value)
        if not missed and None in named:
            raise CardError(
                Message(
                    "A card that was not seen can stand only in the pile or the plays of a hint. "
                    "Name the card."
                ),
                "unseen_card",
            )
    except CardError as error:
        raise (error if key is None else in_key(key, error)) from None
    return named


def in_key(key: str, error: InputError) -> CardError:
    message = Message("In {key}: {problem}", key=key, problem=error.message)
    return CardError(message, error.code, key)


def _read_items(value: object) -> list[Named]:
    if isinstance(value, str | int | Mapping):
        return _read_item(value)
    if isinstance(value, bytes) or not isinstance(value, Iterable):
        raise CardError(Message("{text} is not a card.", text=quoted(value)), "bad_card")
    named: list[Named] = []
    for count, item in enumerate(value):
        if count >= MOST_ITEMS or len(named) > MOST_ITEMS:
            raise too_long()
        named += _read_item(item)
    return named


def _read_item(item: object) -> list[Named]:
    if isinstance(item, str):
        return cards_of_text(item)
    if item is None or isinstance(item, Card | Rank):
        return [item]
    if isinstance(item, Mapping):
        return [_read_object(item)]
    if type(item) is int and 2 <= item <= 10:  # JSON's [7, "K"]
        return [Rank(item - 1)]
    raise CardError(Message("{text} is not a card.", text=quoted(item)), "bad_card")


def _read_object(item: Mapping[str, object]) -> Named:
    """`{"suit": "hearts", "rank": 7}`. The suit, or both, may be unknown."""
    from pisti_fast._cards.words import MISSED, RANKS, SUITS, fold

    def word(value: object) -> str:
        if isinstance(value, int | float) and not isinstance(value, bool):
            return str(int(value)) if value in range(1, 15) else ""  # 0 may be the ace or the ten
        return "?" if value is None else fold(value.strip()[:40]) if isinstance(value, str) else ""

    try:
        halves = known_keys(item, ("rank", "value", "suit"))
    except InputError:
        halves = {}
    if len(halves.keys() - {"suit"}) == 1:
        rank, suit = word(halves.get("rank", halves.get("value"))), word(halves.get("suit"))
        if rank in RANKS and SUITS.get(suit, -1) >= 0:
            return CARDS[4 * RANKS[rank] + SUITS[suit]]
        if suit in MISSED and (rank in RANKS or rank in MISSED):
            return Rank(RANKS[rank]) if rank in RANKS else None
    message = Message(
        'An object is not a card, unless it is like {{"rank": "7", "suit": "hearts"}}.'
    )
    raise CardError(message, "bad_card")


class Resolver:
    """Turns the named cards of a position's keys into cards, no card standing in two places."""

    def __init__(self, lists: Mapping[str, list[Named]], taken: Iterable[Card] = ()) -> None:
        self._taken = set(taken)
        self._stand_ins: set[Card] = set()
        places: dict[Card, str] = {}
        for key, named in lists.items():
            for card in named:
                if isinstance(card, Card):
                    if card in places:
                        raise named_twice(card, places[card], key)
                    places[card] = key
        self._taken.update(places)
        self._lists = {
            key: tuple([self.stand_in(key, c) if isinstance(c, Rank) else c for c in named])
            for key, named in lists.items()
        }

    def free(self, named: Rank) -> list[Card]:
        return [card for card in plainest(named) if card not in self._taken]

    def stand_in(self, key: str, named: Rank) -> Card:
        """A card of this rank that is named nowhere else."""
        free = self.free(named)
        if not free:
            message = Message(
                "In {key}, {rank} is a fifth card of its rank. Take one out.",
                key=key,
                rank=str(named),
            )
            raise PositionError(message, "duplicate_card", key)
        self._taken.add(free[0])
        self._stand_ins.add(free[0])
        return free[0]

    def cards(self, key: str) -> tuple[Card, ...]:
        """The cards of a key that were seen."""
        return tuple([card for card in self._lists[key] if card is not None])

    def cards_or_missed(self, key: str) -> tuple[Card | None, ...]:
        return self._lists[key]

    @property
    def rank_only(self) -> frozenset[Card]:
        return frozenset(self._stand_ins)


def named_twice(card: Card, first: str, second: str) -> PositionError:
    if first == second:
        message = Message("{card} is in {key} twice. Take one out.", card=card, key=first)
    else:
        message = Message(
            "{card} is both in {first} and in {second}. Take it out of one.",
            card=card,
            first=first,
            second=second,
        )
    return PositionError(message, "duplicate_card", second)


def from_python(cards: Cards) -> object:
    """Cards from Python code, where an int is a card's number; in a position it is a rank."""
    if isinstance(cards, str | Mapping) or not isinstance(cards, Iterable):
        return Card(cards) if isinstance(cards, int) else cards
    return (card if isinstance(card, str | Mapping) else Card(card) for card in cards)


def parse_cards(cards: Cards) -> tuple[Card, ...]:
    """Read a list of distinct cards, as JSON writes them or as people type them."""
    return Resolver({"cards": read_cards(None, from_python(cards))}).cards("cards")

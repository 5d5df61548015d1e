"""What a bot is told.

The members of BotView run as they stand in an uncompiled bot, and Numba compiles the same source
for a compiled one. The functions above them have compiled forms in numba_view.py.
"""

from typing import Any, NamedTuple, cast

from pisti_fast import Card
from pisti_fast._cards.card import CARDS, cards_in, names
from pisti_fast._game.rules import CENTRE, HAND_SIZE, HIDDEN_SEEN_BY, PLAYS
from solver._arena.bots.queries import BotViewState, Query

_MOST_CHOICES = 1 << 30


def ask(view: "BotView", query: Query, argument: int) -> int:
    return view._state.ask(query, argument)


def card_set(view: "BotView", query: Query) -> tuple[Card, ...]:
    return cards_in(ask(view, query, 0))


def by_side(view: "BotView", query: Query) -> tuple[int, ...]:
    return tuple([ask(view, query, side) for side in range(ask(view, Query.SIDES, 0))])


def pile_between(view: "BotView", first: int, end: int) -> tuple[Card | None, ...]:
    laid = [ask(view, Query.LAID, place) for place in range(first, end)]
    return tuple([CARDS[card] if card >= 0 else None for card in laid])


def cards_between(view: "BotView", first: int, end: int) -> tuple[Card, ...]:
    return cast(tuple[Card, ...], pile_between(view, first, end))


class BotRules(NamedTuple):
    """The house rules, under the names that Rules has."""

    players: int
    target: int
    jack_pisti: int
    last_card_pisti: bool
    hidden_seen_by: str
    show_bottom: bool
    teams: bool
    sides: int


class BotView:
    """What the seat to move knows, as a bot is given it. Figures by side have its own first."""

    __slots__ = ("_state",)

    def __init__(self, state: BotViewState) -> None:
        self._state = state

    @property
    def hand(self) -> tuple[Card, ...]:
        """The cards that may be played, lowest first."""
        return card_set(self, Query.HAND)

    @property
    def top(self) -> Card | None:
        """The top card of the pile; None on a bare table."""
        if ask(self, Query.PILE_SIZE, 0) == 0:
            return None
        return Card(ask(self, Query.LAID, CENTRE + ask(self, Query.PLY, 0) - 1))

    @property
    def pile(self) -> tuple[Card | None, ...]:
        """The pile from bottom to top; None is a card that is face down."""
        end = CENTRE + ask(self, Query.PLY, 0)
        return pile_between(self, end - ask(self, Query.PILE_SIZE, 0), end)

    @property
    def pile_size(self) -> int:
        return ask(self, Query.PILE_SIZE, 0)

    @property
    def pile_points(self) -> int:
        """What the face-up cards of the pile are worth."""
        return ask(self, Query.PILE_POINTS, 0)

    @property
    def start(self) -> tuple[Card, ...]:
        """The centre cards that were turned up."""
        return cards_between(self, CENTRE - ask(self, Query.TURNED, 0), CENTRE)

    @property
    def played(self) -> tuple[Card, ...]:
        """Every play of the round so far, in order."""
        return cards_between(self, CENTRE, CENTRE + ask(self, Query.PLY, 0))

    @property
    def bottom(self) -> Card | None:
        """The bottom card, if it was shown."""
        card = ask(self, Query.BOTTOM, 0)
        return Card(card) if card >= 0 else None

    @property
    def hidden(self) -> tuple[Card, ...]:
        """The hidden centre cards that this seat has seen."""
        return card_set(self, Query.HIDDEN)

    @property
    def seen(self) -> tuple[Card, ...]:
        """The captured cards that this seat knows of."""
        return card_set(self, Query.SEEN)

    @property
    def unseen(self) -> tuple[Card, ...]:
        """The cards whose place this seat does not know."""
        return card_set(self, Query.UNSEEN)

    @property
    def seat(self) -> int:
        """From 1; the last seat deals."""
        return ask(self, Query.PLY, 0) % ask(self, Query.PLAYERS, 0) + 1

    @property
    def deal_number(self) -> int:
        """The deal in progress, from 1."""
        return ask(self, Query.PLY, 0) // (HAND_SIZE * ask(self, Query.PLAYERS, 0)) + 1

    @property
    def cards_left(self) -> int:
        """How many plays are still to come, this one included."""
        return PLAYS - ask(self, Query.PLY, 0)

    @property
    def points(self) -> tuple[int, ...]:
        """The points won so far in this round, as far as this seat has seen them."""
        return by_side(self, Query.POINTS)

    @property
    def captured(self) -> tuple[int, ...]:
        """How many cards have been taken."""
        return by_side(self, Query.CAPTURED)

    @property
    def in_match(self) -> bool:
        return ask(self, Query.IN_MATCH, 0) != 0

    @property
    def score(self) -> tuple[int, ...]:
        """The match score before this round; all 0 outside a match."""
        return by_side(self, Query.SCORE)

    @property
    def rules(self) -> BotRules:
        packed = ask(self, Query.RULES, 0)
        return BotRules(
            players=packed & 15,
            sides=packed >> 4 & 15,
            teams=packed >> 4 & 15 == 2,
            jack_pisti=packed >> 8 & 31,
            last_card_pisti=packed >> 13 & 1 == 1,
            show_bottom=packed >> 14 & 1 == 1,
            hidden_seen_by=HIDDEN_SEEN_BY[packed >> 15 & 3],
            target=packed >> 17,
        )

    def takes(self, card: int) -> bool:
        """Whether a card would capture the pile."""
        return ask(self, Query.TAKES, Card(card)) != 0

    def gain(self, card: int) -> int:
        """The points that a card would win at once, a pişti included."""
        return ask(self, Query.GAIN, Card(card))

    def unseen_of_rank(self, rank: int) -> int:
        """How many cards of `unseen` have this rank."""
        if not 0 <= rank < 13:
            raise ValueError("a rank is from 0 to 12")
        return ask(self, Query.UNSEEN_OF_RANK, rank)

    def policy(self, card: int) -> float:
        """The network's score for a card in hand, in points: 0 for its best, and else less."""
        if not ask(self, Query.HAND, 0) >> Card(card) & 1:
            raise ValueError("the policy scores only the cards in hand")
        return ask(self, Query.POLICY, Card(card)) / 256

    def belief(self, seat: int, rank: int) -> float:
        """The chance that another seat holds a card of this rank, by this round's plays."""
        players = ask(self, Query.PLAYERS, 0)
        chair = (seat - 1 - ask(self, Query.PLY, 0)) % players - 1
        if not (1 <= seat <= players and chair >= 0 and 0 <= rank < 13):
            raise ValueError("a belief is of another seat, and of a rank from 0 to 12")
        millionths = ask(self, Query.BELIEF, 13 * chair + rank)
        if millionths < 0:
            raise MemoryError
        return millionths / 1e6

    def random_below(self, limit: int) -> int:
        """A whole number from 0 to `limit - 1`, drawn from the seed."""
        if not 0 < limit <= _MOST_CHOICES:
            raise ValueError("the limit must be from 1 to 2**30")
        return ask(self, Query.RANDOM_BELOW, limit)

    def random(self) -> float:
        """A number from 0 up to 1, drawn from the seed."""
        return ask(self, Query.RANDOM_BELOW, _MOST_CHOICES) / _MOST_CHOICES

    def __repr__(self) -> str:
        hand, pile = " ".join(names(self.hand)), " ".join(names(self.pile)) or "-"
        return f"<BotView of seat {self.seat}, deal {self.deal_number}: hand {hand}, pile {pile}>"


def position_of(view: BotView) -> dict[str, Any]:
    """The keys that `read_view` reads back, but for the house rules."""
    lists = {"hand": view.hand, "start": view.start, "played": view.played}
    position: dict[str, Any] = {key: names(cards) for key, cards in lists.items()}
    if view.bottom is not None:
        position["bottom"] = str(view.bottom)
    if view.hidden:
        position["hidden"] = names(view.hidden)
    return position | ({"score": list(view.score)} if view.in_match else {})

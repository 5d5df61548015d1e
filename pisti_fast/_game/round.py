"""A round with every card's place known."""

from contextlib import suppress
from typing import Any

from pisti_fast._base.arguments import BySide, known_keys, read_int
from pisti_fast._base.errors import IllegalPlayError, WrongTypeError
from pisti_fast._base.language import Message
from pisti_fast._cards.card import CARDS, Card, Named, as_cards, names, plainest
from pisti_fast._cards.lists import Cards, Resolver, from_python, read_cards
from pisti_fast._cards.numbers import Rank
from pisti_fast._core.handles import RoundState, shuffled_deck
from pisti_fast._game.checks import check_deck, most_cards_left_out, read_score, round_is_over
from pisti_fast._game.history import History
from pisti_fast._game.origins import Dealt, OpenSnapshot, SeenStart
from pisti_fast._game.position import Position, Setting
from pisti_fast._game.rules import HANDS, PLAYS, RULE_KEYS, STANDARD, Rules, read_rules
from pisti_fast._game.sides import nothing_each
from pisti_fast._game.tally import Play, Tally, itemise, replay
from pisti_fast._game.view import View


class Round(Position):
    """A round with every card's place known. Made by `deal`, `from_deck` and `read_round`."""

    __slots__ = ("_origin",)
    _origin: Dealt | OpenSnapshot
    _state: RoundState

    def __init__(
        self,
        setting: Setting,
        origin: Dealt | OpenSnapshot,
        played: bytes = b"",
        state: RoundState | None = None,
    ) -> None:
        if not isinstance(setting, Setting):
            raise WrongTypeError(
                Message("A Round is made by Round.deal, Round.from_deck or read_round.")
            )
        fill = object.__setattr__
        fill(self, "_setting", setting)
        fill(self, "_origin", origin)
        fill(self, "_state", state or origin.state(setting.rules).after(played))

    @staticmethod
    def deal(
        seed: int | None = None,
        index: int = 0,
        *,
        rules: Rules = STANDARD,
        score: BySide | None = None,
        **house_rules: Any,
    ) -> "Round":
        """The `index`th deal of a seed, the same on every machine; without a seed, a random one.

        House rules may be given as `rules` or one by one, as in `Round.deal(7, players=2)`.
        """
        rules = read_rules(rules)
        if house_rules:
            rules = Rules.from_position(rules.to_position() | known_keys(house_rules, RULE_KEYS))
        if seed is None:
            import secrets

            seed = secrets.randbits(64)
        seed, index = read_int("seed", seed, 0, 2**64 - 1), read_int("index", index, 0, 2**64 - 1)
        deck = shuffled_deck(rules._state, seed, index)
        return Round(Setting(rules), Dealt(deck)).with_score(score)

    @staticmethod
    def from_deck(deck: Cards, played: Cards = (), rules: Rules = STANDARD) -> "Round":
        """The round dealt from 52 cards in dealing order, after the plays in `played`."""
        return Round._from_keys(from_python(deck), from_python(played), read_rules(rules))

    @staticmethod
    def _from_keys(deck: object, played: object, rules: Rules) -> "Round":
        resolver = Resolver({"deck": read_cards("deck", deck)})
        cards = resolver.cards("deck")
        check_deck(cards, rules)
        dealt = Round(Setting(rules, rank_only=resolver.rank_only), Dealt(bytes(cards)))
        return dealt._after(read_cards("played", played))

    def play(self, *cards: int | str) -> "Round":
        """The round after the seat to move plays a card, or after several plays."""
        return self._after(read_cards("played", from_python(cards)))

    def rewind(self, plays: int = 0) -> "Round":
        """The round when only the first `plays` cards of `played` had been played."""
        plays = read_int("plays", plays, 0, len(self._played))
        return Round(self._setting, self._origin, self._played[:plays])

    def with_score(self, score: BySide | None) -> "Round":
        """This round in a match that stands at `score`, the side of `seat` first."""
        pair = read_score(score, self.rules, self.ply)
        return Round(self._setting._replace(score=pair), self._origin, state=self._state)

    def view(self) -> View:
        """What the seat to move knows."""
        if self.is_over:
            raise round_is_over()
        state = self._state.view()
        hidden = self.hidden if state.hidden else ()
        origin, hand = self._origin.public(self.rules), self.hand
        setting = self._setting
        if self.rank_only:  # even the manner in which unseen cards were written is not passed on
            known = frozenset(card for card in self.rank_only if not state.unseen >> card & 1)
            setting = setting._replace(rank_only=known)
        if isinstance(self._origin, OpenSnapshot):
            all_seen = Message("The pile and every captured card are taken to have been seen.")
            # A view's answers average over the cards captured, and so leave nothing out.
            notes = (note for note in setting.assumed if note != most_cards_left_out())
            setting = setting._replace(assumed=(*notes, all_seen))
        return View(setting, origin, (), hand, hidden, state)

    @property
    def is_over(self) -> bool:
        return self.ply == PLAYS

    @property
    def hand(self) -> tuple[Card, ...]:
        """The cards of the seat to move, which are its legal plays."""
        return () if self.is_over else self._held(self.rules._state.hand_index(self.ply))

    @property
    def hands(self) -> tuple[tuple[Card, ...], ...]:
        """Every hand, seat 1 first."""
        dealt = self.deal_number * self.rules.players
        return tuple(map(self._held, range(dealt - self.rules.players, dealt)))

    @property
    def stock(self) -> tuple[Card, ...]:
        """The undealt cards, in dealing order."""
        dealt = self.deal_number * self.rules.players
        return as_cards(b"".join(map(self._origin.hand, range(dealt, HANDS))))

    @property
    def pile(self) -> tuple[Card, ...]:
        """The pile from bottom to top, hidden cards included; empty when the round is over."""
        return self._top_cards(self._state.table["pile"])

    @property
    def played(self) -> tuple[Card, ...]:
        """The plays so far; for a snapshot, those made since."""
        return as_cards(self._played)

    @property
    def deck(self) -> tuple[Card, ...] | None:
        """The 52 cards in dealing order, if the round was given by them."""
        origin = self._origin
        return as_cards(origin.deck) if isinstance(origin, Dealt) and origin.whole else None

    @property
    def start(self) -> tuple[Card, ...]:
        """The centre cards that were turned up; empty for a snapshot."""
        return self._origin.start if isinstance(self._origin, Dealt) else ()

    @property
    def hidden(self) -> tuple[Card, ...]:
        """The centre cards that were left face down; empty for a snapshot."""
        return self._origin.hidden if isinstance(self._origin, Dealt) else ()

    @property
    def bottom(self) -> Card | None:
        """The bottom card, if it was shown."""
        bottom = self._state.record.bottom
        return CARDS[bottom] if bottom >= 0 else None

    @property
    def counts_most_cards(self) -> bool:
        """False for a snapshot without `captured`: nobody can be given the 3 points."""
        return isinstance(self._origin, Dealt) or self._origin.captured is not None

    def plays(self) -> tuple[Play, ...]:
        """What each card of `played` did."""
        record = self._origin.public(self.rules).record(self.rules)
        return replay(self.rules, record, self._origin.pile, self.played)

    @property
    def last_play(self) -> Play | None:
        return self.plays()[-1] if self._played else None

    def tally(self) -> Tally:
        """The score so far, item by item, seat 1's side first."""
        origin, left = self._origin, self._state.record.table["pile"] if self.is_over else 0
        earlier = nothing_each(self.rules) if isinstance(origin, Dealt) else origin.points
        return itemise(self.rules, self._state, self.plays(), earlier, self._top_cards(left))

    @property
    def _played(self) -> bytes:
        return self._state.played

    def _held(self, index: int) -> tuple[Card, ...]:
        return as_cards(self._origin.hand(index).translate(None, self._played))

    def _top_cards(self, count: int) -> tuple[Card, ...]:
        laid = self._origin.pile + self.played
        return laid[len(laid) - count :]

    def _after(self, cards: list[Named]) -> "Round":
        exact = bytes([card for card in cards if isinstance(card, Card)])
        if len(exact) == len(cards):
            with suppress(ValueError):  # going card by card will say which was not held
                return Round(self._setting, self._origin, state=self._state.after(exact))
        after = self
        for named in cards:
            state = after._state.after(bytes([after._held_card(named)]))
            after = Round(self._setting, self._origin, state=state)
        return after

    def _held_card(self, named: Named) -> Card:
        """The card that a play names; a rank alone is looked for in the hand."""
        if self.is_over:
            message = Message("played has too many cards: a round ends after 48 plays.")
            raise IllegalPlayError(message, "round_over", "played")
        hand = self.hand
        if isinstance(named, Rank):
            fitting = [card for card in plainest(named) if card in hand]
            if fitting:
                return fitting[0]
        elif named is not None and named in hand:
            return named
        message = Message(
            "In played, {card} is play {number}, but seat {seat} then held {hand}. "
            "Check the order of the cards.",
            card=named,
            number=len(self._played) + 1,
            seat=self.seat,
            hand=hand,
        )
        raise IllegalPlayError(message, "not_held", "played")

    def _arguments(self) -> tuple[Any, ...]:
        return self._setting, self._origin, self._played

    def _score_ply(self) -> int:
        return self.ply if isinstance(self._origin, Dealt) else self._origin.ply

    def _keys(self) -> dict[str, Any]:
        origin, played = self._origin, names(self._played)
        if isinstance(origin, OpenSnapshot):
            return origin.to_position(self.rules) | ({"played": played} if played else {})
        if not origin.whole and self.is_over:
            return origin.public(self.rules).to_position(self.rules) | {"played": played}
        keys = {"deck": names(origin.deck), "played": played}
        return keys if origin.bottom_seen else {**keys, "show_bottom": False}

    def _as_snapshot(self) -> "Round":
        """This moment, without the plays that led to it. The round must not be over."""
        hands = tuple(bytes(self._held(index)) for index in range(HANDS))
        captured = self._side.by_side(self.captured) if self.counts_most_cards else None
        points = self._side.by_side(self.points)
        has_points = isinstance(self._origin, Dealt) or self._origin.has_points or any(points)
        origin = OpenSnapshot(self.ply, self.pile, hands, captured, points, None, has_points)
        return Round(self._setting, origin)

    def _line_keys(self) -> dict[str, Any]:
        if not self.is_over:
            return Position._line_keys(self._as_snapshot()._with(history=History()))
        keys = super()._line_keys()
        if keys.pop("deck", None):
            return SeenStart(self.start, self.bottom).to_position(self.rules) | keys
        return keys

    def __repr__(self) -> str:
        if self.is_over:
            points, cards = (",".join(map(str, each)) for each in (self.points, self.captured))
            return f"<Round over: points {points}, cards {cards}>"
        hands = " / ".join(" ".join(names(hand)) or "-" for hand in self.hands)
        pile = " ".join(names(self.pile)) or "-"
        place = f"seat {self.seat} to move, deal {self.deal_number}"
        return f"<Round, {place}: hands {hands}, pile {pile}>"

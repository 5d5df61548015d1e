"""Playing on from a position, with one seat's knowledge or with all cards open."""

from collections.abc import Callable
from typing import NamedTuple

from pisti_fast import Card, InputError, Round, View, read_round
from pisti_fast._base.language import Message
from pisti_fast._cards.card import plainest
from pisti_fast._cards.lists import read_cards
from pisti_fast._cards.numbers import Rank
from pisti_fast._cards.shorthand import spelled_out
from pisti_fast._game.rules import HAND_SIZE, PLAYS
from pisti_fast._game.suppositions import Supposed
from solver._dialogues.statements import Statements
from solver._endings.analyse import analysis_slices
from solver._runtime.slices import Slices
from solver._strategies.options import read_options
from solver._worlds.worlds import Worlds

AskHand = Callable[[Callable[[str], "Variation"]], "Variation"]


class Variation(NamedTuple):
    """Our latest turn, and the cards played since."""

    view: View
    stated: Statements  # as of now, with what the latest card made it drop
    waiting: tuple[Card, ...] = ()

    @staticmethod
    def of(view: View) -> "Variation":
        return Variation(Worlds(view).view, Statements(view.ply, view._setting.supposed))

    @property
    def ply(self) -> int:
        return self.view.ply + len(self.waiting)

    @property
    def seat(self) -> int:
        return self.view.rules._state.seat_at(self.ply)

    @property
    def is_over(self) -> bool:
        return self.ply == PLAYS

    def others_turn(self) -> Message:
        return Message(
            "Played: {played}. Seat {seat} plays one of {cards}.",
            played=self.waiting,
            seat=self.seat,
            cards=tuple(sorted(self.playable())),
        )

    def told(self, key: str, text: str) -> "Variation":
        stated = self.stated.told(key, text, self.view.seat, self.view.rules)
        if self.waiting:
            return self._replace(stated=stated)
        return Variation.of(stated.applied(self.view))

    def after(self, named: Supposed, ask_hand: AskHand) -> "Variation":
        """`ask_hand` is given a reader for the line with our next hand, if a new deal is due."""
        view, card = self.view, self._card_named(named)
        if card is None:
            message = Message("Seat {seat} cannot have {card}.", seat=self.seat, card=named)
            raise InputError(message, "not_held")
        stated = self.stated._replace(dropped=()).after([card], view.rules, view.seat)
        then = Variation(view, stated, (*self.waiting, card))
        if then.is_over or then.seat != view.seat:
            then._check_plays()
            return then
        if len(view.hand) > 1:
            return then._our_turn(tuple(held for held in view.hand if held != then.waiting[0]))
        return ask_hand(lambda line: then._our_turn(then._new_hand(line)))

    def _card_named(self, named: Supposed) -> Card | None:
        wanted, offered = plainest(named) if isinstance(named, Rank) else [named], self.playable()
        return next((card for card in wanted if card in offered), None)

    def next_hand_from(self, named: Supposed) -> set[Card]:
        """The cards that we may be dealt, once this one has been played."""
        is_last = self.ply + 1 == self.view.rules._state.last_hand_plies()[0]
        free = {*self.view.unseen, self.view._awaited_bottom if is_last else None}
        return {*filter(None, free - {*self.waiting, self._card_named(named)})}

    def margins(self) -> Slices[list[float]]:
        """Of a round that is over. Cards that are still unseen may leave some doubt."""
        search = read_options(iterations=1000, threads=1, seed=0)
        (move,) = (yield from analysis_slices(self._with_plays_supposed(), search)).moves
        return [outcome.value for outcome in move.outcomes]

    def playable(self) -> set[Card]:
        view = self.view
        if not self.waiting:
            return {*view.hand}
        is_dealers_last = self.ply in view.rules._state.last_hand_plies()
        bottom = {view._awaited_bottom} - {None, *self.waiting} if is_dealers_last else set()
        if bottom and self.ply == PLAYS - 1:
            return {*filter(None, bottom)}
        return {*view.unseen, *filter(None, bottom)} - {*self.waiting}

    def _with_plays_supposed(self) -> View:
        """Our latest turn, with the seats holding the cards that they went on to play."""
        view, rules = self.view, self.view.rules._state
        plays = enumerate(self.waiting[1:], view.ply + 1)
        held = [
            (rules.seat_at(p), card) for p, card in plays if rules.deal_at(p) == view.deal_number
        ]
        return view._with(
            supposed=view._setting.supposed._replace(holds=tuple(held), lacks=(), out=())
        )

    def _check_plays(self) -> None:
        Worlds(self._with_plays_supposed())

    def _new_hand(self, line: str) -> tuple[Card, ...]:
        view = self.view
        hand: list[Card] = []
        is_ours = self.ply == view.rules._state.last_hand_plies()[0]
        bottom = [card for card in [view._awaited_bottom] if card and is_ours]
        for named in filter(None, read_cards(None, spelled_out(line, HAND_SIZE))):
            wanted = [*bottom, *plainest(named)] if isinstance(named, Rank) else [named]
            free = {*view.unseen, *bottom} - {*self.waiting, *hand}
            hand += [card for card in wanted if card in free and card.rank == named.rank][:1]
        if len(hand) != HAND_SIZE or {*bottom} - {*hand}:
            raise InputError(
                Message(
                    "Name four cards that are still out; the dealer's last has the bottom card."
                )
            )
        return tuple(hand)

    def _our_turn(self, hand: tuple[Card, ...]) -> "Variation":
        view = self.view
        played = (*view.played, *self.waiting)
        now = View(view._setting, view._origin, played, hand, view.hidden, took=view._took)
        stated = self.stated.fitted(now)
        return Variation(stated.applied(now), stated._replace(unseen=None))


def swapped(round: Round, first: Card, second: Card) -> Round:
    """The round if two cards that are still to be played had changed places."""
    to_come = {*round.stock, *(card for hand in round.hands for card in hand)}
    for card in {first, second} - to_come:
        raise InputError(Message("{card} is in no hand, nor in the stock.", card=card))
    other = {str(first): str(second), str(second): str(first)}
    keys = round._as_snapshot().to_position()
    keys["hands"] = [[other.get(card, card) for card in hand] for hand in keys["hands"]]
    return read_round(keys | {"stock": [other.get(card, card) for card in keys["stock"]]})

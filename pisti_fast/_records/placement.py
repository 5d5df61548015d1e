"""From a real round's entries to its cards: which mentions are the same card, and its suit."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from pisti_fast._base.errors import IllegalPlayError, PositionError
from pisti_fast._base.language import N_, Message
from pisti_fast._cards.card import Card, Named, plainest
from pisti_fast._cards.numbers import JACK, Rank
from pisti_fast._game.origins import Pile
from pisti_fast._game.rules import CENTRE, HAND_SIZE, PLAYS, Rules
from pisti_fast._records.entries import Bottom, Entry, Hand, Hidden, Played, Points, Snapshot, Start

_IN_CENTRE = N_("{card} is one of the centre cards.")
_IN_HAND = N_("{card} is in your hand.")
_PLAYED = N_("{card} was already played, as card #{number}.")
_SEEN = N_("{card} is in the pile, or was captured.")
_AT_BOTTOM = N_("{card} is the bottom card, which the dealer gets in the last deal.")


@dataclass(eq=False, slots=True)
class Slot:
    """One card of the deck, however often it is mentioned."""

    named: Named
    whereabouts: str  # the sentence that says where it is
    entry: int  # which entry mentioned it first
    number: int = 0  # which play it was, from 1
    card: Card | None = None


def cards_of(slots: Iterable[Slot]) -> Pile:
    return tuple([slot.card for slot in slots])


def known_cards(slots: Iterable[Slot]) -> tuple[Card, ...]:
    return tuple([slot.card for slot in slots if slot.card is not None])


class Placement:
    """Every card that the entries name, in its place. Entries that cannot be are refused."""

    def __init__(self, rules: Rules, seat: int, entries: Sequence[Entry]) -> None:
        self.rules, self.seat = rules, seat
        self.origin: Start | Snapshot | None = None
        self.first_ply = 0
        self.pile: list[Slot] = []  # at `first_ply`, without the face-down centre cards
        self.seen: list[Slot] = []
        self.hidden: list[Slot] | None = None
        self.bottom: Slot | None = None
        self.hands: dict[int, list[Slot]] = {}  # the user's, by deal
        self.plays: list[Slot] = []
        self.took: set[int] = set()  # the plies at which a missed card captured
        self.points: Points | None = None

        since = latest_snapshot(entries)
        for index, entry in enumerate(entries):
            if index >= since or isinstance(entry, Bottom):
                self._enter(index, entry)
        self._find_own_plays()
        self._find_bottom()
        self._give_suits()

    @property
    def ply(self) -> int:
        return self.first_ply + len(self.plays)

    @property
    def face_down(self) -> int:
        """How many of the centre cards are."""
        return CENTRE - len(self.pile) if isinstance(self.origin, Start) else 0

    def slots(self) -> list[Slot]:
        """Each card once, in the order of mention."""
        groups = [self.pile, self.seen, self.hidden or [], *self.hands.values(), self.plays]
        slots = [slot for group in groups for slot in group]
        slots += [self.bottom] if self.bottom else []
        return sorted(dict.fromkeys(slots), key=lambda slot: slot.entry)

    def _enter(self, index: int, entry: Entry) -> None:
        def slots(cards: Iterable[Named], whereabouts: str) -> list[Slot]:
            return [Slot(named, whereabouts, index) for named in cards]

        if self.points:
            raise _out_of_order(Message("The round has been scored already."))
        match entry:
            case Points():
                self.points = entry
            case Bottom(card):
                _check_bottom(card, self.rules)
                self.bottom = Slot(card, _AT_BOTTOM, index)
            case Snapshot():
                self.origin, self.first_ply = entry, snapshot_ply(entry, self.seat, self.rules)
                self.hands[entry.deal] = slots(entry.hand, _IN_HAND)
                self.pile, self.seen = slots(entry.pile, _SEEN), slots(entry.seen, _SEEN)
            case Start(cards):
                if self.origin:
                    raise _out_of_order(Message("The round has started already."))
                self.origin, self.pile = entry, slots(cards, _IN_CENTRE)
            case _ if self.origin is None:
                raise _out_of_order(Message("The card that was turned up must come first."))
            case Hidden(cards):
                self._check_hidden(len(cards))
                self.hidden = slots(cards, _IN_CENTRE)
            case Hand(cards):
                self.hands[self._deal_of_new_hand(len(cards))] = slots(cards, _IN_HAND)
            case Played(card, took):
                self._check_play(card)
                if took:
                    self.took.add(self.ply)
                self.plays.append(Slot(card, _PLAYED, index, self.ply + 1))

    def _check_hidden(self, count: int) -> None:
        if count > self.face_down:
            message = Message(
                "That is too many: {count} of the centre cards lay face down.", count=self.face_down
            )
            raise PositionError(message, "bad_size", "hidden")

    def _deal_of_new_hand(self, size: int) -> int:
        deal = self.rules._state.deal_at(self.ply)
        if deal in self.hands:
            raise _out_of_order(Message("Your hand for this deal has been entered already."))
        if size != HAND_SIZE:
            message = Message("A new hand has 4 cards, not {count}.", count=size)
            raise PositionError(message, "bad_size", "hand")
        return deal

    def _check_play(self, card: Named) -> None:
        if self.ply == PLAYS:
            raise _out_of_order(Message("That is more cards than the round has left."))
        if self.rules._state.seat_at(self.ply) != self.seat:
            return
        if self.rules._state.deal_at(self.ply) not in self.hands:
            raise _out_of_order(Message("Your new hand must be entered before you play from it."))
        if card is None:
            message = Message("It is your turn, so name the card that you played.")
            raise IllegalPlayError(message, "not_held", "played")

    def _plies_of(self, seat: int, deal: int) -> list[int]:
        rules, plies = self.rules._state, range(self.first_ply, self.ply)
        return [at for at in plies if (rules.seat_at(at), rules.deal_at(at)) == (seat, deal)]

    def _find_own_plays(self) -> None:
        """Pair each of the user's plays with a card of the hand, the surest pairs first."""
        for deal, hand in self.hands.items():
            held = list(hand)
            waiting = [ply - self.first_ply for ply in self._plies_of(self.seat, deal)]
            for fits in (_is_same_card, _adds_suit, _is_same_rank, may_be_same):
                for at in list(waiting):
                    play = self.plays[at]
                    if slot := next((slot for slot in held if fits(slot.named, play.named)), None):
                        held.remove(slot)
                        waiting.remove(at)
                        slot.whereabouts, slot.number = _PLAYED, play.number
                        self.plays[at] = _merged(slot, play)
            if waiting:
                play = self.plays[waiting[-1]]
                message = Message(
                    "Card #{number} is yours to play, and {card} is not in your hand: {hand}.",
                    number=play.number,
                    card=play.named,
                    hand=tuple(slot.named for slot in held),
                )
                raise IllegalPlayError(message, "not_held", "played")

    def _find_bottom(self) -> None:
        """The bottom card turns up again in the dealer's last hand."""
        bottom, dealer, last_deal = self.bottom, self.rules.players, self.rules.deals
        if bottom is None or bottom.named is None:
            return
        if self.seat == dealer:
            places = self.hands.get(last_deal, [])
        else:
            places = [self.plays[at - self.first_ply] for at in self._plies_of(dealer, last_deal)]
        joined_late = self.first_ply > self.rules._state.last_hand_plies()[0]
        before_snapshot = self.pile + self.seen if joined_late else []
        for fits, slots in ((_is_same_card, places + before_snapshot), (may_be_same, places)):
            if slot := next((slot for slot in slots if fits(slot.named, bottom.named)), None):
                self.bottom = _merged(slot, bottom)
                return
        may_be_gone = joined_late or any(slot.named is None for slot in places)
        if may_be_gone and (self.seat == dealer or isinstance(bottom.named, Rank)):
            self.bottom = Slot(None, _AT_BOTTOM, bottom.entry)  # it tells nothing any more
        elif len(places) == HAND_SIZE and not may_be_gone:
            message = Message(
                "The bottom card, {card}, must be one of the dealer's last four cards.",
                card=bottom.named,
            )
            raise PositionError(message, "misplaced_bottom", "bottom")

    def _give_suits(self) -> None:
        slots = self.slots()
        owners: dict[Card, Slot] = {}
        by_rank: dict[Rank, list[Slot]] = defaultdict(list)
        for slot in slots:
            if isinstance(slot.named, Card):
                if slot.named in owners:
                    raise _named_again(slot, owners[slot.named])
                slot.card, owners[slot.named] = slot.named, slot
            elif slot.named is not None:
                by_rank[Rank(slot.named.rank)].append(slot)
        for rank, alike in by_rank.items():
            free = [card for card in plainest(rank) if card not in owners]
            if len(alike) > len(free):
                message = Message("That would make five cards of rank {rank}.", rank=str(rank))
                raise PositionError(message, "duplicate_card")
            for slot, card in zip(alike, free, strict=False):
                slot.card = card


def latest_snapshot(entries: Sequence[Entry]) -> int:
    """The index of the first entry that still counts."""
    return max((at for at, entry in enumerate(entries) if isinstance(entry, Snapshot)), default=0)


def snapshot_ply(snapshot: Snapshot, seat: int, rules: Rules) -> int:
    """How many cards have been played, by the deal, the turn and the size of the user's hand."""
    laps = HAND_SIZE - len(snapshot.hand) - (snapshot.turn > seat)
    if not 0 <= laps < HAND_SIZE:
        message = Message(
            "You cannot hold {count} cards in seat {seat} when seat {turn} is to play.",
            count=len(snapshot.hand),
            seat=seat,
            turn=snapshot.turn,
        )
        raise PositionError(message, "bad_size", "hand")
    return ((snapshot.deal - 1) * HAND_SIZE + laps) * rules.players + snapshot.turn - 1


def _check_bottom(card: Named, rules: Rules) -> None:
    """Where it is not shown, the user is not asked for it, but may know it all the same."""
    if card is not None and card.rank == JACK and rules.show_bottom:
        message = Message("The bottom card is never a jack: the deck is cut again.")
        raise PositionError(message, "jack_at_bottom", "bottom")


def _is_same_card(one: Named, other: Named) -> bool:
    return isinstance(one, Card) and one == other


def _is_same_rank(one: Named, other: Named) -> bool:
    return isinstance(one, Rank) and isinstance(other, Rank) and one.rank == other.rank


def _adds_suit(one: Named, other: Named) -> bool:
    return isinstance(one, Rank) and isinstance(other, Card) and may_be_same(one, other)


def may_be_same(one: Named, other: Named) -> bool:
    """A rank alone may be any card of that rank but 2♣ or 10♦."""
    if isinstance(one, Card):
        one, other = other, one
    if isinstance(one, Rank) and isinstance(other, Card):
        return one.rank == other.rank and plainest(one)[0].points == other.points
    return _is_same_card(one, other) or _is_same_rank(one, other)


def _merged(slot: Slot, other: Slot) -> Slot:
    if isinstance(other.named, Card):
        slot.named = other.named
    return slot


def _named_again(slot: Slot, first: Slot) -> PositionError:
    if slot.entry == first.entry:
        first = replace(first, whereabouts=N_("{card} is named twice."))
    message = Message(first.whereabouts, card=slot.named, number=first.number)
    return PositionError(message, "duplicate_card")


def _out_of_order(message: Message) -> PositionError:
    return PositionError(message, "out_of_order")

"""The plays of this deal that make a rank likelier in a hand, or less likely, than the count."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pisti_fast import Card, View
from pisti_fast._base.language import N_, Message
from pisti_fast._cards.card import CARDS, NO_CARD, count_of
from pisti_fast._cards.numbers import JACK, RANK_LETTERS
from pisti_fast._game.rules import CENTRE, HAND_SIZE
from solver._hints.advice import Beliefs
from solver._hints.beliefs import beliefs_of
from solver._hints.wording import a_card_of, named, person
from solver._ismcts.inputs import belief_state_of
from solver._worlds.cases import Cases

_FINE = 100_000  # iterations, for beliefs by the count alone

_LET_LIE = N_("At play {number} {person} let {under} lie")
_JACK_FOR_A_MATCH = N_("At play {number} {person} spent a jack on {under}")
_JACK_DENIED = N_("At play {number} {person} did not take the pile")
_JACK_SHOWN = N_("At play {number} {person} parted with a jack")
_RISKIER = N_("At play {number} {person} laid {card}, though {rank} would have been safer")
_LAID = N_("At play {number} {person} chose to lay {card}")


class ReadPlay(NamedTuple):
    number: int
    seat: int
    card: Card
    under: Card | None  # None on a bare table
    stake: tuple[int, int]  # the pile's points and its cards
    fallen: int  # the bitboard of the cards seen before it

    @property
    def took(self) -> bool:
        return self.under is not None and self.card.rank in (self.under.rank, JACK)

    def is_riskier_than(self, rank: int) -> bool:
        """Whether it was a discard for which a plain card of that rank would have done better."""
        if self.took or rank == self.card.rank:
            return False
        is_dear = self.card.points > CARDS[4 * rank + 3].points
        return count_of(rank, self.fallen) + is_dear > count_of(self.card.rank, self.fallen)


class Tell(NamedTuple):
    kind: str  # of cause
    plays: tuple[int, ...]
    deed: Message  # the plainest of them, as the start of a sentence


class Shift(NamedTuple):
    """The chance that a seat holds a rank, and what it would be if no play were read."""

    seat: int
    rank: int
    chance: float
    by_count: float
    tell: Tell | None  # None if it only follows from what the other seats hold

    @property
    def is_up(self) -> bool:
        return self.chance > self.by_count

    @property
    def size(self) -> float:
        return abs(self.chance - self.by_count)


def shifts(cases: Cases, beliefs: Beliefs, ranks: Sequence[int], least: float) -> list[Shift]:
    view = cases.view
    plays = read_plays(view)
    if not plays or not view._setting.supposed.read_plays:
        return []
    state = belief_state_of(cases.likeliest, 0, learns=False)
    found = []
    for seat, by_count in beliefs_of(cases, state, 0, _FINE, learns=False).items():
        own = [play for play in plays if play.seat == seat]
        for rank in ranks:
            chance, even = beliefs[seat][RANK_LETTERS[rank]], by_count[RANK_LETTERS[rank]]
            if abs(chance - even) >= least:
                found.append(Shift(seat, rank, chance, even, _tell(view, own, rank, chance > even)))
    return found


def read_plays(view: View) -> list[ReadPlay]:
    """Those of this deal that are read: after any snapshot, and any card missed."""
    players, laid = view.rules.players, view._state.record.laid
    first = max(view._origin.ply, (view.deal_number - 1) * HAND_SIZE * players)
    first = max([first, *(p + 1 for p in range(first, view.ply) if laid[CENTRE + p] == NO_CARD)])
    record, plays = view._origin.record(view.rules), []
    for ply in range(view._origin.ply, view.ply):
        card, under = laid[CENTRE + ply], laid[CENTRE + ply - 1]
        if ply >= first and (under != NO_CARD or not record.table["pile"]):
            table = record.table
            lying, stake = (
                CARDS[under] if table["pile"] else None,
                (table["pile_points"], table["pile"]),
            )
            plays.append(
                ReadPlay(ply + 1, ply % players + 1, CARDS[card], lying, stake, record.seen)
            )
        record = record.after(card, ply in view._took)
    return plays


def _tell(view: View, plays: Sequence[ReadPlay], rank: int, is_up: bool) -> Tell | None:
    for kind, deed, telling in _readings(plays, rank, is_up):
        if telling:
            play = max(reversed(telling), key=lambda each: each.stake if rank == JACK else 0)
            said = Message(
                deed,
                number=play.number,
                person=person(view, play.seat),
                card=named(view, play.card),
                under=play.under and named(view, play.under),
                rank=a_card_of(rank),
            )
            return Tell(kind, tuple(each.number for each in telling), said)
    return None


def _readings(
    plays: Sequence[ReadPlay], rank: int, is_up: bool
) -> Iterator[tuple[str, str, list[ReadPlay]]]:
    """Each kind of tell with the plays that show it, the surest first."""
    if rank == JACK:
        if not is_up:
            yield "jack_denied", _JACK_DENIED, [p for p in plays if p.under and not p.took]
        yield "jack_shown", _JACK_SHOWN, [play for play in plays if play.card.rank == JACK]
    elif is_up:
        yield "pair_implied", _LAID, [p for p in plays if p.card.rank == rank and not p.took]
    else:
        offered = [play for play in plays if play.under and play.under.rank == rank]
        yield "let_lie", _LET_LIE, [play for play in offered if not play.took]
        yield "jack_shown", _JACK_FOR_A_MATCH, [play for play in offered if play.card.rank == JACK]
        yield "riskier_laid", _RISKIER, [play for play in plays if play.is_riskier_than(rank)]

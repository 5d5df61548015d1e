"""What a record holds of a finished round: the plays that can be judged, each with its view."""

from collections.abc import Container, Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from pisti_fast import Card, InputError, PositionError, Round, Rules, View
from pisti_fast._base.arguments import BySide, read_int
from pisti_fast._base.language import Message
from pisti_fast._cards.card import play_alike
from pisti_fast._game.history import PastRound
from pisti_fast._game.position import Setting
from pisti_fast._game.rules import HAND_SIZE, PLAYS
from pisti_fast._reading.forms import assuming
from pisti_fast._reading.past_round import past_round
from pisti_fast._records.conditions import Conditions
from pisti_fast._records.entries import Played
from pisti_fast._records.saved import DealtRound, RealRound, SavedMatch
from pisti_fast._records.table_state import Need
from solver._worlds.worlds import Worlds


class PlayedCard(NamedTuple):
    view: View
    card: Card


class Transcript(NamedTuple):
    rules: Rules
    turns: tuple[PlayedCard, ...]
    points: BySide | None  # the result, seat 1's side first; None if the gaps leave it open
    whole: Round | None = None  # with every card's place, if the record gives them
    record: PastRound | None = None  # as one seat saw it, if there is no `whole`
    assumed: tuple[Message, ...] = ()  # of its history; `whole` has these too
    rank_only: frozenset[Card] = frozenset()  # the cards that stand in for a rank alone
    aided: Container[int] = ()  # the user's plays that followed a hint or an undo
    counting: Conditions | None = None  # of a round against the engine
    you: int = 0  # the user's seat, in a saved match

    def as_past(self, seat: int) -> PastRound | None:
        return past_round(self.whole, seat) if self.whole else self.record

    def assuming(self, *assumed: Message) -> "Transcript":
        whole = self.whole and assuming(self.whole, *assumed)
        return self._replace(whole=whole, assumed=(*assumed, *self.assumed))

    def narrowed(self, seat: object, deal: object) -> "Transcript":
        turns = self.turns
        if deal is not None:
            first = turns[0].view.deal_number if self.whole and turns else 1
            deal = read_int("deal", deal, first, self.rules.deals)
            turns = tuple(turn for turn in turns if turn.view.deal_number == deal)
        if seat is not None:
            seat = read_int("seat", seat, 1, self.rules.players)
            turns = tuple(turn for turn in turns if turn.view.seat == seat)
        return self._replace(turns=turns)


def of_round(position: Round, first: int = 0) -> Transcript:
    """From the ply `first` on."""
    if not position.is_over:
        message = Message(
            "A review needs a finished round, but played lacks {count} of its cards. "
            "Add them, or use hint or solve.",
            count=position.cards_left,
        )
        raise PositionError(message, "round_not_over", "played")
    turns = (
        PlayedCard(position.rewind(at).view(), card) for at, card in enumerate(position.played)
    )
    own = tuple(turn for turn in turns if turn.view.ply >= first)
    return Transcript(position.rules, own, position.points, position, rank_only=position.rank_only)


def of_saved(
    match: SavedMatch, number: int, earlier: tuple[PastRound, ...] = ()
) -> Transcript | None:
    """A finished round of a saved match. Where it has gaps, only the user's own plays."""
    saved = match.rounds[number - 1]
    if saved.points is None:
        return None
    found = Transcript(match.rules, (), saved.side.by_side(saved.points), record=saved.as_past)
    if isinstance(saved, RealRound):
        found = found._replace(rank_only=saved.table.rank_only)
    if (whole := saved.open_round) and whole.is_over:
        first = saved.taken_over if isinstance(saved, DealtRound) else 0
        found = of_round(match.with_history(whole, number, earlier), first)
    found = found._replace(aided=saved.aided, you=saved.seat)
    if isinstance(saved, DealtRound):
        found = found._replace(counting=saved.conditions or Conditions(date.min))
    known_from = found.turns[0].view.ply if found.turns else PLAYS
    if isinstance(saved, DealtRound) or known_from == 0:
        return found
    own = [
        PlayedCard(match.with_history(view, number, earlier), card)
        for view, card in _own_turns(saved)
        if view.ply < known_from
    ]
    return found._replace(turns=(*own, *found.turns))


def _own_turns(round: RealRound) -> list[PlayedCard]:
    turns: list[PlayedCard] = []
    for at, entry in enumerate(round.entries):
        if not isinstance(entry, Played):
            continue
        with suppress(InputError):  # a record that no layout fits is no ground for a judgement
            before = replace(round, entries=round.entries[:at]).table
            turns = [turn for turn in turns if turn.view.ply < before.ply]  # `set` may go back
            if before.turn != round.seat or entry.card is None or before.need is Need.HAND:
                continue
            view = Worlds(before.view(round.score)).view
            played = replace(round, entries=round.entries[: at + 1]).table.plays[-1].card
            held = [card for card in view.hand if played and play_alike(card, played)]
            turns += [PlayedCard(view, played if played in held else card) for card in held[:1]]
    return turns


def with_gaps(past: PastRound, setting: Setting) -> Transcript:
    """The plays of the one who saw it, but for those at which their own hand is not known."""
    turns = tuple(_turns_in(past, setting))
    return Transcript(past.rules, turns, None, record=past, rank_only=setting.rank_only)


def _turns_in(past: PastRound, setting: Setting) -> Iterator[PlayedCard]:
    players = past.rules.players
    for ply in range(past.seat - 1, PLAYS, players):
        deal_end = (ply // (HAND_SIZE * players) + 1) * HAND_SIZE * players
        held = past.played[ply:deal_end:players]
        if (hand := tuple(filter(None, held))) == held:
            with suppress(ValueError):  # the dealer's missed play may have been the bottom card
                view = View(setting, past.origin, past.played[:ply], tuple(sorted(hand)), ())
                if past.hidden and any(view.captured):
                    view = View(setting, past.origin, view.played, view.hand, past.hidden)
                yield PlayedCard(Worlds(view).view, hand[0])

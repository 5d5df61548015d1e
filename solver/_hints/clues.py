"""The plays that make a rank likelier in a hand, or less likely, than the bare count does."""

from collections.abc import Iterator
from typing import NamedTuple

from pisti_fast import Card, View
from pisti_fast._base.language import Message
from pisti_fast._cards.card import CARDS, NO_CARD
from pisti_fast._cards.numbers import JACK, RANK_LETTERS
from pisti_fast._game.rules import CENTRE, HAND_SIZE
from solver._hints.advice import Hint
from solver._hints.beliefs import beliefs_of
from solver._hints.wording import a_card_of, named, person
from solver._ismcts.inputs import belief_state_of
from solver._worlds.cases import Cases

_LEAST_SHIFT = 0.1
_MOST_A_SEAT = 2
_FINE = 400_000  # iterations, for beliefs by the count alone


class Clue(NamedTuple):
    seat: int
    rank: int
    chance: float
    by_count: float
    text: Message


class _Play(NamedTuple):
    number: int
    card: Card
    under: Card | None  # None on a bare table


def clues(view: View, hint: Hint) -> list[Clue]:
    """For each seat its greatest shifts, those of the ranks that we hold counting double."""
    beliefs = (
        hint.beliefs if hint.player == "expert" and view._setting.supposed.read_plays else None
    )
    if beliefs is None or not view.played:
        return []
    cases = Cases(view)
    state = belief_state_of(cases.likeliest, 0, learns=False)
    by_count = beliefs_of(cases, state, 0, _FINE, learns=False)
    ours, found = {JACK, *(card.rank for card in view.hand)}, []
    for seat, chances in beliefs.items():
        plays = list(_plays_of(view, seat))
        shifts = [
            (abs(chances[letter] - by_count[seat][letter]), rank, letter)
            for rank, letter in enumerate(RANK_LETTERS)
        ]
        telling = sorted(
            (-n * (1 + (r in ours)), r, at) for n, r, at in shifts if n >= _LEAST_SHIFT
        )
        for _, rank, letter in telling[: _MOST_A_SEAT if plays else 0]:
            chance, even = chances[letter], by_count[seat][letter]
            text = Message(
                "{person} {deed}. So {rank} in that hand is {chance}% likely, not {even}%.",
                person=person(view, seat),
                deed=_deed(view, plays, rank, chance < even),
                rank=a_card_of(rank),
                chance=round(100 * chance),
                even=round(100 * even),
            )
            found.append(Clue(seat, rank, chance, even, text))
    return found


def _plays_of(view: View, seat: int) -> Iterator[_Play]:
    """Those of this deal that are read: after any snapshot, and any card missed."""
    players, laid = view.rules.players, view._state.record.laid
    first = max(view._origin.ply, (view.deal_number - 1) * HAND_SIZE * players)
    first = max([first, *(p + 1 for p in range(first, view.ply) if laid[CENTRE + p] == NO_CARD)])
    record = view._origin.record(view.rules)
    for ply in range(view._origin.ply, view.ply):
        card, under = laid[CENTRE + ply], laid[CENTRE + ply - 1]
        if ply >= first and ply % players == seat - 1:
            is_bare = not record.table["pile"] or under == NO_CARD
            yield _Play(ply + 1, CARDS[card], None if is_bare else CARDS[under])
        record = record.after(card, ply in view._took)


def _deed(view: View, plays: list[_Play], rank: int, is_less_likely: bool) -> Message:
    for play in reversed(plays):
        fields = {"number": play.number, "card": named(view, play.card)}
        if is_less_likely and play.under and play.card.rank not in (play.under.rank, JACK):
            if rank == play.under.rank:
                lying = named(view, play.under)
                return Message("let {card} lie at play {number}", **fields | {"card": lying})
            if rank == JACK:
                return Message("did not take the pile at play {number}", number=play.number)
        if not is_less_likely and play.card.rank == rank:
            return Message("chose {card} at play {number}", **fields)
    return Message("chose to play {cards}", cards=[named(view, play.card) for play in plays])

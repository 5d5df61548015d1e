"""Cards entered ambiguously: a 2 or 10 without its suit, or a missed card.

The user is asked only what the record cannot tell.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from pisti_fast._base.errors import InputError, PositionError
from pisti_fast._base.language import N_, Message
from pisti_fast._cards.card import GOOD_TEN, GOOD_TWO, Card, Named
from pisti_fast._cards.numbers import JACK, Rank
from pisti_fast._records.entries import Entry, Played, Snapshot
from pisti_fast._records.saved import RealRound

Confirm = Callable[[Message], bool]  # puts a question whose answer is yes or no
Item = TypeVar("Item", bound=Named)

IS_SCORING = N_("Is that {rank} the one that scores, {card}?")
_IS_SCORING_IN = {
    "hand": N_("Is the {rank} in your hand the one that scores, {card}?"),
    "pile": N_("Is the {rank} in the pile the one that scores, {card}?"),
    "seen": N_("Is the captured {rank} the one that scores, {card}?"),
}
SUIT_QUESTIONS = (IS_SCORING, *_IS_SCORING_IN.values())  # of a card that was named by its rank
_SCORING = {card.rank: card for card in (GOOD_TWO, GOOD_TEN)}


def if_possible(build: Callable[..., RealRound], *arguments: object) -> RealRound | None:
    """The round that `build` makes, or None if its record contradicts itself."""
    try:
        return build(*arguments)
    except InputError:
        return None


def with_scoring_suits(
    build: Callable[[tuple[Item | Card, ...]], RealRound],
    cards: tuple[Item | Card, ...],
    confirm: Confirm,
    question: str = IS_SCORING,
) -> tuple[Item | Card, ...]:
    """`cards`, with a bare 2 or 10 given its suit if it is the one that scores."""
    for rank, scoring in _SCORING.items():
        bare = [at for at, card in enumerate(cards) if isinstance(card, Rank) and card.rank == rank]
        if not bare:
            continue
        named = (*cards[: bare[0]], scoring, *cards[bare[0] + 1 :])
        if not if_possible(build, named):
            continue
        plain = if_possible(build, cards)
        must_be = plain is None or scoring in plain.table.rank_only
        if must_be or confirm(Message(question, rank=str(Rank(rank)), card=scoring)):
            cards = named
    return cards


def with_cards(
    round: RealRound,
    entry: Callable[[tuple[Item | Card, ...]], Entry],
    cards: tuple[Item | Card, ...],
    confirm: Confirm,
) -> RealRound:
    """The round after the `entry` of these cards, with the suits that score."""
    cards = with_scoring_suits(lambda cards: round.plus(entry(cards)), cards, confirm)
    return round.plus(entry(cards))


def with_play(round: RealRound, card: Named, confirm: Confirm) -> RealRound:
    """The round after a card has fallen; None is a card that the user missed."""
    if card is None:
        return _with_missed(round, confirm)
    after = with_cards(round, lambda cards: Played(cards[0]), (card,), confirm)
    if round.table.pile[-1:] == (None,) and round.table.plays:
        return _on_missed_card(after, card.rank, confirm)
    return after


def with_snapshot(round: RealRound, snapshot: Snapshot, confirm: Confirm) -> RealRound:
    for key, question in _IS_SCORING_IN.items():
        snapshot = _with_scoring_suits_in(round, snapshot, key, question, confirm)
    return round.plus(snapshot)


def _with_scoring_suits_in(
    round: RealRound, snapshot: Snapshot, key: str, question: str, confirm: Confirm
) -> Snapshot:
    def changed(cards: tuple[Named, ...]) -> Snapshot:
        return replace(snapshot, **{key: cards})  # type: ignore[arg-type]

    cards: tuple[Named, ...] = getattr(snapshot, key)
    return changed(
        with_scoring_suits(lambda cards: round.plus(changed(cards)), cards, confirm, question)
    )


def _with_missed(round: RealRound, confirm: Confirm) -> RealRound:
    stayed, pile = round.plus(Played(None)), round.table.pile
    if not pile or not confirm(Message("Did the missed card capture the pile?")):
        return stayed
    unknown, top = round.plus(Played(None, took=True)), pile[-1]
    if top is None:
        return unknown
    by_jack = if_possible(round.plus, Played(Rank(JACK)))
    by_rank = if_possible(round.plus, Played(Rank(top.rank))) if top.rank != JACK else None
    if by_rank is None:
        if by_jack is None:
            message = Message("No card that is still out could have captured {card}.", card=top)
            raise PositionError(message, "impossible_pile")
        return by_jack
    if _may_score(round, top):
        return unknown  # the user cannot say whether it did
    if by_jack is None:
        return by_rank
    if by_rank.table.plays[-1].pisti:
        return by_rank if confirm(Message("Was it a pişti?")) else by_jack
    return unknown


def _may_score(round: RealRound, top: Card) -> bool:
    return top.rank in _SCORING and bool(if_possible(round.plus, Played(_SCORING[top.rank])))


def _on_missed_card(round: RealRound, rank: int, confirm: Confirm) -> RealRound:
    """The last card fell on one that was missed: if it matched, that card's rank is now known."""
    at = [at for at, entry in enumerate(round.entries) if isinstance(entry, Played)][-2]

    def matching(cards: tuple[Named, ...]) -> RealRound:
        entries = (*round.entries[:at], Played(cards[0]), *round.entries[at + 1 :])
        return replace(round, entries=entries)

    guess: tuple[Named, ...] = (Rank(rank),)
    matched = if_possible(matching, guess)
    if matched is None or matched.table.plays[-2].captured:
        return round
    if rank != JACK:
        question = Message("Did that {rank} capture the missed card?", rank=str(Rank(rank)))
    elif matched.table.plays[-1].pisti:
        question = Message("Was the missed card a jack too, making a pişti?")
    else:
        return round
    if not confirm(question):
        return round
    scores = N_("Was the missed {rank} the one that scores, {card}?")
    return matching(with_scoring_suits(matching, guess, confirm, scores))

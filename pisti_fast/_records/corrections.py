"""Mending the record of a real round: taking an entry back, or changing an earlier card."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from pisti_fast._base.errors import InputError
from pisti_fast._base.language import Message
from pisti_fast._cards.card import Named
from pisti_fast._cards.numbers import Rank
from pisti_fast._game.sides import added
from pisti_fast._records.ambiguities import Confirm, if_possible, with_scoring_suits
from pisti_fast._records.entries import Bottom, Entry, Hand, Hidden, Played, Points, Snapshot, Start
from pisti_fast._records.placement import latest_snapshot
from pisti_fast._records.saved import RealRound, TableMatch


class Mention(NamedTuple):
    """Where the record names a card."""

    entry: int
    field: str
    at: int  # in that field's cards
    card: Named


def last_entered(match: TableMatch) -> int:
    """The number of the round that has the latest entry."""
    return max(1, len(match.rounds) - (not match.current.entries))


def reopened(match: TableMatch) -> TableMatch:
    """Without a last round of which the user has said nothing, not even its score or a seat."""
    before = TableMatch(match.rounds[: last_entered(match)])
    return before if before.advanced() == match else match


def with_round_mended(match: TableMatch, number: int, mended: RealRound) -> TableMatch:
    """Later rounds' scores follow, as far as the first that the user has set by hand."""
    old, rounds = match.rounds, list(match.rounds)
    if mended.points is None and (points := old[number - 1].points) and number < len(old):
        mended = mended.rescored(Points(points))  # the record no longer gives them
    rounds[number - 1] = mended
    for at in range(number, len(old)):
        if old[at].score != added(old[at - 1].score, old[at - 1].points or ()):
            break
        rounds[at] = replace(
            old[at], score=added(rounds[at - 1].score, rounds[at - 1].points or ())
        )
    return TableMatch(tuple(rounds))


def without_last_entry(match: TableMatch) -> tuple[TableMatch, Entry | None]:
    """The entry is None if what goes is a score, a seat or a newcomer of a round not yet begun."""
    match = reopened(match)
    if last_entered(match) < len(match.rounds):
        return TableMatch(match.rounds[:-1]).advanced(), None
    if not match.current.entries:
        raise InputError(Message("There is nothing to take back."))
    *kept, last = match.current.entries
    return match.with_current(replace(match.current, entries=tuple(kept))), last


def latest_mention(round: RealRound, card: Named, key: str | None = None) -> Mention:
    """`key` narrows it to the entries of that name, such as `hand`."""
    found = [each for each in _mentions_of(round, card) if key in (None, _key_of(round, each))]
    if not found:
        raise InputError(Message("{card} has not been entered in this round.", card=card))
    return found[0]


def _key_of(round: RealRound, mention: Mention) -> str:
    entry = round.entries[mention.entry]
    return mention.field if isinstance(entry, Snapshot) else type(entry).__name__.lower()


def plays_named(round: RealRound, card: Named) -> list[int]:
    """The numbers of the plays that were entered just so."""
    return [number for number, play in _plays(round).items() if play.card == card]


def numbered_play(round: RealRound, number: int) -> Mention:
    if number not in (plays := _plays(round)):
        raise InputError(Message("Card #{number} is not in the record.", number=number))
    return plays[number]


def _plays(round: RealRound) -> dict[int, Mention]:
    """By their numbers."""
    plays = (each for each in _mentions(round) if isinstance(round.entries[each.entry], Played))
    return dict(enumerate(plays, round.table.placement.first_ply + 1))


def corrected(
    round: RealRound, wrong: Mention, right: tuple[Named, ...], confirm: Confirm
) -> RealRound:
    """The round with `right` in place of a card. A play may also give way to none, or several."""

    def build(cards: tuple[Named, ...]) -> RealRound:
        return _changed(round, {wrong: cards})

    def build_with_twin(cards: tuple[Named, ...]) -> RealRound:
        """A card of the user's is named in the hand, and again when it is played."""
        twins = [each for each in _mentions_of(round, wrong.card) if each != wrong]
        for changes in ({}, *({twin: cards} for twin in twins)):
            if changed := if_possible(_changed, round, {wrong: cards} | changes):
                return changed
        return build(cards)

    if len(right) != 1:
        return build(with_scoring_suits(build, right, confirm))
    right = with_scoring_suits(build_with_twin, right, confirm)
    if changed := if_possible(build_with_twin, right):
        return changed
    for other in _mentions_of(round, right[0])[:1]:
        both_plays = all(isinstance(round.entries[each.entry], Played) for each in (wrong, other))
        swapped = if_possible(_changed, round, {wrong: (other.card,), other: (wrong.card,)})
        question = Message(
            "{right} was played too. Swap it with {wrong}?",
            right=other.card,
            wrong=wrong.card,
        )
        if both_plays and swapped and confirm(question):
            return swapped
    return build(right)


def _mentions(round: RealRound) -> Iterator[Mention]:
    since = latest_snapshot(round.entries)
    latest = {type(entry): index for index, entry in enumerate(round.entries)}
    for index, entry in enumerate(round.entries):
        match entry:
            case Bottom() | Hidden() if index < latest[type(entry)]:
                pass
            case Bottom(card):
                yield Mention(index, "card", 0, card)
            case _ if index < since:
                pass
            case Played(card):
                yield Mention(index, "card", 0, card)
            case Start(cards) | Hand(cards) | Hidden(cards):
                yield from (Mention(index, "cards", *each) for each in enumerate(cards))
            case Snapshot():
                for field in ("seen", "pile", "hand"):
                    listed = enumerate(getattr(entry, field))
                    yield from (Mention(index, field, *each) for each in listed)


def _mentions_of(round: RealRound, card: Named) -> list[Mention]:
    """The latest first. A rank fits any suit, but a card named in full comes before a rank."""

    def is_alike(other: Named) -> bool:
        if card is None or other is None:
            return card is other
        is_bare = isinstance(card, Rank) or isinstance(other, Rank)
        return card.rank == other.rank if is_bare else card == other

    alike = [mention for mention in _mentions(round) if is_alike(mention.card)][::-1]
    return alike if isinstance(card, Rank) else sorted(alike, key=lambda each: each.card != card)


def _changed(round: RealRound, changes: dict[Mention, tuple[Named, ...]]) -> RealRound:
    entries = list(round.entries)
    for mention, cards in sorted(changes.items(), key=lambda change: -change[0].entry):
        entry = entries[mention.entry]
        if isinstance(entry, Played):
            took = cards == (None,) and _captured(round, mention)
            entries[mention.entry : mention.entry + 1] = [Played(card, took) for card in cards]
            continue
        if len(cards) != 1:
            raise InputError(Message("Name one card in place of {card}.", card=mention.card))
        if isinstance(entry, Bottom):
            entries[mention.entry] = Bottom(cards[0])
            continue
        if cards[0] is None and mention.field != "pile":
            raise InputError(Message("These cards must be named: ? will not do."))
        listed = getattr(entry, mention.field)
        listed = listed[: mention.at] + cards + listed[mention.at + 1 :]
        entries[mention.entry] = replace(entry, **{mention.field: listed})
    return replace(round, entries=tuple(entries))


def _captured(round: RealRound, play: Mention) -> bool:
    later = sum(isinstance(entry, Played) for entry in round.entries[play.entry :])
    return bool(round.table.plays[-later].captured)

"""A real round that has been played out, with its missed cards worked out where they can be."""

import math
from collections.abc import Iterator
from itertools import permutations
from typing import NamedTuple

from pisti_fast._base.errors import InputError
from pisti_fast._cards.card import CARDS, Card
from pisti_fast._game.origins import OpenSnapshot
from pisti_fast._game.position import Setting
from pisti_fast._game.round import Round
from pisti_fast._game.rules import HANDS
from pisti_fast._game.sides import nothing_each
from pisti_fast._reading.forms import read_round
from pisti_fast._records.entries import Snapshot
from pisti_fast._records.placement import cards_of, known_cards
from pisti_fast._records.table_state import TableState

_MOST_GUESSES = 120  # three missed cards beside three hidden ones


class Completion(NamedTuple):
    round: Round  # one way to fill the gaps; every other way scores the same
    is_only: bool  # no other way differs in more than suits that score nothing


def complete(table: TableState) -> Completion | None:
    """None if the record leaves the score open."""
    rounds = list(_rounds_that_fit(table))
    if len({round.points for round in rounds}) != 1:
        return None
    plays = {tuple((card.rank, card.points) for card in round.played) for round in rounds}
    return Completion(rounds[0], len(plays) == 1)


def _rounds_that_fit(table: TableState) -> Iterator[Round]:
    placement = table.placement
    laid = cards_of(placement.pile + placement.plays)
    placed = {*laid, *known_cards(placement.seen), *table.hidden}
    unplaced = [card for card in CARDS if card not in placed]
    if math.perm(len(unplaced), laid.count(None)) > _MOST_GUESSES:
        return
    captures = [bool(play.captured) for play in table.plays]
    for guess in map(iter, permutations(unplaced, laid.count(None))):
        cards = tuple(card or next(guess) for card in laid)
        try:
            round = _round(table, cards[: len(placement.pile)], cards[len(placement.pile) :])
        except InputError:
            continue
        if [bool(play.captured) for play in round.plays()] == captures:
            guessed = {card for card in cards if card not in laid and not card.points}
            setting = round._setting._replace(rank_only=table.rank_only | guessed)
            yield Round(setting, round._origin, state=round._state)


def _round(table: TableState, pile: tuple[Card, ...], played: tuple[Card, ...]) -> Round:
    rules, origin, ply = table.rules, table.placement.origin, table.placement.first_ply
    bottom = table.bottom if rules.show_bottom else None  # else only the user knew it
    if not isinstance(origin, Snapshot):
        keys = {"start": pile, "played": played, "bottom": bottom and [bottom]}
        return read_round(keys | rules.to_position())
    hands = [b""] * HANDS
    for at, card in enumerate(played, ply):
        hands[rules._state.hand_index(at)] += bytes([card])
    snapshot = OpenSnapshot(
        ply,
        pile,
        tuple(bytes(sorted(hand)) for hand in hands),
        origin.captured and table.side.by_side(origin.captured),
        table.side.by_side(origin.points or nothing_each(rules)),
        bottom if bottom in tuple(hands[-1]) else None,
        origin.points is not None,
    )
    return Round(Setting(rules), snapshot, bytes(played))

"""Check a caller's arrays, and share their rows out over threads."""

import itertools
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pisti_fast import CardError, InputError, PositionError, Round, Rules
from pisti_fast._base.language import Message
from pisti_fast._cards.card import NO_CARD
from pisti_fast._game.checks import round_is_over
from pisti_fast._game.rules import PLAYS, read_rules
from solver._runtime.stop import StopFlag
from solver._runtime.threads import read_threads, run_threads
from solver.arrays._rows import Rows

Cards = NDArray[np.int8]

QUICK_ROWS = 16_384  # a stretch of rows that need no search: some milliseconds


class Rounds(NamedTuple):
    """Legal rounds, in arrays that nobody else holds."""

    decks: Cards
    played: Cards  # all 48 columns
    rules: Rules

    def rows(self, stretch: slice) -> Rows:
        return Rows(self.rules._state, self.decks[stretch], self.played[stretch])


def read_rounds(
    decks: ArrayLike, played: ArrayLike | None, rules: Rules, threads: int | None, unfinished: bool
) -> Rounds:
    deck_cards = _read_cards("decks", decks, 0, range(52, 53))
    plays = np.full((len(deck_cards), PLAYS), NO_CARD, np.int8)
    if played is not None:
        given = _read_cards("played", played, NO_CARD, range(PLAYS + 1))
        if len(given) != len(plays):
            message = Message(
                "decks has {decks} rows and played has {played}. Give each round a row of both.",
                decks=len(plays),
                played=len(given),
            )
            raise InputError(message, "bad_value", "played")
        plays[:, : given.shape[1]] = given
    rounds = Rounds(deck_cards, plays, read_rules(rules))
    refused: list[int] = []

    def check(stretch: slice, stop: StopFlag) -> None:
        if (row := rounds.rows(stretch).first_refused(unfinished)) is not None:
            refused.append(stretch.start + row)

    share_out(check, len(plays), QUICK_ROWS, threads)
    if refused:
        raise _refusal(rounds, min(refused))
    return rounds


def share_out(
    work: Callable[[slice, StopFlag], object], count: int, length: int, threads: int | None
) -> None:
    """Call `work` on every stretch of `length` rows. Ctrl-C sets the flag that it is given."""
    threads = read_threads(threads)
    starts, stop = itertools.count(0, length), StopFlag()

    def take_stretches() -> None:
        while (start := next(starts)) < count and not stop.is_set():
            work(slice(start, start + length), stop)

    run_threads([take_stretches] * min(threads, -(-count // length)), stop)


def _read_cards(key: str, value: ArrayLike, lowest: int, columns: range) -> Cards:
    given: np.ma.MaskedArray[Any, Any]
    try:
        given = np.ma.asarray(value)  # np.asarray would read the values under a mask
    except (TypeError, ValueError):  # rows of different lengths
        given = np.ma.asarray([])
    array, mask = np.asarray(given.data), np.ma.getmask(given)
    whole = array.dtype.kind in "iu" or not array.size
    if array.ndim != 2 or not whole or array.shape[1] not in columns:
        shape = "(n, 52)" if len(columns) == 1 else "(n, 0) ... (n, 48)"
        message = Message(
            "{key} must be an array of integers with one row a round, of shape {shape}.",
            key=key,
            shape=shape,
        )
        raise InputError(message, "bad_value", key)
    if is_masked := mask.any():
        if lowest != NO_CARD:
            row, column = np.argwhere(mask)[0]
            message = Message(
                "{key}[{row}, {column}] is masked, but a deck needs every card. "
                "Leave that row out.",
                key=key,
                row=int(row),
                column=int(column),
            )
            raise CardError(message, "unseen_card", key)
        array = np.where(mask, 0, array)
    if array.size and (array.min() < lowest or array.max() > 51):
        row, column = np.argwhere((array < lowest) | (array > 51))[0]
        message = Message(
            "{key}[{row}, {column}] is {number}, which is not a card. Cards are 0 to 51.",
            key=key,
            row=int(row),
            column=int(column),
            number=int(array[row, column]),
        )
        raise CardError(message, "bad_card", key)
    cards = array.astype(np.int8, order="C")
    if is_masked:
        cards[mask] = NO_CARD
    return cards


def _refusal(rounds: Rounds, row: int) -> InputError:
    """Why a row was refused, in the words that a single round would get."""
    plays = rounds.played[row].tolist()
    length = plays.index(NO_CARD) if NO_CARD in plays else PLAYS
    error: InputError
    try:
        Round.from_deck(rounds.decks[row].tolist(), plays[:length], rounds.rules)
        gap = Message("played goes on after a -1, which must come only after the last play.")
        error = round_is_over() if length == PLAYS else PositionError(gap, "bad_value", "played")
    except InputError as refusal:
        error = refusal
    message = Message("Row {row}: {problem}", row=row, problem=error.message)
    return type(error)(message, error.code, error.field)

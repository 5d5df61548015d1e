"""Many rounds at once, as NumPy arrays with one row a round.

A card is the number 4 * rank + suit. `decks` has 52 columns, in dealing order. `played` has up to
48, and a row with fewer plays ends in NO_CARD, or in masked entries.
No answer depends on the number of threads.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pisti_fast import Rules
from pisti_fast._base.arguments import read_int
from pisti_fast._cards.card import NO_CARD
from pisti_fast._game.rules import HAND_SIZE, PLAYS, STANDARD, read_rules
from solver._exact.workspace import DEFAULT_MEMORY, MOST_MEMORY, check_solvable, thread_search
from solver._runtime.code_path import prefer_fast_builds
from solver._runtime.stop import StopFlag
from solver._strategies.registry import read_player, read_seed
from solver.arrays._rounds import QUICK_ROWS, Cards, read_rounds, share_out
from solver.arrays._rows import shuffle_decks

prefer_fast_builds(__path__)

from solver.arrays._random_rounds import play_at_random  # noqa: E402 (once the path is set)

__all__ = [
    "NO_CARD",
    "NO_VALUE",
    "Moves",
    "Scores",
    "deal",
    "play_out",
    "random_points",
    "score",
    "solve_moves",
    "solve_values",
]

NO_VALUE = -32768  # beside NO_CARD; below every value, so that `max` and `argmax` pass it over

_MOST_ROWS = 10**9
_SOLVED_ROWS = 64
_PLAYED_ROWS = 1024
_RANDOM_ROWS = 64_000  # each such stretch has its own random stream, so changing it changes rounds


class Scores(NamedTuple):
    """Each of shape (n, sides), seat 1's side first."""

    points: NDArray[np.int16]
    cards: NDArray[np.int16]
    pisti_count: NDArray[np.int16]


class Moves(NamedTuple):
    """Each of shape (n, 4): the cards in hand, best first, and their values."""

    cards: NDArray[np.int8]
    values: NDArray[np.int16]


def deal(
    count: int,
    *,
    seed: int | None = None,
    first: int = 0,
    rules: Rules = STANDARD,
    threads: int | None = None,
) -> Cards:
    """`count` decks. Row i is the deck of `Round.deal(seed, first + i, rules=rules)`."""
    count = read_int("count", count, 0, _MOST_ROWS)
    first = read_int("first", first, 0, 2**64 - max(count, 1))
    known_seed, state = read_seed(seed), read_rules(rules)._state
    decks = np.empty((count, 52), np.int8)

    def work(stretch: slice, stop: StopFlag) -> None:
        shuffle_decks(state, known_seed, first + stretch.start, decks[stretch])

    share_out(work, count, QUICK_ROWS, threads)
    return decks


def play_out(
    decks: ArrayLike,
    played: ArrayLike | None = None,
    *,
    player: str = "counter",
    cards_left: int = 0,
    seed: int | None = 0,
    rules: Rules = STANDARD,
    threads: int | None = None,
) -> Cards:
    """`played` after `player` has played every seat down to `cards_left` cards: 48 columns."""
    strategy = read_player(player).with_default_effort()
    plays, known_seed = PLAYS - read_int("cards_left", cards_left, 0, PLAYS), read_seed(seed)
    rounds = read_rounds(decks, played, rules, threads, unfinished=False)
    after = rounds.played.copy()

    def work(stretch: slice, stop: StopFlag) -> None:
        compiled = strategy.build(rounds.rules, stop, in_match=False)
        filled = after[stretch, :plays].copy()
        rounds.rows(stretch).play_on(compiled, stop, known_seed, stretch.start, filled)
        after[stretch, :plays] = filled

    share_out(work, len(after), 1 if strategy.searches else _PLAYED_ROWS, threads)
    return after


def score(
    decks: ArrayLike, played: ArrayLike, *, rules: Rules = STANDARD, threads: int | None = None
) -> Scores:
    """Each round's score: so far, or with the last sweep and most cards if it is over."""
    rounds = read_rounds(decks, played, rules, threads, unfinished=False)
    scores = np.empty((len(rounds.decks), len(Scores._fields), rounds.rules.sides), np.int16)

    def work(stretch: slice, stop: StopFlag) -> None:
        rounds.rows(stretch).score(scores[stretch])

    share_out(work, len(scores), QUICK_ROWS, threads)
    return Scores(*scores.swapaxes(0, 1).copy())


def random_points(
    count: int, *, seed: int | None = None, rules: Rules = STANDARD, threads: int | None = None
) -> NDArray[np.int16]:
    """The final points of `count` rounds that are dealt and played at random: (n, sides).

    It is many times as fast as `deal`, `play_out` and `score`, but a seed gives other rounds here.
    """
    count, known_seed = read_int("count", count, 0, _MOST_ROWS), read_seed(seed)
    by_side = np.empty((read_rules(rules).sides, count), np.int16)

    def work(stretch: slice, stop: StopFlag) -> None:
        first, end, _ = stretch.indices(count)
        play_at_random(rules._state, known_seed, by_side, first, end)

    share_out(work, count, _RANDOM_ROWS, threads)
    return by_side.T


def solve_values(
    decks: ArrayLike,
    played: ArrayLike | None = None,
    *,
    rules: Rules = STANDARD,
    threads: int | None = None,
    memory: int = DEFAULT_MEMORY,
) -> NDArray[np.int16]:
    """Each position's exact value for the team to move."""
    read_int("memory", memory, 1, MOST_MEMORY)
    check_solvable(read_rules(rules))
    rounds = read_rounds(decks, played, rules, threads, unfinished=True)
    values = np.empty(len(rounds.decks), np.int16)

    def work(stretch: slice, stop: StopFlag) -> None:
        rounds.rows(stretch).solve(thread_search(stop), values[stretch])

    share_out(work, len(values), _SOLVED_ROWS, threads)
    return values


def solve_moves(
    decks: ArrayLike,
    played: ArrayLike | None = None,
    *,
    rules: Rules = STANDARD,
    threads: int | None = None,
    memory: int = DEFAULT_MEMORY,
) -> Moves:
    """The exact value of every card in hand, in the order of `solve`'s moves.

    The row of a hand with fewer than four cards ends in NO_CARD and NO_VALUE.
    """
    read_int("memory", memory, 1, MOST_MEMORY)
    check_solvable(read_rules(rules))
    rounds = read_rounds(decks, played, rules, threads, unfinished=True)
    cards = np.full((len(rounds.decks), HAND_SIZE), NO_CARD, np.int8)
    values = np.full(cards.shape, NO_VALUE, np.int16)

    def work(stretch: slice, stop: StopFlag) -> None:
        search = thread_search(stop)
        rounds.rows(stretch).solve_moves(search, cards[stretch], values[stretch])

    share_out(work, len(cards), _SOLVED_ROWS, threads)
    order = np.argsort(~values, axis=1, kind="stable")  # falling; NO_VALUE has no negative
    return Moves(np.take_along_axis(cards, order, 1), np.take_along_axis(values, order, 1))

"""Many rounds at once, as NumPy arrays with one row a round.

A card is the number 4 * rank + suit. `decks` has 52 columns, in dealing order. `played` has up to
48, and a row with fewer plays ends in NO_CARD, or in masked entries.
"""

from pisti_fast._base.pickles import publish
from pisti_fast._cards.card import NO_CARD
from solver._runtime.code_path import prefer_fast_builds

prefer_fast_builds(__path__)

from solver.arrays._calls import (  # noqa: E402 (once the path is set)
    NO_VALUE,
    Moves,
    Scores,
    deal,
    play_out,
    random_points,
    score,
    solve_moves,
    solve_values,
)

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
publish(__name__, map(globals().get, __all__))

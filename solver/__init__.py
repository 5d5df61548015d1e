"""Everything that thinks about Pişti: hints, exact values, reviews and the arena."""

from solver._advice import Hint, Move, SearchInterrupted
from solver._hint import hint, play_out
from solver._stop import StopFlag
from solver.exact._solve import Solution, solve, solve_values
from solver.exact._view import ViewSolution, solve_view

__all__ = [
    "Hint",
    "Move",
    "SearchInterrupted",
    "Solution",
    "StopFlag",
    "ViewSolution",
    "hint",
    "play_out",
    "solve",
    "solve_values",
    "solve_view",
]

"""Everything that thinks about Pişti: hints, exact values, reviews and the arena."""

from solver._advice import Hint, Move, SearchInterrupted
from solver._hint import hint, play_out
from solver._review._judge import review
from solver._review._report import Review
from solver._stop import StopFlag
from solver.exact._solve import Solution, solve, solve_values
from solver.exact._view import ViewSolution, solve_view

__all__ = [
    "Hint",
    "Move",
    "Review",
    "SearchInterrupted",
    "Solution",
    "StopFlag",
    "ViewSolution",
    "hint",
    "play_out",
    "review",
    "solve",
    "solve_values",
    "solve_view",
]

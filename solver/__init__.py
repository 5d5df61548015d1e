"""Everything that thinks about Pişti: hints, exact values, reviews and the arena."""

from solver._advice import Hint, Move, SearchInterrupted
from solver._arena._results import ArenaInterrupted, ArenaResult, PlayerError
from solver._arena._run import arena
from solver._hint import hint, play_out
from solver._review._judge import review
from solver._review._report import Review
from solver._stop import StopFlag
from solver.exact._solve import Solution, solve, solve_values
from solver.exact._view import ViewSolution, solve_view

__all__ = [
    "ArenaInterrupted",
    "ArenaResult",
    "Hint",
    "Move",
    "PlayerError",
    "Review",
    "SearchInterrupted",
    "Solution",
    "StopFlag",
    "ViewSolution",
    "arena",
    "hint",
    "play_out",
    "review",
    "solve",
    "solve_values",
    "solve_view",
]

"""Everything that thinks about Pişti: hints, exact values, reviews and the arena."""

from solver.exact._solve import Solution, solve, solve_values
from solver.exact._view import ViewSolution, solve_view

__all__ = ["Solution", "ViewSolution", "solve", "solve_values", "solve_view"]

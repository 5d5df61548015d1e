"""Whole matches: following a real one, playing against the engine, and saving both."""

from solver.table._format import is_saved_match, read_match
from solver.table._match import SavedMatch

__all__ = ["SavedMatch", "is_saved_match", "read_match"]

"""Everything that thinks about Pişti: hints, exact values, reviews and the arena."""

import importlib
from typing import TYPE_CHECKING

from solver._advice import Hint, Move, SearchInterrupted
from solver._hint import hint, play_out
from solver._stop import StopFlag
from solver.exact._solve import CardValue, Solution, Step, solve, solve_values
from solver.exact._view import CardSpread, ViewSolution, solve_view
from solver.exact._workspace import StoppedError

if TYPE_CHECKING:
    from solver._arena._results import ArenaInterrupted, ArenaResult, PlayerError
    from solver._arena._run import arena
    from solver._bots._bot import Bot, bot
    from solver._bots._view import BotRules, BotView
    from solver._review._grades import Grade
    from solver._review._judge import review
    from solver._review._report import Outcome, Review, ReviewedPlay, SeatSummary

__all__ = [
    "ArenaInterrupted",
    "ArenaResult",
    "Bot",
    "BotRules",
    "BotView",
    "CardSpread",
    "CardValue",
    "Grade",
    "Hint",
    "Move",
    "Outcome",
    "PlayerError",
    "Review",
    "ReviewedPlay",
    "SearchInterrupted",
    "SeatSummary",
    "Solution",
    "Step",
    "StopFlag",
    "StoppedError",
    "ViewSolution",
    "arena",
    "bot",
    "hint",
    "play_out",
    "review",
    "solve",
    "solve_values",
    "solve_view",
]

# Imported on first use, so that a hint or a solve does not wait for them.
_LATE = {
    "ArenaInterrupted": "solver._arena._results",
    "ArenaResult": "solver._arena._results",
    "PlayerError": "solver._arena._results",
    "arena": "solver._arena._run",
    "Bot": "solver._bots._bot",
    "BotRules": "solver._bots._view",
    "BotView": "solver._bots._view",
    "bot": "solver._bots._bot",
    "Grade": "solver._review._grades",
    "review": "solver._review._judge",
    "Outcome": "solver._review._report",
    "Review": "solver._review._report",
    "ReviewedPlay": "solver._review._report",
    "SeatSummary": "solver._review._report",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _LATE:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(importlib.import_module(_LATE[name]), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *_LATE})

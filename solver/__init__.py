"""Everything that thinks about Pişti: hints, exact values, reviews and the arena."""

from solver._runtime import interrupts as _interrupts  # noqa: F401 (first, to hear an early Ctrl-C)

# isort: split
import sys
from importlib import import_module
from typing import TYPE_CHECKING

from pisti_fast._base.pickles import publish

if TYPE_CHECKING:
    from pisti_fast._records.store import FileStore, MemoryStore, Store
    from solver._arena.bots.bot import Bot, bot
    from solver._arena.bots.view import BotRules, BotView
    from solver._arena.interface import PlayerError
    from solver._arena.results import ArenaInterrupted, ArenaResult
    from solver._arena.run import arena
    from solver._dialogues.dialogue import Dialogue
    from solver._dialogues.public import (
        drill_dialogue,
        explore_dialogue,
        play_dialogue,
        table_dialogue,
    )
    from solver._endings.analyse import analyse
    from solver._endings.report import AnalysedMove, Analysis, Failure, Margin
    from solver._exact.one_seat import ViewSolution, solve_view
    from solver._exact.solve import CardValue, Solution, Step, solve, solve_values
    from solver._exact.spreads import CardSpread
    from solver._exact.workspace import StoppedError
    from solver._hints.advice import Hint, Move, Parts, SearchInterrupted, Unless
    from solver._hints.hint import hint
    from solver._hints.play_out import play_out
    from solver._reviews.grades import Grade
    from solver._reviews.judge import review
    from solver._reviews.report import Outcome, Review, ReviewedPlay, SeatSummary
    from solver._runtime.stop import StopFlag

__all__ = [
    "AnalysedMove",
    "Analysis",
    "ArenaInterrupted",
    "ArenaResult",
    "Bot",
    "BotRules",
    "BotView",
    "CardSpread",
    "CardValue",
    "Dialogue",
    "Failure",
    "FileStore",
    "Grade",
    "Hint",
    "Margin",
    "MemoryStore",
    "Move",
    "Outcome",
    "Parts",
    "PlayerError",
    "Review",
    "ReviewedPlay",
    "SearchInterrupted",
    "SeatSummary",
    "Solution",
    "Step",
    "StopFlag",
    "StoppedError",
    "Store",
    "Unless",
    "ViewSolution",
    "analyse",
    "arena",
    "bot",
    "drill_dialogue",
    "explore_dialogue",
    "hint",
    "play_dialogue",
    "play_out",
    "review",
    "solve",
    "solve_values",
    "solve_view",
    "table_dialogue",
]

# Each is imported on first use, so that a hint or a solve waits for no other.
_EXPORTS = {
    "pisti_fast._records.store": "FileStore MemoryStore Store",
    "solver._arena.bots.bot": "Bot bot",
    "solver._arena.bots.view": "BotRules BotView",
    "solver._arena.results": "ArenaInterrupted ArenaResult",
    "solver._arena.run": "arena",
    "solver._dialogues.dialogue": "Dialogue",
    "solver._dialogues.public": "drill_dialogue explore_dialogue play_dialogue table_dialogue",
    "solver._arena.interface": "PlayerError",
    "solver._endings.analyse": "analyse",
    "solver._endings.report": "AnalysedMove Analysis Failure Margin",
    "solver._exact.one_seat": "ViewSolution solve_view",
    "solver._exact.spreads": "CardSpread",
    "solver._exact.solve": "CardValue Solution Step solve solve_values",
    "solver._exact.workspace": "StoppedError",
    "solver._hints.advice": "Hint Move Parts SearchInterrupted Unless",
    "solver._hints.hint": "hint",
    "solver._hints.play_out": "play_out",
    "solver._reviews.grades": "Grade",
    "solver._reviews.judge": "review",
    "solver._reviews.report": "Outcome Review ReviewedPlay SeatSummary",
    "solver._runtime.stop": "StopFlag",
}
_HOMES = {name: module for module, names in _EXPORTS.items() for name in names.split()}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = found = getattr(import_module(_HOMES[name]), name)
        publish(__name__, (getattr(sys.modules.get(at), n, None) for n, at in _HOMES.items()))
        return found

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})

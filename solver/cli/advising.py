"""What `hint` and `analyse` do. They differ only in their search, and in its screen."""

from typing import Any

from pisti_fast import View
from solver._hints.advice import SearchInterrupted
from solver._service.requests import HINT, Operation, Request, analysis_for, hint_for, view_for
from solver.cli.batch import batch_flags, run_batch
from solver.cli.input import request_or_moment
from solver.cli.screens.terminal import print_json


def advise(
    operation: Operation, file: str | None, flags: Request, as_json: bool, **switches: bool
) -> int | None:
    if batch := batch_flags(file, flags, **switches):
        return run_batch(operation, batch, flags)
    request, moment = request_or_moment(file, flags, operation.keys)
    view, why = view_for(request, moment), switches["why"]
    if switches["line"]:
        print(view.to_line())
    elif switches.get("explore"):
        from solver.cli.dialogues.running import run_exploration

        run_exploration(view, operation, request, file, as_json)
    else:
        try:
            answer = hint_for(view, request) if operation is HINT else analysis_for(view, request)
        except SearchInterrupted as interruption:
            _print(interruption.hint, view, as_json, why, is_analysis=False)
            raise
        _print(answer, view, as_json, why, is_analysis=operation is not HINT)
    return None


def _print(answer: Any, view: View, as_json: bool, why: bool, *, is_analysis: bool) -> None:
    """Each import waits until it is needed, as a plain hint must start quickly."""
    if as_json and why:
        from solver._hints.clues import clues

        print_json(answer.to_json() | {"clues": [clue.text for clue in clues(view, answer)]})
    elif as_json:
        print_json(answer.to_json())
    elif is_analysis:
        from solver.cli.screens.analysis import show_analysis

        show_analysis(answer, view, why=why)
    else:
        from solver.cli.screens.hint import show_hint

        show_hint(answer, view, why=why)

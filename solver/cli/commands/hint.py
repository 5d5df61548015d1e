"""`pisti hint`"""

from typing import Any

from pisti_fast import View
from solver._hints.advice import Hint, SearchInterrupted
from solver._service.requests import HINT, hint_for, view_for
from solver.cli.batch import batch_flags, batch_options, run_batch
from solver.cli.command import command
from solver.cli.history import history_option
from solver.cli.input import request_or_moment
from solver.cli.options import (
    known_options,
    line_option,
    rule_options,
    search_options,
    view_options,
    why_option,
)
from solver.cli.screens.terminal import print_json


@command(
    'pisti hint --hand "7H JS 2C 9D" --start 5C --bottom KH',
    'pisti hint --hand "7, vale, karo 10" --top 7 --score 140,135',
)
@view_options
@history_option
@known_options()
@rule_options
@search_options
@batch_options
@why_option
@line_option
def hint(file: str | None, as_json: bool, why: bool, line: bool, **flags: Any) -> int | None:
    """Recommend a card, by what one seat knows.

    Give --hand, and as much else as you remember: --start with --played, or else --pile or --top
    with the cards --seen. Whatever had to be assumed is said. With --score, the chance of winning
    the match decides. With --history, the engine plays against these very people. Ctrl-C gives
    the best so far.

    FILE holds the same keys, as JSON or as key: value lines; - is standard input. It may also be a
    saved match, or a line from --line.
    """
    if batch := batch_flags(file, flags, why=why, line=line):
        return run_batch(HINT, batch, flags)
    request, moment = request_or_moment(file, flags, HINT.keys)
    view = view_for(request, moment)
    if line:
        print(view.to_line())
        return None
    try:
        answer = hint_for(view, request)
    except SearchInterrupted as interruption:
        print_hint(interruption.hint, view, as_json, why)
        raise
    print_hint(answer, view, as_json, why)
    return None


def print_hint(answer: Hint, view: View, as_json: bool, why: bool) -> None:
    if as_json:
        print_json(answer.to_json() | clues_json(answer, view, why))
    else:
        from solver.cli.screens.hint import show_hint

        show_hint(answer, view, why=why)


def clues_json(answer: Hint, view: View, why: bool) -> dict[str, list[str]]:
    if not why:
        return {}
    from solver._hints.clues import clues

    return {"clues": [clue.text for clue in clues(view, answer)]}

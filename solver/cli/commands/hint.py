"""`pisti hint`"""

from typing import Any

from pisti_fast import View
from solver._hints.advice import Hint, SearchInterrupted
from solver._players.registry import read_strategy
from solver._service.requests import HINT, hint_for, hint_view
from solver.cli.batch import batch_flags, batch_options, run_batch
from solver.cli.command import command
from solver.cli.input import history_option, read_keys, request_from
from solver.cli.options import json_option, rule_options, search_options, view_options
from solver.cli.screens.terminal import print_json


@command(
    'pisti hint --hand "7H JS 2C 9D" --start 5C --bottom KH',
    'pisti hint --hand "7, vale, karo 10" --top 7 --score 140,135',
)
@view_options
@history_option
@rule_options
@search_options
@batch_options
@json_option
def hint(file: str | None, as_json: bool, **flags: Any) -> int | None:
    """Recommend a card, by what one seat knows.

    Give --hand, and as much else as you remember: --start with --played, or else --pile or --top
    with the cards --seen. Whatever had to be assumed is said. With --score, the chance of winning
    the match decides. With --history, the engine plays against these very people. Ctrl-C gives
    the best so far.

    FILE holds the same keys, as JSON or as key: value lines; - is standard input.
    """
    if batch := batch_flags(file, flags):
        # A bad flag is refused once, not on every line.
        read_strategy(flags["player"], flags["level"], flags["time"], flags["iterations"])
        return run_batch(HINT, batch, flags)
    request = request_from(file, read_keys(file), flags, HINT.keys)
    view = hint_view(request)
    try:
        answer = hint_for(view, request)
    except SearchInterrupted as interruption:
        _print(interruption.hint, view, as_json)
        raise
    _print(answer, view, as_json)
    return None


def _print(answer: Hint, view: View, as_json: bool) -> None:
    if as_json:
        print_json(answer.to_json())
    else:
        from solver.cli.screens.hint import show_hint

        show_hint(answer, view)

"""`pisti analyse`"""

from typing import Any

from solver._hints.advice import SearchInterrupted
from solver._service.requests import ANALYSE, analysis_for, options, view_for
from solver.cli.batch import batch_flags, batch_options, run_batch
from solver.cli.command import command
from solver.cli.commands.hint import clues_json, print_hint
from solver.cli.history import history_option
from solver.cli.input import request_or_moment
from solver.cli.options import (
    effort_options,
    explore_option,
    known_options,
    line_option,
    rule_options,
    seed_option,
    threads_option,
    view_options,
    why_option,
)
from solver.cli.screens.terminal import print_json


@command(
    'pisti analyse --hand "7H 2C" --unseen "8 7 9 TD J 4" --pile "4C 7D"',
    'pisti analyse friday.json --round 2 --play 37 --lacks "next: J" --explore',
)
@view_options
@history_option
@known_options()
@rule_options
@effort_options(
    "The most time to take (default: 10 for an exact answer, and else 1 to search).",
    "In place of --time: how many iterations to search, if the answer cannot be exact.",
)
@threads_option
@seed_option
@batch_options
@why_option
@explore_option
@line_option
def analyse(
    file: str | None, as_json: bool, why: bool, explore: bool, line: bool, **flags: Any
) -> int | None:
    """Analyse an ending as it is really played, with the other hands hidden.

    The position is as for hint. Each card gets its value, the ways in which the round may end, and
    the cases in which it fails. In the last deal that is exact: every layout of the unseen cards is
    played out, each seat going by what it sees. Earlier it comes from the search, with intervals.

    FILE holds the same keys, as JSON or as key: value lines; - is standard input. It may also be a
    saved match, or a line from --line.
    """
    if batch := batch_flags(file, flags, why=why, explore=explore, line=line):
        return run_batch(ANALYSE, batch, flags)
    request, moment = request_or_moment(file, flags, ANALYSE.keys)
    view = view_for(request, moment)
    if line:
        print(view.to_line())
    elif explore:
        from solver.cli.dialogues.running import run_exploration

        run_exploration(view, "analyse", options(request, *ANALYSE.keys), file, as_json)
    else:
        try:
            analysis = analysis_for(view, request)
        except SearchInterrupted as interruption:
            print_hint(interruption.hint, view, as_json, why)
            raise
        if as_json:
            print_json(analysis.to_json() | clues_json(analysis, view, why))
        else:
            from solver.cli.screens.analysis import show_analysis

            show_analysis(analysis, view, why=why)
    return None

"""`pisti solve`"""

from typing import Any

from pisti_fast import Rules
from solver._exact.one_seat import MOST_LAYOUTS
from solver._exact.workspace import MOST_MEMORY, check_solvable
from solver._service.requests import SOLVE, solution_for, solution_json, solve_position
from solver.cli.batch import batch_flags, batch_options, run_batch
from solver.cli.command import command
from solver.cli.flag_types import Whole
from solver.cli.input import request_or_moment
from solver.cli.options import (
    explore_option,
    given,
    known_options,
    line_option,
    rule_options,
    search_option,
    seed_option,
    solve_options,
    threads_option,
)
from solver.cli.screens.terminal import print_json


@command(
    'pisti solve --hands "7H 2C / 8S 7S / 9D TD / JC 4H" --pile "4C 7D"',
    "pisti solve --batch positions.jsonl --value-only --output values.jsonl",
)
@solve_options
@known_options(lists_people=False)
@rule_options
@search_option(
    "--value-only", is_flag=True, default=None, help="Give just the value, which is faster."
)
@search_option(
    "--memory",
    type=Whole(1, MOST_MEMORY),
    metavar="MB",
    help="Has no effect: each thread's table of exact values takes under 1 MB.",
)
@search_option(
    "--layouts",
    type=Whole(2, MOST_LAYOUTS),
    help="With --hand: solve a sample of this many layouts if there are more "
    "(default: all of up to 16 million, or else 35000).",
)
@seed_option
@threads_option
@batch_options
@explore_option
@line_option
def solve(file: str | None, as_json: bool, explore: bool, line: bool, **flags: Any) -> int | None:
    """Give exact values, with all cards open.

    The position is --hands with --pile and --stock, or --deck with --played. In the last deal it
    may be one seat's view, as for hint: then the layouts of the unseen cards are solved.

    FILE holds the same keys, as JSON or as key: value lines; - is standard input. It may also be a
    saved match, or a line from --line.
    """
    if batch := batch_flags(file, flags, explore=explore, line=line):
        check_solvable(Rules.from_position(given(flags)))  # once, not on every line
        return run_batch(SOLVE, batch, flags)
    del flags["threads"]  # they share out a batch's lines
    request, moment = request_or_moment(file, flags, SOLVE.keys)
    position = solve_position(request, moment)
    if line:
        print(position.to_line())
        return None
    check_solvable(position.rules)
    if explore:
        from solver.cli.dialogues.running import run_exploration

        run_exploration(position, SOLVE, request, file, as_json)
    elif as_json:
        print_json(solution_json(solution_for(position, request), request))
    else:
        from solver.cli.screens.solution import show_solution

        show_solution(position, solution_for(position, request), request)
    return None

"""`pisti analyse`"""

from typing import Any

from solver._service.requests import ANALYSE
from solver.cli.advising import advise
from solver.cli.batch import batch_options
from solver.cli.command import command
from solver.cli.history import history_option
from solver.cli.options import (
    causes_option,
    effort_options,
    explore_option,
    known_options,
    line_option,
    rule_options,
    search_options,
    view_options,
    why_option,
)


@command(
    'pisti analyse --hand "7H 2C" --unseen "8 7 9 TD J 4" --pile "4C 7D"',
    'pisti analyse friday.json --round 2 --play 37 --lacks "next: J" --explore',
)
@view_options
@history_option
@known_options()
@rule_options
@search_options(
    effort_options(
        "The most time to take (default: 10 in the last deal, and else 1).",
        "In place of --time: how many iterations to search, if the answer cannot be exact.",
    ),
    causes_option,
)
@batch_options
@why_option
@explore_option
@line_option
def analyse(
    file: str | None, as_json: bool, why: bool, explore: bool, line: bool, **flags: Any
) -> int | None:
    """Analyse an ending as it is really played, with the other hands hidden.

    The position is as for hint. Each card gets its value, the ways in which the round may end, and
    the cases in which it fails. For the last 12 cards that is exact: every layout of the unseen
    cards is played out, each seat going by what it sees. Earlier the figures have intervals.

    FILE holds the same keys, as JSON or as key: value lines; - is standard input. It may also be a
    saved match, or a line from --line.
    """
    return advise(ANALYSE, file, flags, as_json, why=why, explore=explore, line=line)

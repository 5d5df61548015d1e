"""`pisti score`"""

from typing import Any

from pisti_fast._records.saved import SavedMatch
from pisti_fast._records.scoresheet import match_json
from solver._service.requests import SCORE, round_to_score, score_json
from solver.cli.batch import batch_flags, batch_options, run_batch
from solver.cli.command import command
from solver.cli.input import read_keys, request_from, saved_match
from solver.cli.options import round_options, rule_options, threads_option
from solver.cli.screens.terminal import print_json


@command("pisti deal --cards-left 0 | pisti score -")
@round_options
@rule_options
@threads_option
@batch_options
def score(file: str | None, as_json: bool, **flags: Any) -> int | None:
    """Score a round, item by item.

    The round is --deck with --played, or --start with all 48 cards of --played. If it is not over,
    the answer also has the seat to move, the hands, the pile and what the last play did.

    FILE holds the same keys, as JSON or as key: value lines; - is standard input. It may also
    be a match that pisti table or pisti play has saved.
    """
    if batch := batch_flags(file, flags):
        return run_batch(SCORE, batch, flags)
    del flags["threads"]  # they share out a batch's lines
    keys = read_keys(file)
    if match := saved_match(keys, flags):
        _score_match(match, as_json)
        return None
    round = round_to_score(request_from(file, keys, flags))
    if as_json:
        print_json(score_json(round))
    else:
        from solver.cli.screens.score import show_score

        show_score(round)
    return None


def _score_match(match: SavedMatch, as_json: bool) -> None:
    if as_json:
        print_json(match_json(match))
    else:
        from solver.cli.screens.scoresheet import show_scoresheet

        show_scoresheet(match)

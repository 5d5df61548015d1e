"""`review --html`"""

import os

from pisti_fast import InputError
from pisti_fast._base.language import Message, _
from pisti_fast._base.outputs import write_output
from solver._app.review.file import file_slices, is_review_file
from solver._app.review.judging import MOST_ROUNDS
from solver._reviews.summary import Summary
from solver._runtime.slices import run_to_end
from solver.cli.failures import check_flag_output
from solver.cli.reviewing import Rounds
from solver.cli.screens.terminal import tell


def through_page(
    rounds: Rounds, path: str, count: int, summary: Summary | None, left_out: list[Message]
) -> Rounds:
    """Pass the rounds on, and write the page after the last."""
    check_flag_output(path, is_review_file)
    if count > MOST_ROUNDS:
        message = Message("A page holds at most {limit} rounds. Name fewer.", limit=MOST_ROUNDS)
        raise InputError(message, "too_large", "html")
    shown = []
    for each in rounds:
        shown.append(each)
        yield each
    write_output(path, is_review_file, run_to_end(file_slices(shown, summary, left_out)))
    tell(_("The page is written. Open it in a browser: {file}").format(file=os.path.abspath(path)))

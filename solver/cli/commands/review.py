"""`pisti review`"""

from functools import partial
from typing import Any

import click

from pisti_fast._base.language import N_, Message
from pisti_fast._records.format import MOST_ROUNDS
from solver._reviews.summary import Summary
from solver._service.review_requests import REVIEW, judge_for
from solver.cli.batch import batch_flags, batch_options, run_batch
from solver.cli.command import command, option, refuse_with
from solver.cli.flag_types import FILE_OR_DASH, Whole
from solver.cli.history import history_option
from solver.cli.options import (
    causes_option,
    effort_options,
    given,
    position_flags,
    rule_options,
    search_option,
    seed_option,
    threads_option,
)
from solver.cli.reviewing import Rounds, each_judged, kept, print_rounds_json, rounds_in, summed
from solver.cli.screens.terminal import print_json, tell

_ROUND_KEYS = ("start", "played", "bottom", "deck", "hands", "pile", "stock", "captured", "points")
_narrowing_option = partial(option, section=N_("What to review"))


@command(
    "pisti deal --cards-left 0 | pisti review -",
    "pisti review friday.json --html friday.html",
    "pisti review friday.json saturday.json --summary",
)
@click.argument("files", nargs=-1, metavar="[FILE]...", type=FILE_OR_DASH)
@position_flags(*_ROUND_KEYS, "score", offered=("hidden", "numbers"))
@_narrowing_option("--round", type=Whole(1, MOST_ROUNDS), help="Only this round of a saved match.")
@_narrowing_option("--deal", type=Whole(1, 6), help="Only the plays of this deal.")
@_narrowing_option("--seat", type=Whole(1, 4), help="Only the plays of this seat.")
@_narrowing_option("--mine", is_flag=True, help="Only your own plays, which is quicker.")
@option(
    "--summary", is_flag=True, help="Show only the summary: your loss, your luck and your habits."
)
@option("--html", metavar="FILE", help="Write the review there, as one page to step through.")
@history_option
@rule_options
@effort_options("How long to think about each play (default: until it is settled, at most 0.15).")
@search_option(
    "--player",
    metavar="NAME",
    help="Who judges: expert (the default), textbook or flat. An effort may follow: expert:10ms.",
)
@option("--level", type=Whole(1, 5), hidden=True)
@causes_option
@threads_option
@seed_option
@batch_options
def review(
    files: tuple[str, ...], as_json: bool, summary: bool, html: str | None, **flags: Any
) -> int | None:
    """Judge every play of a finished round or a saved match.

    The round is --start or --deck, with all 48 cards of --played; or a snapshot as for solve, with
    the cards --played after it. With --score, the chance of winning the match counts too.

    FILE is a saved match or a log of the arena, or holds the same keys as the flags; - is standard
    input. Several rounds end with a summary of your play.
    """
    if summary and flags["deal"] is not None:
        refuse_with("summary", "deal")
    mine, round = flags.pop("mine"), flags.pop("round")
    alone = {"summary": summary, "html": html is not None, "mine": mine, "round": round is not None}
    if batch := batch_flags(files[0] if files else None, flags, **alone):
        judge_for(given(flags))
        return run_batch(REVIEW, batch, flags)
    request = given(flags | {"round": round, "mine": mine or None})
    judge, listed = judge_for(request), rounds_in(files or [None], request)
    is_saved = any(each.is_saved for each in listed)
    if summary and is_saved and "seat" in request:  # your seat moves from round to round
        refuse_with("summary", "seat")
    is_one = len(listed) == 1 and not is_saved and "round" not in request
    is_narrowed = "deal" in request or (is_saved and "seat" in request)
    left_out: list[Message] = []
    totals = Summary(left_out) if summary or (len(listed) > 1 and not is_narrowed) else None
    is_quiet = as_json or summary or html is not None
    rounds = kept(each_judged(listed, judge, left_out, is_quiet=is_quiet), files)
    rounds = summed(rounds, totals) if totals else rounds
    if html is not None:
        from solver.cli.review_page import through_page

        rounds = through_page(rounds, html, len(listed), totals, left_out)
    if summary or not as_json:
        _show(rounds, totals, is_one=is_one, is_quiet=is_quiet, as_json=as_json)
    elif is_one:
        [(_listed, found)] = rounds
        print_json(found.to_json())
    else:
        print_rounds_json(rounds, totals, left_out)
    for reason in left_out:
        tell(reason.localized())
    return None


def _show(
    rounds: Rounds, totals: Summary | None, *, is_one: bool, is_quiet: bool, as_json: bool
) -> None:
    from solver.cli.screens.review import show_review
    from solver.cli.screens.summary import show_summary

    gap = ""
    for listed, found in rounds:
        if not is_quiet:
            print(end=gap)
            show_review(found, listed.you, "" if is_one else listed.title, named=listed.is_saved)
            gap = "\n"
    if totals and totals.losses and as_json:
        print_json(totals.to_json())
    elif totals and totals.losses:
        print(end=gap)
        show_summary(totals)

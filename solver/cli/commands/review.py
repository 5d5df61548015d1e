"""`pisti review`"""

from typing import Any

import click

from pisti_fast import Round
from pisti_fast._base.language import N_, _
from pisti_fast._reading.forms import past_rounds
from pisti_fast._records.format import MOST_ROUNDS
from pisti_fast._records.saved import SavedMatch
from solver._reviews.judge import read_judge
from solver._reviews.matches import SavedRound, match_json, reviewable_rounds
from solver._reviews.report import Review
from solver._service.requests import Request
from solver._service.review_requests import FOCUS_KEYS, REVIEW, review_for, round_to_review
from solver.cli.batch import batch_flags, batch_options, run_batch
from solver.cli.command import command, option
from solver.cli.flag_types import Whole
from solver.cli.input import history_option, read_keys, request_from, saved_match
from solver.cli.options import (
    SEARCH,
    effort_options,
    given,
    json_option,
    position_options,
    rule_options,
    seed_option,
    threads_option,
)
from solver.cli.screens.progress import progress
from solver.cli.screens.terminal import print_json, tell

_ROUND_KEYS = ("start", "played", "bottom", "deck", "hands", "pile", "stock", "captured", "points")
_NARROWING = N_("What to review")


@command(
    "pisti deal --cards-left 0 | pisti review -",
    "pisti review match.json --round 2 --seat 3",
)
@position_options(*_ROUND_KEYS, "score", offered=("hidden", "numbers"))
@option(
    "--round",
    type=Whole(1, MOST_ROUNDS),
    section=_NARROWING,
    help="Only this round of a saved match.",
)
@option("--deal", type=Whole(1, 6), section=_NARROWING, help="Only the plays of this deal.")
@option("--seat", type=Whole(1, 4), section=_NARROWING, help="Only the plays of this seat.")
@history_option
@rule_options
@effort_options("How long to think about each play (default: 0.15).")
@option(
    "--player",
    metavar="NAME",
    section=SEARCH,
    help="Who judges: expert (the default), textbook or flat. An effort may follow: expert:10ms.",
)
@option("--level", type=Whole(1, 5), hidden=True)
@threads_option
@seed_option
@batch_options
@json_option
def review(file: str | None, as_json: bool, round: int | None, **flags: Any) -> int | None:
    """Judge every play of a finished round or a saved match.

    The round is --start or --deck, with all 48 cards of --played; or a snapshot as for solve, with
    the cards --played after it. With --score, plays are graded by the chance of winning the match.

    FILE is a saved match, or holds the same keys as the flags; - is standard input.
    """
    batch = batch_flags(file, flags)
    keys = read_keys(file)
    if match := saved_match(keys, flags | dict.fromkeys((*FOCUS_KEYS, "history"))):
        _review_match(match, round, given(flags), as_json)
        return None
    if round is not None:
        click.get_current_context().fail(_("--round needs a saved match."))
    if batch:
        read_judge(flags["player"], flags["level"], flags["time"], flags["iterations"])
        return run_batch(REVIEW, batch, flags)
    request = request_from(file, keys, flags, REVIEW.keys)
    answer = _reviewed(round_to_review(request), request, "review")
    if as_json:
        print_json(answer.to_json())
    else:
        from solver.cli.screens.review import show_review

        show_review(answer, us=answer.plays[0].seat if "seat" in request else 1)
    return None


def _reviewed(position: Round, request: Request, label: str) -> Review:
    with progress(label, 100) as bar:
        return review_for(position, request, progress=bar.update_share)


def _review_match(match: SavedMatch, number: int | None, request: Request, as_json: bool) -> None:
    earlier = past_rounds(request.pop("history", ()), match.rules)
    rounds, left_out = reviewable_rounds(match, number, earlier)
    reviews: list[tuple[SavedRound, Review]] = []
    for saved in rounds:
        title = _("Round {number}, in which you had seat {seat}")
        title = title.format(number=saved.number, seat=saved.seat)
        answer = _reviewed(saved.position, request, f"review {saved.number}/{len(match.rounds)}")
        if not as_json:
            from solver.cli.screens.review import show_review

            if reviews:
                print()
            show_review(answer, us=saved.seat, title=title)
        reviews.append((saved, answer))
    if as_json:
        print_json(match_json(reviews, left_out))
    for reason in left_out:
        tell(reason.localized())

"""`pisti study`"""

from contextlib import ExitStack, closing
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, Any

import click

from pisti_fast._base.arguments import known_keys
from pisti_fast._base.language import N_
from solver._runtime.threads import read_threads
from solver.cli.batch import batch_flags, batch_options, open_answers, open_batch_pool, run_batch
from solver.cli.command import command, option, refuse_without, together
from solver.cli.flag_types import FILE_OR_DASH
from solver.cli.input import read_keys
from solver.cli.options import given, rule_options, search_option, seed_option, threads_option
from solver.cli.screens.progress import progress
from solver.cli.screens.terminal import print_json

if TYPE_CHECKING:
    from solver._studies.question import Question
    from solver._studies.report import Study

_kind_option = partial(option, section=N_("The kind of position"))
_FIGURES = {
    "--seat": "The seat to move, from 1; the dealer is last.",
    "--deal": "The deal in progress, from 1.",
    "--hand-size": "How many cards are in the hand.",
    "--pile-size": "How many cards are in the pile.",
    "--pile-points": "How many points the pile shows.",
    "--jacks": "How many jacks are in the hand.",
    "--matches": "How many cards in the hand match the top card.",
    "--jacks-out": "How many jacks have not been seen.",
}


@command(
    'pisti study --hand "J x" --pile "x x" --by deal',
    'pisti study --hand "y y x" --pile - --by seat',
    'pisti study --hand "J ..." --matches 0 --pile-size 2+ --by pile_points',
)
@click.argument("file", required=False, type=FILE_OR_DASH)
@_kind_option("--hand", metavar="CARDS", adds_up=True, help="The cards of the seat to move.")
@_kind_option(
    "--pile", metavar="CARDS", adds_up=True, help="The pile, from bottom to top; - is a bare table."
)
@together(*(_kind_option(flag, metavar="N", help=text) for flag, text in _FIGURES.items()))
@_kind_option("--score", metavar="US,THEM", help="The match score before this round.")
@_kind_option(
    "--among",
    metavar="NAME",
    adds_up=True,
    help="Who play the rounds that are drawn from (default: policy,keen,counter,casual).",
)
@option(
    "--by",
    metavar="NAME",
    adds_up=True,
    help="Group by one or two keys, such as deal or pile_points: those of the flags that take N, "
    "or captured, points, score, top or bottom.",
)
@option("--count", metavar="N", help="How many positions to value (default: 500).")
@rule_options
@search_option("--iterations", metavar="N", help="For each position (default: 3000).")
@search_option(
    "--others",
    metavar="NAME",
    help="How the other seats play from here on: greedy, counter or policy "
    "(default: as the engine has judged them).",
)
@threads_option
@seed_option
@batch_options
def study(file: str | None, as_json: bool, **flags: Any) -> int | None:
    """Find out which card is best in a kind of position.

    Describe the position in part. Such positions are drawn from rounds as they are played, and each
    card is valued in every one. N may be a range, as 1-3 or 3+.

    Among the CARDS, x is any card that scores nothing, of a rank that stands nowhere else; y and z
    are the same, but each keeps to one rank, so y y is a pair. ? is any card, and ... any more
    cards. x:0 has none of its rank out, and so on to x:3; x:lie is of a rank that the next player
    let lie, and x:bottom of the bottom card's.

    FILE holds the same keys. With --output, each position's hint is kept, and the study can be
    resumed.
    """
    # pisti --help imports every command.
    from solver._studies.question import STUDY_KEYS, read_question
    from solver._studies.study import STUDY

    if flags["batch"] is not None:
        return run_batch(STUDY, batch_flags(file, flags) or {}, flags)
    running = {key: flags.pop(key) for key in ("batch", "output", "resume", "echo", "scheduler")}
    running["output"] = None if running["output"] == "-" else running["output"]
    keys = known_keys(read_keys(file), (*STUDY_KEYS, "threads")) | given(flags)
    if running["echo"]:
        refuse_without("echo", "batch")
    if running["resume"] and running["output"] is None:
        refuse_without("resume", "output")
    if running["resume"] and keys.get("seed") is None:
        refuse_without("resume", "seed")
    threads = read_threads(keys.pop("threads", None))
    question = read_question(keys)
    found = _run(question, running, threads)
    if as_json:
        print_json(found.to_json())
    else:
        from solver.cli.screens.study import show_study

        show_study(found)
    return None


def _run(question: "Question", running: dict[str, Any], threads: int) -> "Study":
    from solver._service.batch.run import answers
    from solver._studies.positions import blocks_of_lines
    from solver._studies.study import job_for
    from solver._studies.totals import Totals

    totals, job, blocks = Totals(question), job_for(question), blocks_of_lines(question)
    with ExitStack() as stack:
        pool = stack.enter_context(closing(open_batch_pool(running["scheduler"], threads)))
        output = open_answers(stack, running, job) if running["output"] else None
        if output:
            blocks = output.unanswered(filter(None, blocks))
        if output and output.resumed.answers:
            with open(running["output"], "rb") as kept:
                totals.add(islice(filter(bytes.strip, kept), output.resumed.answers))
        with progress("study", question.positions) as bar:
            for done in stack.enter_context(closing(answers(job, blocks, pool))):
                if output:
                    output.write(done)
                totals.add(done.text.splitlines())
                bar.update(totals.positions)
    return totals.study()

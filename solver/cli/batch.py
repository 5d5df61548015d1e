"""The flags of a batch, and running one."""

import os
import stat
import sys
from collections.abc import Mapping
from contextlib import ExitStack, closing
from functools import partial
from typing import TYPE_CHECKING, Any, BinaryIO

from pisti_fast import Rules
from pisti_fast._base.errors import cannot_open
from pisti_fast._base.language import N_, _, ngettext
from solver._runtime.threads import usable_cores
from solver._runtime.version import VERSION
from solver._service.requests import Operation
from solver._strategies.registry import read_strategy
from solver.cli.command import option, refuse, refuse_with, refuse_without, together
from solver.cli.failures import DONE, FAILED
from solver.cli.flag_types import FILE_OR_DASH
from solver.cli.input import checked_flags, opened
from solver.cli.options import scheduler_option
from solver.cli.screens.progress import output_is_a_file, progress
from solver.cli.screens.terminal import tell

if TYPE_CHECKING:
    from solver._runtime.pools import Pool
    from solver._service.batch.jobs import Job
    from solver._service.batch.output import Output

_ONLY_WITH_BATCH = ("output", "resume", "echo", "scheduler")
_NO_EFFECT_ON_ANSWERS = ("memory",)

_batch_option = partial(option, section=N_("Batches"))
batch_options = together(
    _batch_option(
        "--batch",
        type=FILE_OR_DASH,
        metavar="FILE",
        help="Answer one JSON object a line; - is standard input. Other flags are defaults.",
    ),
    _batch_option("--output", type=FILE_OR_DASH, metavar="FILE", help="Write the answers there."),
    _batch_option("--resume", is_flag=True, help="Go on with an interrupted --output."),
    _batch_option("--echo", is_flag=True, help="Repeat the position in each answer."),
    scheduler_option,
)


def batch_flags(file: str | None, flags: dict[str, Any], **alone: bool) -> dict[str, Any] | None:
    """Take the flags of `batch_options` out of `flags`; None unless a batch is asked for.

    The switches in `alone` are for one position only.
    """
    taken = {name: flags.pop(name) for name in ("batch", *_ONLY_WITH_BATCH)}
    if taken["batch"] is None:
        for name in _ONLY_WITH_BATCH:
            if taken[name]:
                refuse_without(name, "batch")
        return None
    for name in (name for name in alone if alone[name]):
        refuse_with(name, "batch")
    if file is not None:
        refuse(_("Name a position file or --batch, not both."))
    if taken["output"] == "-":
        taken["output"] = None
    if taken["resume"] and taken["output"] is None:
        refuse_without("resume", "output")
    return taken


def run_batch(operation: Operation, batch: Mapping[str, Any], flags: Mapping[str, Any]) -> int:
    """Answer every line, and return the exit status."""
    from solver._service.batch.jobs import Job
    from solver._service.batch.lines import count_lines, line_blocks
    from solver._service.batch.run import answers

    defaults = checked_flags(flags)
    threads = defaults.pop("threads", None) or usable_cores()
    # A bad flag is refused once, not on every line.
    read_strategy(*map(defaults.get, ("player", "level", "time", "iterations")))
    Rules.from_position(defaults)
    job = Job(operation, defaults, batch["echo"], is_journalled=batch["output"] is not None)
    source = batch["batch"]
    with ExitStack() as stack:
        stream = stack.enter_context(opened(source))
        pool = stack.enter_context(closing(open_batch_pool(batch["scheduler"], threads)))
        output = open_answers(stack, batch, job, stream)
        blocks = output.unanswered(line_blocks(stream))
        lines, refusals = output.resumed.answers, output.resumed.refusals
        if lines:
            tell(_("Resuming. Answers kept: {count}.").format(count=lines))
            if output.resumed.version != VERSION:
                note = _("The run was begun by version {version}, whose estimates may differ.")
                tell(note.format(version=output.resumed.version))
        total = partial(count_lines, source) if os.path.isfile(source) else None
        # Between two pipes this is another program's engine, and leaves the terminal to it.
        shown = bool(batch["output"] or output_is_a_file() or (total and not sys.stdout.isatty()))
        with progress(operation.name, total, shown=shown) as bar:
            bar.update(lines)
            for done in stack.enter_context(closing(answers(job, blocks, pool))):
                output.write(done)
                lines, refusals = lines + done.lines, refusals + done.refusals
                bar.update(done.last_line_number)
        output.finish()
    if not lines:
        tell(_("The batch holds no positions."))
    if refusals:
        summary = ngettext(
            "{count} line of {total} was refused; its answer says why.",
            "{count} lines of {total} were refused; their answers say why.",
            refusals,
        )
        tell(summary.format(count=refusals, total=lines))
    return FAILED if refusals else DONE


def open_batch_pool(scheduler: str | None, threads: int) -> "Pool":
    from solver._service.batch.run import open_pool

    pool = open_pool(scheduler, threads)
    if not getattr(pool, "threads", True):
        tell(_("The cluster has no workers yet. Waiting for one."))
    return pool


def open_answers(
    stack: ExitStack, batch: Mapping[str, Any], job: "Job", source: BinaryIO | None = None
) -> "Output":
    from solver._service.batch.journal import history_checksum, journal_path
    from solver._service.batch.output import Output, open_output

    path = batch["output"]
    if path is None:
        return Output(sys.stdout.buffer)
    if source and (_is_same_file(source, path) or _is_same_file(source, journal_path(path))):
        problem = _("--output names the batch itself, which would be lost. Choose another file.")
        refuse(problem)
    deciding = {k: v for k, v in job.defaults.items() if k not in _NO_EFFECT_ON_ANSWERS}
    if "history" in deciding:
        deciding["history"] = history_checksum(deciding["history"])
    if job.language != "en":  # journals without the key are English
        deciding["lang"] = job.language
    options = {"version": VERSION, "command": job.operation.name, "echo": job.echo, **deciding}
    try:
        return open_output(stack, path, options, batch["resume"])
    except OSError as error:
        raise cannot_open(error.filename or path, error) from None


def _is_same_file(source: BinaryIO, path: str) -> bool:
    try:
        status = os.fstat(source.fileno())
        return stat.S_ISREG(status.st_mode) and os.path.samestat(status, os.stat(path))
    except OSError:
        return False

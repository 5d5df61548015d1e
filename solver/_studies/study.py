"""Running a study: as a batch on a pool, or a slice at a time."""

from collections.abc import Callable
from contextlib import closing
from time import perf_counter
from types import NoneType
from typing import Any

from pisti_fast._base.errors import check_type
from solver._exact.workspace import check_not_stopped
from solver._runtime.slices import SLICE_SECONDS, Slices, run_to_end
from solver._runtime.stop import StopFlag
from solver._runtime.threads import read_threads
from solver._service.batch.jobs import Job
from solver._service.batch.run import answers, open_pool
from solver._service.requests import HINT, Operation, Request, without
from solver._studies.positions import blocks_of_lines
from solver._studies.question import STUDY_KEYS, Question, read_question
from solver._studies.report import Study
from solver._studies.totals import Totals


def study(
    *,
    threads: int | None = None,
    scheduler: str | None = None,
    progress: Callable[[int, int], object] | None = None,
    **keys: Any,
) -> Study:
    """How each card does in one kind of position, such as `study(hand="J x", pile="x x")`.

    The keys are the flags of `pisti study`. A seed gives the same answer on any number of
    `threads`, or on the Dask cluster at `scheduler`. `progress` is told how many positions are
    done, and of how many.
    """
    check_type("progress", progress, Callable, NoneType)
    question = read_question(keys)
    totals = Totals(question)
    with closing(open_pool(scheduler, read_threads(threads))) as pool:
        for done in answers(job_for(question), blocks_of_lines(question), pool):
            totals.add(done.text.splitlines())
            if progress:
                progress(totals.positions, question.positions)
    return totals.study()


def job_for(question: Question) -> Job:
    return Job(HINT, question.search | {"causes": False}, language="en")


def study_slices(question: Question, stop: StopFlag | None = None) -> Slices[Study]:
    totals, job = Totals(question), job_for(question)
    slice_end = perf_counter() + SLICE_SECONDS
    for block in blocks_of_lines(question):
        if block:
            totals.add(job.answer(block, stop).text.splitlines())
        check_not_stopped(stop)
        if perf_counter() >= slice_end:
            yield totals.positions / question.positions
            slice_end = perf_counter() + SLICE_SECONDS
    return totals.study()


def _answer(request: Request, stop: StopFlag | None) -> dict[str, Any]:
    return run_to_end(study_slices(read_question(without(request, ("id",))), stop)).to_json()


STUDY = Operation("study", STUDY_KEYS, _answer, quick=False)

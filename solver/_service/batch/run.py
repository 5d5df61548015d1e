"""Share a batch's lines out in chunks, and give the answers in order."""

from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from functools import partial

from solver._runtime.pools import Call, Pool, Threads, in_order
from solver._service.batch.jobs import Answers, Job
from solver._service.batch.lines import Line

_LARGEST_CHUNK = 1024


def open_pool(scheduler: str | None, threads: int) -> Pool:
    if scheduler is None:
        return Threads(threads)
    from solver._runtime.cluster import Cluster  # Dask loads slowly, if it is there at all

    return Cluster(scheduler)


def answers(job: Job, blocks: Iterable[list[Line]], pool: Pool) -> Generator[Answers, None, None]:
    """Chunks double until one takes the pool's `call_seconds`, but never wait for more lines."""
    size = 1
    # On this machine a slow line is sent by itself, so that it holds back no answer before it.
    largest = _LARGEST_CHUNK if job.operation.quick or pool.is_remote else 1

    def calls() -> Iterator[Call[Answers]]:
        for block in blocks:
            at = 0
            while chunk := block[at : at + size]:
                at += len(chunk)
                yield partial(job.answer, chunk)

    with closing(in_order(pool, calls())) as results:
        for done in results:
            fitting = int(done.lines * pool.call_seconds / max(done.seconds, 1e-6))
            size = max(1, min(fitting, 2 * size, largest))
            yield done

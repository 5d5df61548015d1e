"""A progress bar on standard error, drawn only on a terminal and only for work that takes time."""

import os
import stat
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import copy_context
from functools import partial

from pisti_fast._base.language import _

_DELAY_SECONDS = 0.3  # quick work ends without a flicker, and without importing Rich


Total = int | Callable[[], int | None] | None  # a function is called only if the bar is drawn


class Bar:
    """Update it as often as you like, from any one thread."""

    done: float = 0
    note = ""

    def update(self, done: float, note: str = "") -> None:
        self.done, self.note = done, note

    def within(self, done: int) -> Callable[[int, int], None]:
        """To tell how many parts of the next piece are done, and of how many."""
        return lambda parts, total: self.update(done + parts / total, f"({parts}/{total})")


def _paint(bar: Bar, label: str, total: Total, closed: threading.Event) -> None:
    if closed.wait(_DELAY_SECONDS):
        return
    from rich import progress as parts

    from solver.cli.screens.drawing import console

    text, end = partial(parts.TextColumn, markup=False), total() if callable(total) else total
    columns: list[parts.ProgressColumn] = [text("{task.description}"), parts.BarColumn(20)]
    if end is not None:
        columns += [text("{task.fields[count]}/{task.total}"), text(_("time left"))]
        columns.append(parts.TimeRemainingColumn())
    else:
        columns += [text("{task.completed}"), parts.TimeElapsedColumn()]
    with parts.Progress(
        *columns,
        text("{task.fields[note]}"),
        console=console(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    ) as display:
        task = display.add_task(label, total=end, completed=int(bar.done), note="", count=0)
        while not closed.wait(0.1):
            done = bar.done
            display.update(task, completed=done, count=int(done), note=bar.note, refresh=True)


def output_is_a_file() -> bool:
    """Results on a terminal would break a bar up, and so might the next program in a pipe."""
    try:
        mode = os.fstat(sys.stdout.fileno()).st_mode
    except OSError:
        return False
    return not (sys.stdout.isatty() or stat.S_ISFIFO(mode))


@contextmanager
def progress(label: str, total: Total = None, *, shown: bool = True) -> Iterator[Bar]:
    bar, closed = Bar(), threading.Event()
    if not (shown and sys.stderr.isatty()):
        yield bar
        return
    work = (_paint, bar, label, total, closed)
    painter = threading.Thread(target=copy_context().run, args=work, daemon=True)
    painter.start()
    try:
        yield bar
    finally:
        closed.set()
        painter.join(0.25)

"""A progress bar on standard error, drawn only on a terminal and only for work that takes time."""

import os
import stat
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import copy_context
from typing import TYPE_CHECKING

from pisti_fast._base.language import _

if TYPE_CHECKING:
    from rich.progress import Progress

_DELAY_SECONDS = 0.3  # quick work ends without a flicker, and without importing Rich


class Bar:
    """Update it as often as you like, from any one thread."""

    def __init__(self, total: Callable[[], int | None], label: str) -> None:
        self._total = total
        self._label = label
        self._done: float = 0
        self._note = ""
        self._closed = threading.Event()

    def update(self, done: int, note: str = "") -> None:
        self._done, self._note = done, note

    def within(self, done: int) -> Callable[[int, int], None]:
        """To tell how many parts of the next piece are done, and of how many."""

        def update(parts: int, total: int) -> None:
            self._done, self._note = done + parts / total, f"({parts}/{total})"

        return update

    def _draw(self) -> None:
        if self._closed.wait(_DELAY_SECONDS):
            return
        total = self._total()
        with _display(total is not None) as display:
            task = display.add_task(
                self._label, total=total, completed=int(self._done), note="", count=0
            )
            while not self._closed.wait(0.1):
                done, note = self._done, self._note
                display.update(task, completed=done, count=int(done), note=note, refresh=True)


def _display(has_end: bool) -> "Progress":
    from rich import progress as parts

    from solver.cli.screens.drawing import console

    def text(template: str) -> parts.TextColumn:
        return parts.TextColumn(template, markup=False)

    columns: list[parts.ProgressColumn] = [text("{task.description}"), parts.BarColumn(20)]
    if has_end:
        columns += [text("{task.fields[count]}/{task.total}"), text(_("time left"))]
        columns.append(parts.TimeRemainingColumn())
    else:
        columns += [text("{task.completed}"), parts.TimeElapsedColumn()]
    return parts.Progress(
        *columns,
        text("{task.fields[note]}"),
        console=console(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )


def output_is_a_file() -> bool:
    """Results on a terminal would break a bar up, and so might the next program in a pipe."""
    try:
        mode = os.fstat(sys.stdout.fileno()).st_mode
    except OSError:
        return False
    return not (sys.stdout.isatty() or stat.S_ISFIFO(mode))


@contextmanager
def progress(
    label: str, total: int | Callable[[], int | None] | None = None, *, shown: bool = True
) -> Iterator[Bar]:
    """`total` may be a function, which is called only if the bar comes to be drawn."""
    bar = Bar(total if callable(total) else lambda: total, label)
    if not (shown and sys.stderr.isatty()):
        yield bar
        return
    painter = threading.Thread(target=copy_context().run, args=(bar._draw,), daemon=True)
    painter.start()
    try:
        yield bar
    finally:
        bar._closed.set()
        painter.join(0.25)

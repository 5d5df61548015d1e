"""`pisti progress`"""

from pathlib import Path
from typing import Any

import click

from pisti_fast._base.language import _
from solver._runtime.slices import run_to_end
from solver.cli.command import command
from solver.cli.options import effort_options, given, search_options
from solver.cli.screens import progress as bars
from solver.cli.screens.terminal import print_json, tell


@command("pisti progress", "pisti progress friday.json saturday.json")
@click.argument("files", nargs=-1, metavar="[FILE]...", type=click.Path(readable=False))
@search_options(
    effort_options("How long to think about each play of your matches (default: at most 0.15).")
)
def progress(files: tuple[str, ...], as_json: bool, **flags: Any) -> None:
    """See your rating over time, your costly habits, and what to work on next.

    It counts the matches in pisti's folder, each FILE, and any match that you have reviewed. A
    round is searched once, and its review is then kept.
    """
    # pisti --help imports every command.
    from solver._progress.reporting import report_slices
    from solver._reviews.judge import read_judge
    from solver.cli.store import own_store

    slices = report_slices(own_store(), [*map(Path, files)], read_judge(**given(flags)))
    with bars.progress(_("Review"), 100) as bar:
        report = run_to_end(slices, lambda done: bar.update(100 * done))
    if as_json:
        print_json(report.to_json())
    else:
        from solver.cli.screens.player_progress import show_report

        show_report(report)
    for reason in report.left_out:
        tell(reason.localized())

"""`pisti bench`"""

from pisti_fast._base.language import _
from solver._bench.saved import check_saved, compare, is_run, save_run
from solver._bench.timing import measure
from solver._runtime.threads import MAX_THREADS, usable_cores
from solver._strategies.registry import read_seconds
from solver.cli.command import command, option
from solver.cli.failures import check_flag_output
from solver.cli.flag_types import Number, Whole
from solver.cli.input import read_keys
from solver.cli.screens.progress import progress
from solver.cli.screens.terminal import print_json


@command("pisti bench --save before.json", "pisti bench --compare before.json")
@option(
    "--time",
    type=Number(),
    default=12,
    metavar="SECONDS",
    help="How long to measure, in all (default: 12).",
)
@option(
    "--threads",
    type=Whole(1, MAX_THREADS),
    help="How many threads to compare with one (default: one a core).",
)
@option("--save", metavar="FILE", help="Also write the figures to this file, as JSON.")
@option("--compare", "earlier_file", metavar="FILE", help="Compare with a run that was saved.")
def bench(
    time: float, threads: int | None, save: str | None, earlier_file: str | None, as_json: bool
) -> None:
    """Measure the speed of this machine.

    Rates are for one thread. Each is the median of several samples, taken in turns.
    """
    seconds = read_seconds("time", time)
    earlier = None if earlier_file is None else read_keys(earlier_file)
    if earlier is not None:
        check_saved(earlier)
    if save is not None:
        check_flag_output(save, is_run)
    with progress(_("Measuring"), 1) as bar:
        figures = measure(seconds, threads or usable_cores(), bar.within(0))
    if save is not None:
        save_run(save, figures)
    if earlier is not None:
        figures["comparison"] = compare(figures, earlier)
    if as_json:
        print_json(figures)
    else:
        from solver.cli.screens.bench import show_bench

        show_bench(figures, earlier or {})

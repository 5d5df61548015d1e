"""`pisti bench`"""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from pisti_fast._base.errors import printable
from pisti_fast._base.language import N_, _
from solver._bench.saved import check_saved, compare, is_run, save_run
from solver._bench.timing import RATES, measure
from solver._runtime.threads import MAX_THREADS, usable_cores
from solver._strategies.registry import read_seconds
from solver.cli.command import command, option
from solver.cli.failures import check_flag_output
from solver.cli.flag_types import Number, Whole
from solver.cli.input import read_keys
from solver.cli.options import json_option
from solver.cli.screens.progress import progress
from solver.cli.screens.terminal import figures_table, labelled, percent, print_json, show

if TYPE_CHECKING:
    from rich.table import Table

_LABELS = {
    "random_rounds_per_s": N_("Random rounds"),
    "ismcts_iterations_per_s": N_("Textbook ISMCTS iterations"),
    "solves_16_per_s": N_("Exact solves, 16 cards"),
    "solves_32_per_s": N_("Exact solves, 32 cards"),
    "solves_48_per_s": N_("Exact solves, 48 cards"),
    "expert_iterations_per_s": N_("Expert iterations"),
    "policy_rollouts_per_s": N_("Policy rollouts"),
    "analyses_per_s": N_("Analyses, 8 cards"),
    "habit_rounds_per_s": N_("Habits fitted, rounds"),
    "portable_policy_rollouts_per_s": N_("Policy rollouts, portable"),
}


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
@json_option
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
        show(_rates(figures), _machine(figures), _notes(figures, earlier or {}))


def _rates(figures: Mapping[str, Any]) -> "Table":
    comparison, threaded = figures.get("comparison"), figures["threads"] > 1
    headings = [_("One thread"), _("A second"), _("Spread")]
    headings += [_("{count} threads").format(count=figures["threads"])] if threaded else []
    drawn = figures_table(*headings, *([_("Against saved")] if comparison else []))
    for name in RATES:
        low, high = figures["spread"][name]
        row = [_(_LABELS[name]), f"{figures[name]:_}".replace("_", " ")]
        row.append(percent((high - low) / max(1, figures[name])))
        if threaded:
            row.append(_times(figures["scaling"].get(name)))
        if comparison:
            mark = " *" if name in comparison["beyond_noise"] else "  "
            row.append(_times(comparison["ratios"].get(name)) + mark)
        drawn.add_row(*row)
    return drawn


def _times(ratio: float | None) -> str:
    return "" if ratio is None else f"{ratio:.2f}×"


def _machine(figures: Mapping[str, Any]) -> "Table":
    rows = [
        (_("Processor"), printable(figures["cpu"])),
        (_("Cores"), str(figures["cores"])),
        (_("Code path"), figures["code_path"]),
        (_("Signatures"), _("solver {signature}, expert {expert_signature}").format_map(figures)),
    ]
    if figures["peak_memory_mb"] is not None:
        rows.insert(3, (_("Peak memory"), f"{figures['peak_memory_mb']:.0f} MB"))
    return labelled(rows)


def _notes(figures: Mapping[str, Any], earlier: Mapping[str, Any]) -> str:
    notes = [
        _("Medians of {count} samples; the spread is from the slowest to the fastest.").format(
            count=figures["samples"]
        )
    ]
    if not figures["trusted"]:
        warning = _(
            "This run cannot be trusted: it had {share} of a core, and its middle samples differ "
            "by {spread}. Close other programs, and run it again."
        )
        share, spread = percent(figures["cpu_share"]), percent(figures["typical_spread"])
        notes.append(warning.format(share=share, spread=spread))
    if earlier.get("trusted") is False:
        notes.append(_("The saved run cannot be trusted, as its machine was busy."))
    if comparison := figures.get("comparison"):
        notes.append(_("* marks a change: no sample of one run lies among those of the other."))
        if False in (comparison["same_signature"], comparison["same_expert_signature"]):
            notes.append(_("The signature differs from the saved one, so the search has changed."))
    return "\n".join(notes)

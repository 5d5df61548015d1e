"""The speed of this machine, for people."""

from collections.abc import Mapping
from typing import Any

from rich.table import Table

from pisti_fast._base.errors import printable
from pisti_fast._base.language import N_, _
from solver._bench.timing import RATES
from solver._texts.figures import percent
from solver.cli.screens.drawing import figures_table, labelled, show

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


def show_bench(figures: Mapping[str, Any], earlier: Mapping[str, Any]) -> None:
    show(_rates(figures), _machine(figures), _notes(figures, earlier))


def _rates(figures: Mapping[str, Any]) -> Table:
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


def _machine(figures: Mapping[str, Any]) -> Table:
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

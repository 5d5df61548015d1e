"""The arena's result for people."""

from pisti_fast._base.errors import printable
from pisti_fast._base.language import N_, _, ngettext
from solver._arena.results import ArenaResult
from solver._texts.figures import percent, signed
from solver.cli.screens.drawing import labelled, show
from solver.cli.screens.terminal import interval

_VERDICTS = {
    "high": N_("The sequential test chose the higher margin."),
    "low": N_("The sequential test chose the lower margin."),
    "undecided": N_("The sequential test needs more pairs."),
}


def show_arena(result: ArenaResult, sides: int) -> None:
    margin = signed(result.margin, 2) + interval(result.ci95, 2)
    ours, theirs = (f"{pistis:.2f}" for pistis in result.pistis_per_round)
    rows = [
        ("A", printable(result.a)),
        ("B", printable(result.b)),
        (_("Margin"), _("{margin} points a round for A").format(margin=margin)),
        (_("Piştis"), _("{a} a round for A, {b} for B").format(a=ours, b=theirs)),
    ]
    if result.win_rate is not None:
        share = percent(result.win_rate, 1) + interval(result.win_ci95 and 100 * result.win_ci95)
        won = _("{share} won by A") if sides == 2 else _("{share} won by A; an equal wins {even}")
        rows.append((_("Matches"), won.format(share=share, even=percent(1 / sides))))
    played = ngettext(
        "{pairs} pair, {rounds} rounds, in {seconds} s; seed {seed}",
        "{pairs} pairs, {rounds} rounds, in {seconds} s; seed {seed}",
        result.pairs,
    ).format(
        pairs=result.pairs, rounds=result.rounds, seconds=f"{result.seconds:.1f}", seed=result.seed
    )
    rows.append((_("Played"), played))
    show(labelled(rows), _conclusion(result) + " " + _("Intervals are 95%."))


def _conclusion(result: ArenaResult) -> str:
    if result.verdict:
        return _(_VERDICTS[result.verdict])
    if result.ci95 is None or abs(result.margin) <= result.ci95:
        return _("These pairs do not show which is stronger.")
    stronger = result.a if result.margin > 0 else result.b
    return _("{name} is stronger.").format(name=printable(stronger))

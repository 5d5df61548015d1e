"""What the dealer's seat is worth under perfect play, and how uneven the solver's effort is."""

import gc
import json
import re
import statistics
import time
from typing import NamedTuple

import click

import solver
from pisti_fast import InputError, Round, Rules
from pisti_fast._base.outputs import check_output, write_output
from solver._runtime.intervals import mean_ci95, share_ci95

VARIANTS = {
    "Four players": Rules(),
    "Four players, bottom card not shown": Rules(show_bottom=False),
    "Two players": Rules(players=2),
    "Two players, bottom card not shown": Rules(players=2, show_bottom=False),
}
EFFORT_SAMPLE = 10_000
SLOWEST_KEPT = 20


class Solved(NamedTuple):
    number: int
    value: int  # for seat 1, who plays against the dealer
    nodes: int
    seconds: float  # of processor time


def solve_deal(seed: int, number: int, rules: Rules) -> Solved:
    position = Round.deal(seed, number, rules=rules)
    started = time.thread_time()
    solution = solver.solve(position, value_only=True)
    return Solved(number, solution.value, solution.nodes, time.thread_time() - started)


def share(events: list[bool]) -> str:
    count = sum(events)
    return f"{count / len(events):.1%} ± {share_ci95(count, count, len(events)):.1%}"


def study_row(name: str, solved: list[Solved]) -> str:
    margins = [-each.value for each in solved]
    cells = [
        name,
        f"{statistics.fmean(margins):+.2f} ± {mean_ci95(margins):.2f}",
        f"{statistics.stdev(margins):.1f}",
        share([margin > 0 for margin in margins]),
        share([margin < 0 for margin in margins]),
    ]
    return f"| {' | '.join(cells)} |"


def effort_line(solved: list[Solved]) -> str:
    nodes = statistics.fmean(each.nodes for each in solved)
    seconds = statistics.fmean(each.seconds for each in solved)
    return (
        f"Of {len(solved):,} standard rounds, the mean takes {nodes:,.0f} nodes and "
        f"{seconds * 1e6:.0f} µs; the slowest takes "
        f"{max(each.nodes for each in solved) / nodes:.1f} times the nodes and "
        f"{max(each.seconds for each in solved) / seconds:.1f} times the processor time."
    )


def slowest_lines(solved: list[Solved], seed: int) -> str:
    slowest = sorted(solved, key=lambda each: -each.nodes)[:SLOWEST_KEPT]
    decks = [" ".join(Round.deal(seed, each.number).to_position()["deck"]) for each in slowest]
    return "".join(
        json.dumps({"position": {"deck": deck}, "value": each.value}) + "\n"
        for deck, each in zip(decks, slowest, strict=True)
    )


@click.command(help=__doc__)
@click.option("--rounds", type=click.IntRange(2), default=100_000, show_default=True)
@click.option("--seed", type=click.IntRange(0, 2**64 - 1), default=1, show_default=True)
@click.option("--slowest", type=click.Path(), help="Write the slowest rounds there.")
def main(rounds: int, seed: int, slowest: str | None) -> None:
    is_slowest = re.compile(r'{"position": {"deck": ').match
    try:
        if slowest:
            check_output(slowest, is_slowest)
    except (InputError, OSError) as error:
        raise click.BadParameter(str(error), param_hint="--slowest") from None
    gc.disable()  # a collection would be timed as part of some solve
    print("| Game | Dealer's margin | Standard deviation | Dealer ahead | Dealer behind |")
    print("|---|---|---|---|---|")
    standard: list[Solved] = []
    for name, rules in VARIANTS.items():
        solved = [solve_deal(seed, number, rules) for number in range(rounds)]
        standard = standard or solved
        print(study_row(name, solved), flush=True)
    print()
    print(effort_line(standard[:EFFORT_SAMPLE]))
    if rounds > EFFORT_SAMPLE:
        print(effort_line(standard))
    if slowest:
        write_output(slowest, is_slowest, slowest_lines(standard, seed).encode())


if __name__ == "__main__":
    main()

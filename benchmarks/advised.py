"""What following the hints is worth to one player, whose partner and opponents are people.

The four people who are kept out of training sit at one table, and each in turn is advised. That
seat knows the score and the earlier rounds, as `pisti table` does. A hundred times as many matches
are played with nobody advised.
"""

from math import hypot
from statistics import fmean

import click

import solver
from solver._players.people import KEPT_OUT


def play(adviser: str | None, pairs: int, seed: int) -> list[solver.ArenaResult]:
    """One result for each person's side."""
    tables = [KEPT_OUT[at:] + KEPT_OUT[:at] for at in range(len(KEPT_OUT))]
    return [
        solver.arena(adviser or own, *rest, matches=True, pairs=pairs, seed=seed + at)
        for at, (own, *rest) in enumerate(tables)
    ]


def pooled(results: list[solver.ArenaResult], figure: str, ci95: str) -> tuple[float, float]:
    mean = fmean(getattr(result, figure) for result in results)
    return mean, hypot(*(getattr(result, ci95) for result in results)) / len(results)


@click.command(help=__doc__)
@click.argument("adviser", default="expert:10ms")
@click.option("--pairs", default=100, show_default=True, help="Of matches, for each person.")
@click.option("--seed", default=1, show_default=True)
def main(adviser: str, pairs: int, seed: int) -> None:
    for name, who, times in (("unadvised", None, 100), ("advised", adviser, 1)):
        results = play(who, times * pairs, seed)
        margin, margin_ci95 = pooled(results, "margin", "ci95")
        wins, wins_ci95 = pooled(results, "win_rate", "win_ci95")
        print(
            f"{name:10}{margin:+.2f} ± {margin_ci95:.2f} points a round, "
            f"{wins:.1%} ± {wins_ci95:.1%} of matches"
        )
        for own, result in zip(KEPT_OUT, results, strict=True):
            print(f"  {own:11}{result.margin:+.2f} ± {result.ci95:.2f}  {result.win_rate:.1%}")


if __name__ == "__main__":
    main()

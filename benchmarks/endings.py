"""How long a default `analyse` takes over real endings, and how near to exact it comes.

The rounds are played by the panel, and the seat to move has not seen the face-down cards.
"""

import resource
import statistics
import time
from collections.abc import Iterator
from itertools import cycle, islice

import click

import solver
from pisti_fast import Round, View

PLAYERS = ("keen", "casual", "policy", "counter")


def endings(left: int, seed: int, seen_by: str) -> Iterator[View]:
    for index, player in enumerate(cycle(PLAYERS)):
        deal = Round.deal(seed + left, index, hidden_seen_by=seen_by)
        if not (view := solver.play_out(deal, player, left, seed=seed).view()).hidden:
            yield view


@click.command(help=__doc__)
@click.argument("cards_left", nargs=-1, type=click.IntRange(2, 16), required=True)
@click.option("--count", default=20, show_default=True, help="Endings of each size.")
@click.option("--seen-by", type=click.Choice(["team", "player", "nobody"]), default="team")
@click.option("--threads", type=int, help="As `analyse` has it, unless given.")
@click.option("--seed", default=1, show_default=True)
def main(cards_left: tuple[int, ...], count: int, seen_by: str, threads: int, seed: int) -> None:
    for left in cards_left:
        seconds, errors, exact = [], [], 0
        for view in islice(endings(left, seed, seen_by), count):
            started = time.perf_counter()
            found = solver.analyse(view, threads=threads, seed=seed)
            seconds.append(time.perf_counter() - started)
            errors.append(max(move.ci95 for move in found.moves))
            exact += found.exact
        print(
            f"{left} cards: median {statistics.median(seconds):.3f} s, most {max(seconds):.3f} s, "
            f"{sum(each > 2 for each in seconds)} over 2 s; {exact} of {count} exact, "
            f"{sum(error <= 0.02 for error in errors)} within 0.02, "
            f"widest interval {max(errors):.3f}; "
            f"peak memory so far {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10} MB",
            flush=True,
        )


if __name__ == "__main__":
    main()

"""How long a default `analyse` takes over real endings, and how near to exact it comes.

The rounds are played by the panel, and nobody has seen the face-down cards.
"""

import resource
import statistics
import time
from itertools import cycle

import click

import solver
from pisti_fast import Round

PLAYERS = ("keen", "casual", "policy", "counter")


@click.command(help=__doc__)
@click.argument("cards_left", nargs=-1, type=click.IntRange(2, 16), required=True)
@click.option("--count", default=20, show_default=True, help="Endings of each size.")
@click.option("--threads", default=1, show_default=True)
@click.option("--seed", default=1, show_default=True)
def main(cards_left: tuple[int, ...], count: int, threads: int, seed: int) -> None:
    for left in cards_left:
        seconds, errors, exact = [], [], 0
        for index, player in zip(range(count), cycle(PLAYERS)):
            deal = Round.deal(seed + left, index, hidden_seen_by="nobody")
            view = solver.play_out(deal, player, left, seed=seed).view()
            started = time.perf_counter()
            found = solver.analyse(view, threads=threads, seed=seed)
            seconds.append(time.perf_counter() - started)
            errors.append(max(move.ci95 for move in found.moves))
            exact += found.exact
        print(
            f"{left} cards: median {statistics.median(seconds):.3f} s, most {max(seconds):.3f} s; "
            f"{exact} of {count} exact, widest interval {max(errors):.3f}; "
            f"peak memory so far {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10} MB",
            flush=True,
        )


if __name__ == "__main__":
    main()

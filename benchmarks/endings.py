"""How long `analyse` takes on one thread over real endings, and how many of them are exact."""

import resource
import statistics
import time

import click

import solver
from pisti_fast import Round, View

CASES = (  # cards left, how the others play, who has seen the face-down cards
    (16, "greedy", "all"),
    (16, "policy", "all"),
    (16, "greedy", "nobody"),
    (16, "policy", "nobody"),
    (12, None, "team"),
    (12, None, "nobody"),
)


def endings(count: int, cards_left: int, seen_by: str, seed: int) -> list[View]:
    deals = (Round.deal(seed, index, hidden_seen_by=seen_by) for index in range(count))
    return [solver.play_out(deal, "counter", cards_left).view() for deal in deals]


@click.command(help=__doc__)
@click.option("--count", default=21, show_default=True)
@click.option("--seed", default=1, show_default=True)
def main(count: int, seed: int) -> None:
    for cards_left, others, seen_by in CASES:
        seconds, exact = [], 0
        for view in endings(count, cards_left, seen_by, seed):
            started = time.perf_counter()
            exact += solver.analyse(view, others=others, threads=1).exact
            seconds.append(time.perf_counter() - started)
        print(
            f"{cards_left} cards, others {others or 'as judged'}, face-down seen by {seen_by}: "
            f"median {statistics.median(seconds):.3f} s, most {max(seconds):.3f} s, "
            f"{exact} of {count} exact"
        )
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10} MB")


if __name__ == "__main__":
    main()

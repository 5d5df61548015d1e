"""How long the default commands take on real positions, start-up included."""

import statistics
import subprocess
import sys
import time

import click

import solver
from pisti_fast import Round

# The command, how many cards are left, and its flags.
COMMANDS = (
    ("hint", range(48, 4, -1), ()),
    ("hint", [48], ("--iterations", "1000")),
    ("analyse", [8], ()),
    ("analyse", [12], ()),
    ("solve", [48], ()),
    ("review", [0], ()),
)


@click.command(help=__doc__)
@click.option("--count", default=21, show_default=True)
@click.option("--seed", default=1, show_default=True)
def main(count: int, seed: int) -> None:
    for name, cards_left, flags in COMMANDS:
        seconds = []
        for index in range(count):
            left = cards_left[index * len(cards_left) // count]
            position = solver.play_out(Round.deal(seed, index), "counter", left)
            line = (position.view() if name in ("hint", "analyse") else position).to_line()
            started = time.perf_counter()
            subprocess.check_output([sys.executable, "-m", "solver", name, line, *flags])
            seconds.append(time.perf_counter() - started)
        label = " ".join([name, *flags]) + f", {cards_left[0]} cards" * (len(cards_left) == 1)
        print(f"{label}: median {statistics.median(seconds):.2f} s, most {max(seconds):.2f} s")


if __name__ == "__main__":
    main()

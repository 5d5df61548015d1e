"""This version's speed as times that of a release, each installed in an environment of its own.

The two take turns, so that a slow spell of the machine falls on both. Each figure is the median of
the turns' ratios, on one thread.
"""

import json
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import click

HINT = ("hint", "--hand", "7H JS 2C 9D", "--start", "5C", "--bottom", "KH", "--threads", 1)
BATCHES = ((48, 50_000, True), (16, 400_000, True), (48, 10_000, False), (16, 30_000, False))
WORKER = """
import json, sys, time
from pisti_fast import read_round
from solver import solve_view
from solver._bench.workloads import WORKLOADS
stints = {}
for line in sys.stdin:
    asked = json.loads(line)
    if isinstance(asked, dict):
        view = read_round(asked).view()
        stint = lambda: solve_view(view).layouts
    else:
        stint = stints[asked] = stints.get(asked) or WORKLOADS[asked]()
    started, done = time.perf_counter(), 0
    while not done or isinstance(asked, str) and time.perf_counter() - started < 0.05:
        done += stint()
    print((time.perf_counter() - started) / done, flush=True)
"""


class Install:
    def __init__(self, environment: Path, folder: str) -> None:
        self.programs, self.folder = environment.resolve() / "bin", folder
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        self.worker = subprocess.Popen(
            [self.programs / "python", "-c", WORKER], cwd=folder, **pipes
        )
        self.intervals: list[float] = []

    def output(self, *args: object, stdin: bytes = b"") -> bytes:
        command = [self.programs / "pisti", *map(str, args)]
        return subprocess.check_output(command, input=stdin, cwd=self.folder)

    def command(self, *args: object) -> float:
        started = time.perf_counter()
        self.output(*args)
        return time.perf_counter() - started

    def work(self, asked: object) -> float:
        print(json.dumps(asked), file=self.worker.stdin, flush=True)
        return float(self.worker.stdout.readline())

    def review(self, round: bytes, *flags: str) -> float:
        started = time.perf_counter()
        found = self.output("review", "-", "--json", "--threads", 1, *flags, stdin=round)
        self.intervals += filter(None, (play["ci95"] for play in json.loads(found)["plays"]))
        return time.perf_counter() - started


def compare(installs: list[Install], name: str, turns: list[Callable[[Install], float]]) -> None:
    ratios = [old / new for old, new in ([turn(each) for each in installs] for turn in turns)]
    low, _, high = statistics.quantiles(ratios, method="inclusive")
    print(
        f"{name:40}{statistics.median(ratios):6.2f}   (quartiles {low:.2f}, {high:.2f})", flush=True
    )


def compare_all(old: Install, new: Install) -> None:
    measure = partial(compare, [old, new])

    def dealt(count: int, left: int) -> list[bytes]:
        flags = ("--count", count, "--cards-left", left, "--seed", 1)
        return new.output("deal", *flags).splitlines(keepends=True)

    for left, lines, value_only in BATCHES:
        Path(new.folder, "batch").write_bytes(b"".join(dealt(5000, left)) * (lines // 5000))
        args = ["solve", "--batch", "batch", "--threads", 1, *["--value-only"] * value_only]
        name = f"solve --batch, {left} cards, {'values' if value_only else 'all'}"
        measure(name, [lambda each, args=args: each.command(*args)] * 3)
    endings = [json.loads(line) | {"hidden_seen_by": "all"} for line in dealt(30, 16)]
    measure("one seat, 16 cards", [partial(Install.work, asked=keys) for keys in endings])
    for name in ("ismcts_iterations_per_s", "random_rounds_per_s"):
        measure(name, [partial(Install.work, asked=name)] * 100)
    for flags in ((), ("--score", "100,90")):
        old.intervals, new.intervals = [], []
        turns = [lambda each, r=round, f=flags: each.review(r, *f) for round in dealt(6, 0)]
        measure(" ".join(("review", *flags)), turns)
        for name, figure in (("mean", statistics.mean), ("widest", max)):
            print(
                f"  {name} interval: {figure(old.intervals):.3f}, now {figure(new.intervals):.3f}"
            )
    measure("hint --iterations 1000", [lambda each: each.command(*HINT, "--iterations", 1000)] * 31)
    positions = [line.decode() for left in range(48, 4, -3) for line in dealt(1, left)]
    for at, position in enumerate(positions):
        Path(new.folder, str(at)).write_text(position)
    turns = [lambda each, at=at: each.command("hint", at, "--threads", 1) for at in range(15)]
    measure("hint, with no effort given", turns)


@click.command(help=__doc__)
@click.argument("environments", nargs=2, type=click.Path(exists=True, path_type=Path))
def main(environments: tuple[Path, Path]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        compare_all(*(Install(environment, folder) for environment in environments))


if __name__ == "__main__":
    main()

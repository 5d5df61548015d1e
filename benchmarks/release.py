"""This version's speed as times that of a release, each installed in an environment of its own.

The two take turns, so that a slow spell of the machine falls on both. Each figure is the median of
the turns' ratios, on one thread.
"""

import json
import operator
import shutil
import statistics
import subprocess
import tempfile
import time
import venv
from collections.abc import Callable, Sequence
from pathlib import Path

import click

HINT = ("hint", "--hand", "7H JS 2C 9D", "--start", "5C", "--bottom", "KH", "--threads", 1)
BATCHES = ((48, 30_000), (16, 300_000))  # cards left, lines
WORKER = """
import json, sys, time
from pisti_fast import read_round
from solver import analyse
from solver._bench.workloads import WORKLOADS
units = {}
for line in sys.stdin:
    asked = json.loads(line)
    if isinstance(asked, dict):
        view, started = read_round(asked).view(), time.perf_counter()
        found = analyse(view, threads=1, seed=1)
        seconds = time.perf_counter() - started
        is_finished = found.exact or max(move.ci95 for move in found.moves) <= 0.02
        print(seconds if is_finished else "nan", flush=True)
        continue
    unit = units[asked] = units.get(asked) or WORKLOADS[asked]()
    started, done = time.perf_counter(), 0
    while time.perf_counter() - started < 0.05:
        done += unit()
    print((time.perf_counter() - started) / done, flush=True)
"""


def timed(command: Sequence[object], folder: Path, stdin: bytes = b"") -> tuple[float, bytes]:
    started = time.perf_counter()
    output = subprocess.check_output([*map(str, command)], input=stdin, cwd=folder)
    return time.perf_counter() - started, output


class Install:
    """A commit of this repository, as `pip install .` leaves it."""

    def __init__(self, commit: str, folder: Path) -> None:
        self.commit, self.folder = commit, folder
        self.programs = folder / "environment" / "bin"
        self.worker: subprocess.Popen[str] | None = None
        self.intervals: list[float] = []
        self.own_seconds: list[float] = []  # of each review, by its own account

    def install(self) -> float:
        source = self.folder / "source"
        shutil.rmtree(self.folder, ignore_errors=True)
        source.mkdir(parents=True)
        _, archive = timed(["git", "archive", self.commit], Path(__file__).parents[1])
        timed(["tar", "-x"], source, archive)
        venv.create(self.programs.parent, with_pip=True)
        return timed([self.programs / "pip", "install", "-q", "."], source)[0]

    def pisti(self, *args: object, stdin: bytes = b"") -> tuple[float, bytes]:
        return timed([self.programs / "pisti", *args], self.folder.parent, stdin)

    def work(self, asked: object) -> float:
        self.worker = worker = self.worker or subprocess.Popen(
            [self.programs / "python", "-c", WORKER],
            cwd=self.folder,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        print(json.dumps(asked), file=worker.stdin, flush=True)
        return float(worker.stdout.readline())

    def review(self, round: bytes, *flags: object) -> float:
        seconds, output = self.pisti("review", "-", "--json", *flags, stdin=round)
        found = json.loads(output)
        self.intervals += filter(None, (play["ci95"] for play in found["plays"]))
        self.own_seconds.append(found["seconds"])
        return seconds


def report(name: str, ratios: list[float]) -> None:
    kept = [ratio for ratio in ratios if ratio > 0]  # not NaN
    if not kept:
        print(f"{name:44}no turn was finished by both", flush=True)
        return
    spread = f"{min(kept):.2f} to {max(kept):.2f}, in {len(kept)} of {len(ratios)} turns"
    print(f"{name:44}{statistics.median(kept):6.2f}   ({spread})", flush=True)


def compare_all(old: Install, new: Install, installs: int) -> None:
    def compare(name: str, turn: Callable[..., float], inputs: Sequence[object]) -> None:
        report(name, [turn(old, each) / turn(new, each) for each in inputs])

    def dealt(count: int, left: int) -> list[bytes]:
        flags = ("--count", count, "--cards-left", left, "--seed", 1)
        return new.pisti("deal", *flags)[1].splitlines(keepends=True)

    def run(install: Install, args: Sequence[object]) -> float:
        return install.pisti(*args)[0]

    compare("pip install .", lambda each, _: each.install(), range(installs))
    compare("hint --iterations 1000", run, [(*HINT, "--iterations", 1000)] * 41)
    compare("  with --json", run, [(*HINT, "--iterations", 1000, "--json")] * 41)
    compare("expert iterations", Install.work, ["expert_iterations_per_s"] * 50)
    for left, lines in BATCHES:
        (new.folder.parent / "batch").write_bytes(b"".join(dealt(5000, left)) * (lines // 5000))
        args = ("solve", "--batch", "batch", "--value-only", "--threads")
        compare(f"solve --batch, {left} cards", run, [(*args, 1)] * 3)
        report("  on two threads", [run(new, (*args, 1)) / run(new, (*args, 2)) for _ in range(3)])
    rounds = dealt(6, 0)
    compare("review", lambda each, round: each.review(round, "--threads", 1), rounds)
    for name, figure in (("mean", statistics.mean), ("widest", max)):
        print(f"  {name} interval: {figure(old.intervals):.3f}, now {figure(new.intervals):.3f}")
    times = [[new.review(round, "--threads", threads) for threads in (1, 2)] for round in rounds]
    report("  on two threads", [one / two for one, two in times])
    own = new.own_seconds[-2 * len(rounds) :]
    report("  the same, less start-up", [*map(operator.truediv, own[::2], own[1::2])])
    for left in range(12, 17):
        seen_by = ("nobody", "all") if left < 14 else ("all",)  # or the release finishes none
        endings = [
            json.loads(line) | {"hidden_seen_by": who} for line in dealt(6, left) for who in seen_by
        ]
        compare(f"analyse, {left} cards", Install.work, endings)


@click.command(help=__doc__)
@click.argument("release")
@click.argument("version", default="HEAD")
@click.option("--installs", default=2, show_default=True, help="How often each is installed.")
def main(release: str, version: str, installs: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        old, new = Install(release, Path(folder, "old")), Install(version, Path(folder, "new"))
        compare_all(old, new, installs)


if __name__ == "__main__":
    main()

"""Measure batches through the real program, with start-up, parsing and printing counted.

python benchmarks/batches.py [rates] [growth] [engine]       (default: all three; Linux or macOS)

rates   `solve --batch --value-only` at 16, 32 and 48 cards, on one thread and on two
growth  time and peak memory of a batch, and of one ten times as long
engine  peak memory of `hint --batch -` kept open for 10,000 requests and for 100,000
"""

import itertools
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

PISTI = (sys.executable, "-m", "solver")
DISTINCT = 5000  # positions dealt; longer batches repeat them, and no answer is remembered
LINES = {16: 1_000_000, 32: 300_000, 48: 120_000}  # several seconds each, start-up included
REPEATS = 3


def deal(cards_left: int) -> list[bytes]:
    flags = f"deal --count {DISTINCT} --cards-left {cards_left} --seed 1".split()
    return subprocess.check_output([*PISTI, *flags]).splitlines(keepends=True)


def write_batch(folder: Path, positions: list[bytes], lines: int) -> Path:
    path = folder / "batch.jsonl"
    with path.open("wb") as file:
        file.writelines(itertools.islice(itertools.cycle(positions), lines))
    return path


def peak_megabytes(process: subprocess.Popen[bytes]) -> float:
    """Wait for a process, which must succeed, and return its peak resident memory."""
    _pid, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise SystemExit(f"{process.args!r} failed")
    return usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def solve(batch: Path, threads: int) -> tuple[float, float]:
    """Seconds and peak megabytes."""
    flags = ["--batch", batch, "--output", batch.with_name("values.jsonl"), "--value-only"]
    started = time.perf_counter()
    memory = peak_megabytes(subprocess.Popen([*PISTI, "solve", *flags, f"--threads={threads}"]))
    return time.perf_counter() - started, memory


def rates(folder: Path) -> None:
    print(f"cards    lines  solves/s on 1 thread  on 2  ratio   (medians of {REPEATS})")
    for cards_left, lines in LINES.items():
        batch = write_batch(folder, deal(cards_left), lines)
        runs = [[solve(batch, threads)[0] for threads in (1, 2)] for _ in range(REPEATS)]
        one, two = (lines / sorted(times)[REPEATS // 2] for times in zip(*runs, strict=True))
        print(f"{cards_left:5} {lines:8} {one:18.0f} {two:8.0f} {two / one:6.2f}")


def growth(folder: Path) -> None:
    positions = deal(16)
    print("    lines  seconds  peak MB   (16 cards, 2 threads)")
    for lines in (100_000, 1_000_000):
        seconds, memory = solve(write_batch(folder, positions, lines), threads=2)
        print(f"{lines:9} {seconds:8.2f} {memory:8.1f}")


def engine(folder: Path) -> None:
    positions = [line for cards_left in (47, 30, 9) for line in deal(cards_left)[:300]]
    print(" requests  seconds  peak MB   (each sent after the last answer, 50 iterations)")
    for requests in (10_000, 100_000):
        command = [*PISTI, "hint", "--batch", "-", "--iterations", "50"]
        process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        started = time.perf_counter()
        with process.stdin as questions, process.stdout as answers:
            for line in itertools.islice(itertools.cycle(positions), requests):
                questions.write(line)
                questions.flush()
                if b'"best"' not in (answer := answers.readline()):
                    raise SystemExit(f"no hint in {answer!r}")
        memory = peak_megabytes(process)
        print(f"{requests:9} {time.perf_counter() - started:8.2f} {memory:8.1f}")


def main() -> None:
    parts = {part.__name__: part for part in (rates, growth, engine)}
    if not set(sys.argv[1:]) <= parts.keys():
        raise SystemExit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        for name in sys.argv[1:] or parts:
            parts[name](Path(folder))
            print()


if __name__ == "__main__":
    main()

"""How fast a bot in Python plays, beside the built-in `counter` and beside itself uncompiled.

Each plays itself on one thread, so a move's time includes its share of dealing and scoring.
Usage: python benchmarks/bots.py [FILE.py:FUNCTION]
"""

import statistics
import sys
import time
from pathlib import Path

import solver
from solver._arena.bots.files import load_bot

EXAMPLE = Path(__file__).parent.parent / "examples" / "careful_bot.py"
MOVES_A_PAIR = 96
REPEATS = 5


def nanoseconds_a_move(player: str | solver.Bot, pairs: int) -> float:
    started = time.process_time()
    solver.arena(player, player, pairs=pairs, seed=1, threads=1)
    return 1e9 * (time.process_time() - started) / (pairs * MOVES_A_PAIR)


def main() -> None:
    bot = load_bot(sys.argv[1] if len(sys.argv) > 1 else f"{EXAMPLE}:play")
    started = time.process_time()
    nanoseconds_a_move(bot, 1)
    print(f"Importing Numba and compiling: {time.process_time() - started:.1f} s")

    runs = {"counter": ("counter", 50_000), "compiled": (bot, 50_000)}
    runs["uncompiled"] = bot.uncompiled, 100
    rounds = [[nanoseconds_a_move(*run) for run in runs.values()] for _ in range(REPEATS)]
    counter, compiled, uncompiled = medians = list(
        map(statistics.median, zip(*rounds, strict=True))
    )
    for name, median in zip(runs, medians, strict=True):
        print(f"{name:<12}{median:>10,.1f} ns of CPU time a move")
    print(f"The bot takes {compiled / counter:.2f} times as long as counter.")
    print(f"Compiling makes it {uncompiled / compiled:.0f} times as fast.")


if __name__ == "__main__":
    main()

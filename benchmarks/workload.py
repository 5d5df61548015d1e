"""Run one workload of `pisti bench` by itself, for a profiler to watch."""

import time

import click

from solver._bench.workloads import WORKLOADS


@click.command(help=__doc__)
@click.argument("name", type=click.Choice([name.removesuffix("_per_s") for name in WORKLOADS]))
@click.option("--steps", default=1000, show_default=True, help="Each takes a few milliseconds.")
def main(name: str, steps: int) -> None:
    step = WORKLOADS[f"{name}_per_s"]()
    started = time.perf_counter()
    done = sum(step() for _ in range(steps))
    print(f"{done} in {time.perf_counter() - started:.3f} s")


if __name__ == "__main__":
    main()

"""Which habits the summary of a review names for a player, from the rounds that the arena logs."""

import click

import solver
from pisti_fast._base.language import Message
from solver._reviews.judge import judged, read_judge
from solver._reviews.summary import Summary
from solver._service.review_requests import transcript_for


@click.command(help=__doc__)
@click.argument("names", nargs=-1, required=True)
@click.option("--rounds", default=20, show_default=True)
@click.option("--iterations", default=5000, show_default=True, help="For each play.")
@click.option("--seed", default=1, show_default=True)
def main(names: tuple[str, ...], rounds: int, iterations: int, seed: int) -> None:
    judge = read_judge(iterations=iterations, threads=1, seed=seed)
    for name in names:
        logged, summary = [], Summary()
        solver.arena(name, "keen", pairs=rounds // 2, seed=seed, log=logged.append)
        for keys in logged:
            summary.add(judged(transcript_for(keys), judge), keys["seat"], Message(""))
        habits = ", ".join(f"{h.kind} {h.cost:.2f} ({h.times})" for h in summary.habits)
        print(f"{name:10} loses {summary.loss.mean:.1f}: {habits or 'none'}")


if __name__ == "__main__":
    main()

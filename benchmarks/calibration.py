"""Is `ci95` honest? Repeat hints on many seeds, and see how often each interval holds the mean."""

import statistics

import click

import solver
from pisti_fast import Round


@click.command(help=__doc__)
@click.option("--player", default="expert:5000", show_default=True)
@click.option("--positions", default=48, show_default=True, help="One for each play of a round.")
@click.option("--seeds", default=50, show_default=True)
def main(player: str, positions: int, seeds: int) -> None:
    held, ratios = [], []
    for index in range(positions):
        view = solver.play_out(Round.deal(1, index), "counter", 48 - index % 48).view()
        hints = [solver.hint(view, player=player, seed=seed, threads=1) for seed in range(seeds)]
        for card in view.hand:
            moves = [move for hint in hints for move in hint.moves if move.card == card]
            values = [move.value or 0.0 for move in moves]
            widths = [move.ci95 or 0.0 for move in moves]
            if max(widths) > 1e-3:  # a certain value would flatter the count
                centre = statistics.mean(values)
                held += [abs(v - centre) <= w for v, w in zip(values, widths, strict=True)]
                ratios.append(1.96 * statistics.stdev(values) / statistics.mean(widths))
    print(f"{len(ratios)} cards, {seeds} seeds each")
    print(f"intervals that hold the mean over seeds: {statistics.mean(held):.1%}")
    print(
        f"scatter seen / scatter stated: median {statistics.median(ratios):.2f}, "
        f"from {min(ratios):.2f} to {max(ratios):.2f}"
    )


if __name__ == "__main__":
    main()

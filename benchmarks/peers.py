"""This engine beside its peers, on one thread, in one run. Needs OpenSpiel and Matplotlib.

python -m benchmarks.peers --chart docs/peers.svg

Searches start at the first play of a random deal and finish with one random rollout. Hearts is
another game, of like length (52 plays to 48): it shows OpenSpiel with no Python in the loop.
"""

import random
import statistics
from itertools import count
from pathlib import Path

import click
import pyspiel
from open_spiel.python.algorithms import ismcts, mcts

import pisti_fast.openspiel  # noqa: F401  (registers the game)
from pisti_fast import Round
from solver._bench.machine import code_path, cpu_name
from solver._bench.timing import rate
from solver._bench.workloads import SEARCH_ITERATIONS, WORKLOADS, WorkUnit
from tests.reference import random_game

ROUNDS, SEARCH = "Random rounds a second", "ISMCTS iterations a second"
EXPLORATION = 20
PYTHON_ITERATIONS = 200  # 10,000 would take many seconds, at much the same rate


def naive_rounds() -> WorkUnit:
    rng = random.Random(1)
    return lambda: len([random_game(rng).points() for _ in range(50)])


def openspiel_pisti() -> WorkUnit:
    game, seeds = pyspiel.load_game("pisti"), count()
    bot = ismcts.ISMCTSBot(game, mcts.RandomRolloutEvaluator(), EXPLORATION, PYTHON_ITERATIONS)

    def step() -> int:
        bot.step(game.state_of(Round.deal(next(seeds))))
        return PYTHON_ITERATIONS

    return step


def openspiel_hearts() -> WorkUnit:
    game, rng = pyspiel.load_game("hearts(pass_cards=false)"), random.Random(1)
    bot = pyspiel.ISMCTSBot(
        1,
        pyspiel.RandomRolloutEvaluator(1, 1),
        EXPLORATION,
        SEARCH_ITERATIONS,
        -1,  # a fresh world for every iteration
        pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT,
        False,
        False,
    )

    def step() -> int:
        state = game.new_initial_state()
        # The first play is forced, and the bot would not search it.
        while state.is_chance_node() or len(state.legal_actions()) == 1:
            state.apply_action(rng.choice(state.legal_actions()))
        bot.step(state)
        return SEARCH_ITERATIONS

    return step


CONTENDERS = {
    (SEARCH, "pisti-fast, textbook"): WORKLOADS["ismcts_iterations_per_s"],
    (SEARCH, "OpenSpiel C++, on Hearts (another game)"): openspiel_hearts,
    (SEARCH, "OpenSpiel Python, on Pişti"): openspiel_pisti,
    (ROUNDS, "pisti-fast"): WORKLOADS["random_rounds_per_s"],
    (ROUNDS, "Naive Python"): naive_rounds,
}


def draw(rates: dict[tuple[str, str], float], path: Path) -> None:
    import matplotlib
    from matplotlib.figure import Figure

    figure = Figure(figsize=(8, 3.2), layout="constrained", facecolor="white")
    panels = figure.subplots(2, 1, sharex=True, height_ratios=(3, 2))
    for axes, title in zip(panels, (SEARCH, ROUNDS), strict=True):
        rows = {name: value for (group, name), value in rates.items() if group == title}
        colours = ["#c0392b" if name.startswith("pisti-fast") else "#95a5a6" for name in rows]
        bars = axes.barh(list(rows), list(rows.values()), color=colours, log=True)
        axes.bar_label(bars, [f"{float(f'{v:.2g}'):,.0f}" for v in rows.values()], padding=4)
        axes.set_title(title, loc="left", fontweight="bold", fontsize=10)
        axes.set_xlim(100, 20 * max(rates.values()))
        axes.invert_yaxis()
        axes.spines[["top", "right"]].set_visible(False)
    panels[-1].set_xlabel(f"Logarithmic scale. One thread of {cpu_name()}, {code_path()}.")
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "peers"}):
        figure.savefig(path)


@click.command(help=__doc__)
@click.option("--samples", default=5, show_default=True)
@click.option("--chart", type=click.Path(dir_okay=False, path_type=Path), help="An SVG or PNG.")
def main(samples: int, chart: Path | None) -> None:
    steps = {key: make() for key, make in CONTENDERS.items()}
    turns = [{key: rate([step], 0.5) for key, step in steps.items()} for _ in range(samples)]
    rates = {key: statistics.median(turn[key] for turn in turns) for key in steps}
    for title in (SEARCH, ROUNDS):
        rows = {name: value for (group, name), value in rates.items() if group == title}
        ours = next(iter(rows.values()))
        print(f"{title:42}{'median':>12}{'ours is':>12}")
        for name, value in rows.items():
            print(f"  {name:40}{value:12,.0f}{ours / value:11,.0f}x")
    if chart:
        draw(rates, chart)


if __name__ == "__main__":
    main()

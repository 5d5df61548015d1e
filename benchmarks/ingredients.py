"""What each ingredient of `expert` is worth.

The expert plays the same deals against one opponent with and without the ingredient, in equal time.
Ingredients of the endgame are measured with the earlier deals left to the policy, which is quicker
and takes out most of the noise.
"""

import statistics
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import click

from pisti_fast import Rules
from solver import StopFlag
from solver._arena.contest import Contest
from solver._players.registry import Ingredients, Strategy, read_player
from solver._runtime.intervals import mean_ci95
from solver._runtime.threads import usable_cores

WHOLE, LAST_DEAL = Ingredients(), Ingredients(search_plays=16)
CHANGES = {  # name: (the ingredients to compare with, the change)
    "no-search": (WHOLE, {"search_plays": 0}),
    "no-early-search": (WHOLE, {"search_plays": 16}),
    "no-learned-value": (WHOLE, {"learned_value": False}),
    "no-prior": (WHOLE, {"prior_spread": 1000}),
    "no-racing": (WHOLE, {"racing": False}),
    "no-inference": (LAST_DEAL, {"inference": False}),
    "no-strangers": (LAST_DEAL, {"strangers": False}),
    "no-habits": (LAST_DEAL, {"habits": False}),
    "no-tree": (LAST_DEAL, {"tree_plays": 0}),
}


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice(list(CHANGES)))
@click.option("--opponent", default="counter", show_default=True)
@click.option("--pairs", default=2000, show_default=True)
@click.option("--ms", default=2.0, show_default=True, help="Time for each move.")
@click.option("--players", default=4, show_default=True)
@click.option("--seed", default=1, show_default=True)
def main(
    names: tuple[str, ...], opponent: str, pairs: int, ms: float, players: int, seed: int
) -> None:
    rules, stop = Rules(players=players), StopFlag()

    def play(ingredients: Ingredients, numbers: range) -> list[float]:
        sides = Strategy("expert", None, ms / 1000, ingredients), read_player(opponent)
        a, b = (side.build(rules, stop, in_match=False) for side in sides)
        contest = Contest(a, b, rules._state, 0, stop)
        return [contest.play(seed, number, 1)["lead"] / 2 for number in numbers]

    @cache
    def margins(ingredients: Ingredients) -> list[float]:
        blocks = [range(first, min(first + 50, pairs)) for first in range(0, pairs, 50)]
        with ThreadPoolExecutor(usable_cores()) as pool:
            return [m for block in pool.map(lambda b: play(ingredients, b), blocks) for m in block]

    for name in names or CHANGES:
        base, change = CHANGES[name]
        changed = margins(base._replace(**change))
        gains = [new - old for new, old in zip(changed, margins(base), strict=True)]
        print(f"{name:20}{statistics.mean(gains):+.2f} ± {mean_ci95(gains):.2f}", flush=True)


if __name__ == "__main__":
    main()

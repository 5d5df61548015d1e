"""What each ingredient of `expert` is worth: how much the regret grows without it.

regret.py explains the measure. The opponents take turns, and all versions get the same time.
"""

from functools import partial

import click
from regret import regrets
from sittings import Setup, entrant, setup_options, summary

from solver._strategies.registry import Ingredients, Strategy

CHANGES = {
    "no-search": {"search_plays": 0},
    "no-early-search": {"search_plays": 16},
    "no-inference": {"inference": False},
    "no-history": {"history": False},
    "no-learning": {"history": False, "habits": False},
    "no-type-inputs": {"type_inputs": False},
    "no-prior": {"prior_spread": 1000},
    "no-elimination": {"elimination": False},
    "no-tree": {"tree_plays": 0},
}


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice(list(CHANGES)))
@setup_options
@click.option("--ms", default=2.0, show_default=True, help="Time for each move.")
def main(names: tuple[str, ...], ms: float, **setup: int) -> None:
    changes = {"": {}} | {name: CHANGES[name] for name in names or CHANGES}
    versions = [
        entrant("expert")._replace(strategy=Strategy("expert", None, ms / 1000, Ingredients(**c)))
        for c in changes.values()
    ]
    rounds = Setup(**setup).each_round(partial(regrets, versions))
    for at, name in list(enumerate(changes))[1:]:
        print(f"{name:18}{summary(sum(each[at]) - sum(each[0]) for each in rounds)}")


if __name__ == "__main__":
    main()

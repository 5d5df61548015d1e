"""What each player gains on the policy, in points a round, with far less noise than a duel has.

The player plays whole rounds. Wherever its card is not the policy's, both are valued by long
rollouts against the true opponents, with the policy playing on. Those gaps add up, on average, to
just what a duel would find. The rollouts are shown the partner's hand, as they cannot tell how this
partner's plays should be read.
"""

from functools import partial

import click
from sittings import Setup, Table, entrant, setup_options, summary

from solver._arena.interface import Entrant

WORLDS = 256


def gain(who: Entrant, table: Table) -> float:
    total = 0.0
    for turn in table.play(partial(table.choice, who))[0]:
        if (usual := table.by_baseline(turn)) != turn.played:
            values = table.values(turn, [turn.played, usual], WORLDS, partner_shown=True)
            total += values[turn.played] - values[usual]
    return total


@click.command(help=__doc__)
@click.argument("names", nargs=-1, required=True)
@setup_options
@click.option("--earlier-opponent", help="How the opponents played until now, if they change.")
@click.option("--baseline", default="policy", help="Another policy to gain on, as policy@FILE.")
def main(names: tuple[str, ...], **setup: int) -> None:
    for name in names:
        print(f"{summary(Setup(**setup).each_round(partial(gain, entrant(name))))}  {name}")


if __name__ == "__main__":
    main()

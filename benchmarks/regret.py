"""How many points a round each player's choices give away, against the best cards.

All are asked at the same turns, those of the policy's own games, and each card is valued by long
rollouts against the true opponents. So small changes show in few rounds. The sum over a round
overstates real play, as a gain can be on offer at several turns; gains.py does not.
"""

from collections.abc import Sequence
from functools import partial

import click
from sittings import Setup, Table, entrant, setup_options, summary

from solver._arena.interface import Entrant

WORLDS = 512


def regrets(entrants: Sequence[Entrant], table: Table) -> list[list[float]]:
    """Of each entrant, in each deal."""
    found = [[0.0] * table.rules.deals for _ in entrants]
    for turn in table.play(table.by_policy)[0]:
        if len(turn.hand) > 1:
            values = table.values(turn, turn.hand, WORLDS)
            for by_deal, who in zip(found, entrants, strict=True):
                lost = max(values.values()) - values[table.choice(who, turn)]
                by_deal[turn.state.ply // (4 * table.rules.players)] += lost
    return found


@click.command(help=__doc__)
@click.argument("names", nargs=-1, required=True)
@setup_options
def main(names: tuple[str, ...], **setup: int) -> None:
    rounds = Setup(**setup).each_round(partial(regrets, [*map(entrant, names)]))
    width = max(map(len, names)) + 2
    print(f"{'':{width}}{'regret':14}{'less than above':17}of which in each deal")
    for at, name in enumerate(names):
        line = f"{name:{width}}{summary(sum(each[at]) for each in rounds):14}"
        if at:
            gains = [[a - b for a, b in zip(r[at - 1], r[at], strict=True)] for r in rounds]
            line += f"{summary(map(sum, gains)):17}"
            line += "  ".join(map(summary, zip(*gains, strict=True)))
        print(line)


if __name__ == "__main__":
    main()

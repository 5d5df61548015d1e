"""What a team gains that knows the expert's network, and looks one play ahead to exploit it.

This is a local best response (Lisý and Bowling, arXiv 1612.07547), and so a lower bound on what
could be gained. The team reads the opponent's plays as the policy's, values each card by rollouts
against the policy, and is even shown the face-down cards. Each deal is played from both sides.
"""

from functools import partial

import click
from oracle import Oracle
from sittings import Decision, Setup, Table, entrant, setup_options, summary

WORLDS = 256
TRIES = 2  # more than one, so that a play that is not the policy's rules no hand out


def respond(table: Table, oracle: Oracle, turn: Decision) -> int:
    if len(turn.hand) == 1:
        return turn.hand[0]
    values = oracle.card_values(turn.dealt, turn.since, turn.hand, WORLDS, table.index, False)
    return max(values, key=values.__getitem__)


def margin(table: Table) -> float:
    policy = table.player(entrant("policy"))
    oracle = Oracle([(policy, 1), *[(policy, TRIES)] * (table.rules.sides - 1)])
    choose, total = partial(respond, table, oracle), 0
    for swapped in (False, True):
        points = table.play(choose, swapped=swapped)[1].table["points"]
        total += points[table.side_in(swapped)] - points[table.side_in(not swapped)]
    return total / 2


@click.command(help=__doc__)
@setup_options
def main(**setup: int) -> None:
    print(summary(Setup(**setup).each_round(margin)))


if __name__ == "__main__":
    main()

"""Finished rounds between named players, as the key `history` takes them."""

import solver
from pisti_fast import Round, Rules


def finished(players, seed, index=0, **house_rules):
    """`players` has a name for each seat."""
    round = Round.deal(seed, index, rules=Rules(players=len(players), **house_rules))
    while not round.is_over:
        name = players[round.seat - 1]
        round = round.play(solver.hint(round, player=name, seed=seed + 48 * index + round.ply).best)
    return round


def public_keys(round, seat):
    keys = {"start": round.start, "played": round.played}
    return {"seat": seat} | {key: [str(card) for card in cards] for key, cards in keys.items()}


def history_with(people, rounds, seed=1):
    """`people` sit after the policy, in playing order. The deal moves on each round."""
    chairs, history = ["policy", *people], []
    for index in range(rounds):
        first = index % len(chairs)
        round = finished(chairs[first:] + chairs[:first], seed, index)
        history.append(public_keys(round, -first % len(chairs) + 1))
    return history

"""Count how large the pile is at each play of real rounds: `python -m solver.training.piles`.

The counts say how likely each case of a snapshot is. They replace the shipped file.
"""

import json
from collections import Counter
from itertools import cycle

from pisti_fast import Round
from pisti_fast._game.rules import GAMES, PLAYS, rules_of_game
from solver._players.people import KEPT_OUT, PANEL
from solver._runtime.stop import StopFlag
from solver._strategies.registry import Strategy
from solver._worlds.captures import PILES_FILE

_ROUNDS = 30_000
_SEED = 1


def count_piles(game: str, rounds: int) -> list[list[int]]:
    """For each ply, how often the pile had each size before that play."""
    rules = rules_of_game(game)
    names = [name for name in PANEL if name not in KEPT_OUT] + ["counter", "policy"]
    players = cycle(Strategy(name).build(rules, StopFlag(), in_match=False) for name in names)
    sizes = [Counter[int]() for _ in range(PLAYS)]
    for index in range(rounds):
        state = Round.deal(_SEED, index, rules=rules)._state
        seated = [next(players) for _ in range(rules.players)]
        for ply in range(PLAYS):
            sizes[ply][state.record.table["pile"]] += 1
            card = seated[ply % rules.players].card_for(state.view(), index, ply)
            state = state.after(bytes([card]))
    return [[times[size] for size in range(max(times) + 1)] for times in sizes]


if __name__ == "__main__":
    with open(PILES_FILE, "w", encoding="utf-8") as file:
        json.dump({game: count_piles(game, _ROUNDS) for game in GAMES}, file, separators=(",", ":"))
        file.write("\n")

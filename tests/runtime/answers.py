"""Seeded answers that every build must give, bit for bit, on every system.

python tests/runtime/answers.py [--check]

prints the code path and a checksum of each kind of answer; --check compares them with answers.json.
It needs nothing but the package. When a search is changed on purpose, save its output there.
"""

import json
import sys
import zlib
from pathlib import Path

import solver
from pisti_fast import Round, Rules
from solver._bench import machine, workloads
from solver._policy.self_play import policy_rounds
from solver._policy.shipped import weights
from solver.arrays import random_points

GAMES = (Rules(), Rules(players=2), Rules(players=3), Rules(teams=False))


def hints(rules):
    for left in (48, 37, 14, 9):
        position = solver.play_out(Round.deal(left, rules=rules), "policy", left)
        in_match = position.with_score((130, 99, 120, 80)[: rules.sides])
        for player, asked in (("expert", position), ("expert", in_match), ("textbook", position)):
            hint = solver.hint(asked, player=player, iterations=600, threads=1, seed=1)
            yield [(move.value, move.ci95, move.win, move.visits) for move in hint.moves]


def analysis(rules):
    ending = solver.play_out(Round.deal(2, rules=rules), "counter", 7)
    return [move.value for move in solver.analyse(ending, threads=1, seed=1).moves]


def random_totals(rules):
    return tuple(random_points(10000, seed=1, rules=rules).sum(0).tolist()[:2])


def answers():
    view = solver.play_out(Round.deal(3, hidden_seen_by="all"), "counter", 14).view()
    found = {
        "deals": [Round.deal(7, rules=rules).to_position() for rules in GAMES],
        "random_rounds": list(map(random_totals, GAMES)),
        "rollouts": [policy_rounds(weights(rules._game), rules._state, 1, 100) for rules in GAMES],
        "hints": [list(hints(rules)) for rules in GAMES],
        "analyses": list(map(analysis, GAMES)),
        "one_seat": solver.solve_view(view).moves,
        "arena": solver.arena("expert:50", "moody", pairs=4, seed=1, threads=2).margin,
    }
    sums = {kind: zlib.crc32(repr(figures).encode()) for kind, figures in found.items()}
    return {"solver": workloads.signature(), "expert": workloads.expert_signature(), **sums}


def expected():
    return json.loads(Path(__file__).with_suffix(".json").read_text())["answers"]


if __name__ == "__main__":
    given = answers()
    print(json.dumps({"path": machine.code_path(), "answers": given}))
    if "--check" in sys.argv and given != expected():
        sys.exit(f"These differ: {[kind for kind in given if given[kind] != expected()[kind]]}")

"""Every build for an instruction set gives the portable build's answers, bit for bit."""

import json
import os
import subprocess
import sys

import pytest

from solver._runtime.code_path import SUPPORTED
from tests.cli.running import ROOT

PROBE = """
import json
import solver
from pisti_fast import Round, Rules
from solver._bench import machine, workloads
from solver._bench.playouts import policy_rounds
from solver._bench.random_rounds import random_rounds
from solver._policy.shipped import weights

answers = [workloads.signature(), workloads.expert_signature()]
for players in (4, 2):
    rules = Rules(players=players)
    answers.append(policy_rounds(weights(rules._game), rules._state, 1, 100))
    answers.append(random_rounds(rules._state, 1, 10000))
    for left in (48, 37, 14, 9):
        position = solver.play_out(Round.deal(left, rules=rules), "policy", left)
        for player, score in (("expert", None), ("expert", (130, 99)), ("textbook", None)):
            hint = solver.hint(
                position.with_score(score), player=player, iterations=600, threads=1, seed=1
            )
            answers.append([(move.value, move.ci95, move.win, move.visits) for move in hint.moves])
print(json.dumps({"path": machine.code_path(), "answers": answers}))
"""


def probe(path):
    env = os.environ | {"PISTI_CPU": path}
    found = json.loads(subprocess.check_output([sys.executable, "-c", PROBE], env=env, cwd=ROOT))
    if not any((ROOT / "solver" / "_policy" / f"_{path}").glob("network.*")) and path != "portable":
        pytest.skip(f"{path} was left out of this build")
    assert found["path"] == path
    return found["answers"]


@pytest.mark.parametrize("path", SUPPORTED[1:])
def test_a_wide_build_equals_the_portable_one(path):
    assert probe(path) == probe("portable")

import json

import solver
from pisti_fast import Rules
from solver._arena.contest import Contest
from solver._players.quick import Counter, Policy
from solver._policy.network_file import read_network
from solver.training.__main__ import save
from solver.training._sorts import fit_sorts
from solver.training._trainer import Trainer


def trained(players, seed, steps):
    trainer = Trainer(players, seed, steps, fit_sorts(players, seed, rounds=20))
    for _ in range(steps):
        trainer.step()
    return trainer


def margin_over_counter(trainer):
    policy, rules = (
        Policy(trainer.network().weights(trainer.players)),
        Rules(players=trainer.players),
    )
    sums = Contest(policy, Counter(), rules._state, 0, solver.StopFlag()).play(1, 0, 2000)
    return sums["lead"] / sums["rounds"]


def test_training_learns_repeats_itself_and_is_saved(tmp_path):
    for players in (4, 2):
        assert margin_over_counter(trained(players, 1, 0)) < -3
        assert margin_over_counter(trained(players, 1, 150)) > -1
    first, again, other = (trained(4, seed, 5) for seed in (1, 1, 2))
    assert first.network() == again.network()
    assert first.network().words != other.network().words

    save(first, tmp_path, batches=2)
    assert read_network(str(tmp_path / "network-4.json"))._replace(path="") == first.network()
    scores = json.loads((tmp_path / "round-scores-4.json").read_text())
    assert [sum(times for *_, times in table) for table in scores.values()] == [32] * 6

import json

import solver
from pisti_fast._game.rules import rules_of_game
from solver._arena.entrants import BuiltIn
from solver._policy.network_file import read_network
from solver._strategies.registry import Strategy
from solver.training.__main__ import save
from solver.training._player_types import fit_types
from solver.training._trainer import Trainer


def trained(game, seed, steps):
    trainer = Trainer(game, seed, steps, fit_types(game, seed, rounds=20))
    for _ in range(steps):
        trainer.step()
    return trainer


def margin_over_counter(trainer):
    policy = BuiltIn(Strategy("policy", network=trainer.network()))
    return solver.arena(policy, "counter", rules=rules_of_game(trainer.game), seed=1).margin


def test_training_learns_repeats_itself_and_is_saved(tmp_path):
    for game in ("4", "2", "3"):
        assert margin_over_counter(trained(game, 1, 0)) < -3
        assert margin_over_counter(trained(game, 1, 150)) > -1
    first, again, other = (trained("4", seed, 5) for seed in (1, 1, 2))
    assert first.network() == again.network()
    assert first.network().words != other.network().words

    save(first, tmp_path, batches=2)
    assert read_network(str(tmp_path / "network-4.json"))._replace(path="") == first.network()
    scores = json.loads((tmp_path / "round-scores-4.json").read_text())
    assert [sum(times for *_, times in table) for table in scores.values()] == [32] * 6

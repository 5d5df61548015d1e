import json

import numpy as np
import pytest
from click.testing import CliRunner

import solver
from pisti_fast._game.rules import rules_of_game
from solver._arena.entrants import BuiltIn
from solver._policy import shipped
from solver._policy.network_file import FOLDER, Network, read_network
from solver._strategies.registry import Strategy
from solver.training import _gradient
from solver.training.__main__ import main, save
from solver.training._embeddings import CHOICE
from solver.training._parameters import initial, quantized, unquantized
from solver.training._player_types import fit_types
from solver.training._samples import CHOICE_BYTES, INTERVAL_BYTES, choices_in, intervals_in
from solver.training._trainer import Trainer

RULES = rules_of_game("4")._state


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
        assert margin_over_counter(trained(game, 1, 55)) > -1
    first, again, other = (trained("4", seed, 2) for seed in (1, 1, 2))
    assert first.network() == again.network()
    assert first.network().words != other.network().words

    save(first, tmp_path, batches=2)
    assert read_network(str(tmp_path / "network-4.json"))._replace(path="") == first.network()
    scores = json.loads((tmp_path / "round-scores-4.json").read_text())
    assert [sum(times for *_, times in table) for table in scores.values()] == [32] * 6


@pytest.mark.parametrize("game", ["4", "3"])
def test_a_saved_network_is_taken_up_without_loss(game):
    words = shipped.network(game).words
    assert quantized(unquantized(words), rules_of_game(game).sides) == words


def test_generations_in_one_run_are_those_of_several(tmp_path, monkeypatch):
    monkeypatch.setattr("solver.training.__main__.round_scores", lambda *_: {(1, 15): 1})

    def run(folder, *flags):
        flags = ["--players=2", f"--output={tmp_path / folder}", *flags]
        return CliRunner().invoke(main, flags, catch_exceptions=False)

    run("both", f"--from={FOLDER}", "--steps=1", "--steps=2")
    run("first", f"--from={FOLDER}", "--steps=1")
    run("second", f"--from={tmp_path / 'first'}", "--steps=2", "--seed=2")
    both, first, second = (
        (tmp_path / name / "network-2.json").read_text() for name in ("both", "first", "second")
    )
    assert both == second != first
    refused = run("none", f"--from={tmp_path}")
    assert refused.exit_code == 2
    assert "network-2.json cannot be read" in refused.stderr


@pytest.fixture
def net():
    """With embeddings that matter."""
    parts, random = initial(3), np.random.RandomState(3)
    for name in ("table_embeddings", "card_embeddings"):
        parts[name] += random.normal(0, 0.2, parts[name].shape).astype(np.float32)
    return parts


def weights_of(net):
    return Network("4", quantized(net, 2), shipped.network("4").types).weights("4")


def score_gaps(net, choices):
    scores = _gradient.policy_layers(net, "earlier ", choices)[3] @ net["earlier output"]
    return scores[: len(choices), 0] - scores[len(choices) :, 0]


def test_the_samples_are_read_as_they_are_written():
    assert (CHOICE.itemsize, _gradient.INTERVAL.itemsize) == (CHOICE_BYTES, INTERVAL_BYTES)
    intervals = np.frombuffer(
        intervals_in(shipped.weights("4"), RULES, 1, 0, 0.05, True), _gradient.INTERVAL
    )
    assert [*intervals["deal"]] == [1] * 16 + [2] * 16
    assert abs(intervals["gains"].sum(axis=1)).max() < 0.02 < abs(intervals["gains"]).mean()


def test_the_integer_network_plays_the_card_that_the_trained_one_prefers(net):
    choices = np.frombuffer(choices_in(weights_of(net), RULES, 1, 0, 1e-4, True), CHOICE)
    gaps = score_gaps(net, choices[choices["ply"] < 32])
    assert gaps.min() > -0.03
    assert gaps.mean() > 0.1


def test_the_slopes_are_those_of_the_loss(net, monkeypatch):
    monkeypatch.setattr(_gradient, "FOCUS", 1e9)  # the weights of choices then stand still
    choices = np.frombuffer(choices_in(weights_of(net), RULES, 1, 0, 0.2, False), CHOICE)
    choices, random = choices[choices["ply"] < 32], np.random.RandomState(1)
    slope = {name: np.zeros_like(part) for name, part in net.items()}
    _gradient.add_policy_slopes(net, slope, "earlier", choices)

    def loss(name, change):
        errors = score_gaps(net | {name: net[name] + change}, choices) - choices["gap"]
        return (1 + _gradient.LEAST_WEIGHT) * (errors.astype(float) ** 2).sum() / 2

    layers = [f"earlier {name}" for name in ("context", "card", "second", "second_bias", "output")]
    for name in ("table_embeddings", "card_embeddings", "first_bias", *layers):
        change = (2e-4 * np.sign(slope[name]) * random.random(net[name].shape)).astype(np.float32)
        measured = (loss(name, change) - loss(name, -change)) / 2
        assert measured == pytest.approx((slope[name] * change).sum(), rel=0.05), name

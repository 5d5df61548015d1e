"""Hints of a fixed number of iterations, and the policy that the expert plays on with."""

import pytest

import solver
from pisti_fast import Round, Rules
from solver._policy.self_play import policy_rounds
from solver._policy.shipped import weights


@pytest.mark.parametrize("cards_left", [48, 27, 14])
@pytest.mark.parametrize("player", ["textbook", "expert"])
def test_10_000_iterations(benchmark, player, cards_left):
    view = solver.play_out(Round.deal(1), "counter", cards_left).view()
    hint = benchmark(
        solver.hint, view, player=player, iterations=10_000, threads=1, seed=1, causes=False
    )
    assert hint.iterations == 10_000


@pytest.mark.parametrize("threads", [1, 2])
def test_200_000_expert_iterations(benchmark, threads):
    hint = benchmark(
        solver.hint, Round.deal(1), iterations=200_000, threads=threads, seed=1, causes=False
    )
    assert hint.iterations == 200_000


def test_1600_policy_rollouts(benchmark):
    assert sum(benchmark(policy_rounds, weights("4"), Rules()._state, 1, 100)) > 13 * 1600

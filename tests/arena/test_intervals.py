"""The arena's 95% intervals, on runs drawn from many real pairs whose mean is the truth."""

from contextlib import ExitStack
from functools import cache

import numpy as np
import pytest

import solver
from pisti_fast import Rules
from solver._arena.blocks import ArenaSetup, BlockRunner
from solver._arena.entrants import read_entrant
from solver._arena.results import Pairing, result_of, verdict_of
from solver._runtime.intervals import mean_ci95, share_ci95, student_t95
from tests.cli.running import pisti

RUNS = 3000
DETAILS = {"a": "A", "b": "B", "verdict": None, "seed": 0, "seconds": 0.0}
sizes = pytest.mark.parametrize("pairs", [3, 10, 100])


@cache
def real_pairs(a, b, matches):
    """The names of the sums, and a row of them for each pair."""
    setup = ArenaSetup(
        tuple(read_entrant(name, 1, Rules()) for name in (a, b)), Rules(), matches, 1
    )
    runner = BlockRunner(setup, solver.StopFlag(), ExitStack())
    played = [runner.play(range(pair, pair + 1)).sums for pair in range(2000)]
    return list(played[0]), np.array([list(sums.values()) for sums in played])


def coverage(names, rows, pairs, matches):
    def result(totals):
        return result_of(
            dict(zip(names, totals, strict=True)), Pairing(), matches=matches, **DETAILS
        )

    truth = result(rows.sum(0).tolist())
    drawn = np.random.default_rng(pairs).integers(len(rows), size=(RUNS, pairs))
    runs = list(map(result, rows[drawn].sum(1).tolist()))
    held = [np.mean([abs(run.margin - truth.margin) <= run.ci95 for run in runs])]
    if matches:
        held += [np.mean([abs(run.win_rate - truth.win_rate) <= run.win_ci95 for run in runs])]
    return held


@sizes
@pytest.mark.parametrize("matches", [False, True])
@pytest.mark.parametrize(
    "players", [("counter", "greedy"), ("counter", "random"), ("random", "greedy")], ids="-".join
)
def test_intervals_hold_the_truth(players, matches, pairs):
    held = coverage(*real_pairs(*players, matches), pairs, matches)
    assert min(held) >= 0.93
    assert pairs < 100 or held[0] < 0.97


@sizes
@pytest.mark.parametrize("differing", [20, 60, 200, 600])
def test_intervals_hold_for_players_who_mostly_play_alike(differing, pairs):
    names, rows = real_pairs("counter", "greedy", False)
    _, ties = real_pairs("counter", "counter", False)
    mixed = np.concatenate([rows[:differing], ties[differing:]])
    assert min(coverage(names, mixed, pairs, False)) >= 0.93


@pytest.mark.parametrize("count", [3, 10, 50, 100])
@pytest.mark.parametrize("chance", [0.001, 0.01, 0.03, 0.06, 0.1, 0.3, 0.5, 0.94, 0.97, 0.999])
@pytest.mark.parametrize("matches", [1, 2], ids=["won together", "won apart"])
def test_a_share_is_held_near_0_and_1(count, chance, matches):
    shares = np.random.default_rng(count).binomial(matches, chance, (RUNS, count)) / matches
    sums = np.stack([shares.sum(1), (shares**2).sum(1)], 1)
    found, times = np.unique(sums, axis=0, return_counts=True)
    held = [abs(total / count - chance) <= share_ci95(total, sq, count) for total, sq in found]
    assert times[held].sum() >= 0.93 * RUNS


@pytest.mark.parametrize(
    ("degrees", "tabled"),
    [(1, 12.706), (2, 4.303), (3, 3.182), (4, 2.776), (9, 2.262), (30, 2.042), (10**10, 1.96)],
)
def test_students_t_is_as_tabled(degrees, tabled):
    assert student_t95(degrees) == pytest.approx(tabled, abs=0.001)


def test_the_interval_of_a_mean():
    assert mean_ci95([1, 2, 3]) == pytest.approx(4.303 / 3**0.5, abs=0.001)


def test_a_run_of_ties_does_not_settle_a_fine_sequential_test():
    names, ties = real_pairs("counter", "counter", False)
    sums = dict(zip(names, ties[:64].sum(0).tolist(), strict=True))
    assert (verdict_of(sums, Pairing(), 0, 0.1), verdict_of(sums, Pairing(), 0, 3)) == (
        "undecided",
        "low",
    )


def test_the_screen_claims_no_more_than_the_pairs_show():
    assert "do not show" in pisti("arena", "counter", "greedy", "--pairs", 3, "--seed", 37).out
    sweep = pisti("arena", "counter", "random", "--matches", "--pairs", 50, "--seed", 1)
    assert "100.0% ±5.8" in sweep.out

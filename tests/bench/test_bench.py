import errno
import json
import os
from unittest import mock

import pytest

from solver._bench.saved import compare
from solver._bench.timing import RATES, steadiness
from solver._bench.workloads import expert_signature, signature
from tests.cli.running import pisti

SIGNATURE = 568952
EXPERT_SIGNATURE = 1212698409


def test_the_signature_is_pinned():
    """A change to the exact search changes this number, and must be meant."""
    assert signature() == SIGNATURE


def test_the_experts_signature_is_pinned():
    assert expert_signature() == EXPERT_SIGNATURE


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """One real run's file and figures, as even the shortest is slow. Its verdict is marked."""
    saved = tmp_path_factory.mktemp("bench") / "run.json"
    with mock.patch("solver._bench.timing.steadiness", lambda *a: steadiness(*a) | {"marked": 1}):
        return saved, pisti("bench", "--time", 0.01, "--threads", 2, "--save", saved, "--json").json


def test_a_run_is_saved_and_compared(run, tmp_path):
    saved, figures = run
    assert json.loads(saved.read_text()) == figures
    assert (figures["signature"], figures["expert_signature"]) == (SIGNATURE, EXPERT_SIGNATURE)
    for name in RATES:
        slowest, fastest = figures["spread"][name]
        assert 0 < slowest <= figures[name] <= fastest
    saved = tmp_path / "earlier.json"
    saved.write_text(json.dumps(figures | {"signature": 1, "trusted": False}))
    with mock.patch("solver.cli.commands.bench.measure", return_value=dict(figures)):
        screen = pisti("bench", "--compare", saved).out
    assert "Against saved" in screen
    assert "the search has changed" in screen
    assert "The saved run cannot be trusted" in screen
    assert max(map(len, screen.splitlines())) <= 80


@pytest.mark.parametrize(
    ("samples", "cpu_share", "trusted"),
    [
        ([100, 101, 99, 100, 102, 40, 100], 0.99, True),
        ([100, 60, 99, 70, 102, 65, 100], 0.99, False),
        ([50] * 7, 0.5, False),
    ],
)
def test_a_run_on_a_busy_machine_says_that_it_cannot_be_trusted(samples, cpu_share, trusted, run):
    figures, verdict = run[1], steadiness([samples] * 3, cpu_share)
    assert figures.keys() > {"marked", *verdict}
    alone = figures | {"threads": 1}
    with mock.patch("solver.cli.commands.bench.measure", return_value=alone | verdict):
        screen = pisti("bench").out
    assert ("This run cannot be trusted" not in screen) == verdict["trusted"] == trusted


def test_only_a_change_beyond_the_spread_is_marked():
    first, second = RATES[:2]
    now = {
        first: 200,
        second: 110,
        "signature": 1,
        "spread": {first: [190, 210], second: [90, 120]},
    }
    earlier = {first: 100, second: 100, "spread": {first: [90, 110], second: "damaged"}}
    assert compare(now, earlier) == {
        "ratios": {first: 2.0, second: 1.1},
        "beyond_noise": [first],
        "same_signature": None,
        "same_expert_signature": None,
    }


@pytest.mark.parametrize(
    ("content", "complaint"),
    [('{"hand": "7H"}', "holds no rates"), ('{"format": 2}', "newer version"), ("{", "JSON")],
)
def test_a_file_that_is_no_run_is_refused(tmp_path, content, complaint):
    (tmp_path / "run.json").write_text(content)
    ran = pisti("bench", "--compare", tmp_path / "run.json")
    assert ran.status == 2
    assert complaint in ran.err


def test_a_place_that_cannot_be_written_is_refused_at_once(tmp_path):
    assert pisti("bench", "--save", tmp_path / "no folder" / "run.json").status == 2


def test_a_run_that_is_stopped_leaves_no_file(tmp_path):
    with mock.patch("solver.cli.commands.bench.measure", side_effect=KeyboardInterrupt):
        assert pisti("bench", "--save", tmp_path / "run.json").status == 130
    assert os.listdir(tmp_path) == []


def test_a_save_that_fails_leaves_the_earlier_run(tmp_path):
    saved = tmp_path / "run.json"
    saved.write_text(earlier := '{"random_rounds_per_s": 1}')
    with (
        mock.patch("solver.cli.commands.bench.measure", return_value={}),
        mock.patch("os.fsync", side_effect=OSError(errno.ENOSPC, "")),
    ):
        assert "the disk is full" in pisti("bench", "--save", saved).err
    assert (saved.read_text(), os.listdir(tmp_path)) == (earlier, [saved.name])

"""A network in a file, as the arena takes it."""

import json
import re
from pathlib import Path

import pytest

import solver
from pisti_fast import InputError, Rules
from solver._policy import shipped
from solver._policy.network_file import MOST_BYTES, read_network

SHIPPED = Path(shipped.FOLDER, shipped.network_file("4"))


def changed(tmp_path, change):
    content = json.loads(SHIPPED.read_text())
    (tmp_path / "network.json").write_text(json.dumps(content | change(content)))
    return tmp_path / "network.json"


def test_a_candidate_plays_against_the_shipped_network(tmp_path):
    blank = changed(tmp_path, lambda content: {"words": re.sub("[^=]", "A", content["words"])})
    assert solver.arena(f"policy@{SHIPPED}", "policy", pairs=50, seed=1).margin == 0
    assert solver.arena(f"policy@{blank}", "policy", pairs=50, seed=1).margin < -5


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        (lambda c: {"architecture": c["architecture"] | {"first": 32}}, "its first is 32"),
        (lambda c: {"version": 3}, "not a network"),
        (lambda c: {"version": 1}, "its first is 64"),
        (lambda c: {"words": c["words"][4:]}, "not a network"),
        (lambda c: {"words": "!" + c["words"]}, "not a network"),
        (lambda c: {"words": [0] * 100}, "not a network"),
        (lambda c: {"sorts": c["sorts"][1:]}, "not a network"),
        (lambda c: {"sorts": [s | {"habits": [1e30] * 20} for s in c["sorts"]]}, "not a network"),
        (lambda c: {"players": 2}, "trained for two players"),
    ],
)
def test_a_file_that_does_not_fit_is_refused(tmp_path, change, complaint):
    with pytest.raises(InputError, match=complaint):
        solver.arena(f"expert:50@{changed(tmp_path, change)}", "greedy", pairs=1, rules=Rules())


def test_a_file_past_the_limit_is_refused_however_it_begins(tmp_path):
    file, full = tmp_path / "network.json", SHIPPED.read_bytes().ljust(MOST_BYTES)
    file.write_bytes(full)
    assert read_network(str(file)).game == "4"
    file.write_bytes(full + b" junk")
    with pytest.raises(InputError, match="at most 4 MB"):
        read_network(str(file))


def test_only_a_player_with_a_network_takes_a_file():
    with pytest.raises(InputError, match="has no network"):
        solver.arena(f"counter@{SHIPPED}", "greedy", pairs=1)

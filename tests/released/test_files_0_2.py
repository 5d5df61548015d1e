import gzip
import json
import shutil
from pathlib import Path

import pytest

from pisti_fast import read_position
from tests.cli.running import pisti, timeless
from tests.released.common import STORED_2, cut_to
from tests.released.samples_0_2 import logged
from tests.released.test_files import go_on, read

QUICK = ("--iterations", 20, "--threads", 1, "--seed", 1)
NEXT_ENTRIES = {
    "play-alone.json": "3H",
    "play-from.json": "7D",
    "table-newcomer.json": {"played": "5C"},
    "table-three.json": {"played": "8C"},
}
BATCHES = {
    "solve": ("--value-only", "--jack-pisti", 10),
    "analyse": ("--lacks", "next: J", "--out", "7C", "--others", "counter", "--seed=1", "--echo"),
    "hint": (
        *("--iterations", 20, "--seed", 1, "--score", "80,65"),
        *("--history", STORED_2 / "matches.jsonl", "--history", STORED_2 / "table-newcomer.json"),
    ),
}
LINES = read(STORED_2 / "lines.json")


@pytest.mark.parametrize("name", NEXT_ENTRIES)
def test_a_saved_match_has_its_scores(name):
    then = read(STORED_2 / "scores.json")[name]
    assert cut_to(pisti("score", STORED_2 / name, "--json").json, then) == then
    assert pisti("review", STORED_2 / name, "--mine", "--json", *QUICK).json["plays"]


@pytest.mark.parametrize("name", NEXT_ENTRIES)
def test_a_match_goes_on_and_keeps_all_that_it_held(name, tmp_path):
    then, entry = read(STORED_2 / name), NEXT_ENTRIES[name]
    del then["version"]
    copy = Path(shutil.copy(STORED_2 / name, tmp_path))
    key, card = ("played", entry) if then["command"] == "play" else ("entries", entry["played"])
    now = go_on(copy, f"{card}\n")
    record, held = now["rounds"][-1][key], len(then["rounds"][-1][key])
    assert cut_to(record[held : held + 1], [entry]) == [entry]
    del record[held:]
    assert cut_to(now, then) == then
    assert cut_to(go_on(copy, "undo\n"), then) == then


def test_progress_goes_on_and_keeps_every_drill(tmp_path):
    then, copy = read(STORED_2 / "drills.json"), shutil.copy(STORED_2 / "drills.json", tmp_path)
    ran = pisti("drill", "--progress", copy, "--count=1", "--seed=2", "--threads=1", stdin="skip\n")
    assert ran.status == 0, ran.err
    now = read(Path(copy))
    assert (now["asked"], now["right"]) == (then["asked"] + 1, then["right"])
    kept = now["drills"][: len(then["drills"])]
    changed = [
        (new, old) for new, old in zip(kept, then["drills"], strict=True) if cut_to(new, old) != old
    ]
    assert len(changed) <= 1  # the one that was asked, if the clock says that one is due
    for new, old in changed:
        assert all(new[key] == old[key] for key in ("position", "kind", "own"))


def test_a_network_plays_as_it_did(tmp_path):
    path = tmp_path / "network.json"
    path.write_bytes(gzip.decompress((STORED_2 / "network-4-alone.json.gz").read_bytes()))
    games = ("--no-teams", "--seed=1", "--threads=1", "--json")
    result = pisti("arena", f"policy@{path}", "counter", *games, "--pairs=2000").json
    assert result["margin"] == 1.0563  # as in 0.2.0: it plays every card the same
    searched = pisti("arena", f"expert:100@{path}", "greedy", *games, "--pairs=60").json
    assert searched["margin"] > searched["ci95"]


@pytest.mark.parametrize("command", BATCHES)
def test_a_killed_batch_resumes_in_any_later_version(command, tmp_path, monkeypatch):
    """Each output holds three answers, one of them a refusal, and the stump of a fourth."""
    monkeypatch.setattr("solver.cli.batch.VERSION", "9.0.0")
    folder = shutil.copytree(STORED_2 / "batch", tmp_path / "batch")
    output = folder / f"{command}.jsonl"
    kept = output.read_text().splitlines()[:3]
    batch = (command, "--batch", folder / "positions.jsonl", *BATCHES[command])
    ran = pisti(*batch, "--output", output, "--resume")
    assert (ran.status, "Answers kept: 3." in ran.err) == (1, True), ran.err
    lines = output.read_text().splitlines()
    assert lines[:3] == kept
    for line, fresh in zip(lines[3:], pisti(*batch).lines[3:], strict=True):
        assert timeless(json.loads(line)) == timeless(fresh)


@pytest.mark.parametrize("form", LINES)
def test_a_line_gives_the_position_that_it_gave(form):
    line, then = LINES[form]["line"], LINES[form]["keys"]
    position = read_position(line)
    assert cut_to(position.to_position(), then) == then
    assert sorted(map(str, position.rank_only)) == LINES[form]["rank_only"]
    asked = ("hint", "--player=greedy", "--seed=1") if position.cards_left else ("score",)
    assert pisti(*asked, line, "--json").json


@pytest.mark.parametrize("name", ["matches.jsonl", "three.jsonl"])
def test_every_round_of_a_log_is_reviewed(name):
    review = pisti("review", STORED_2 / name, "--mine", "--json", *QUICK).json
    for number, (now, then) in enumerate(zip(review["rounds"], logged(name), strict=True), 1):
        own = then["played"][then["seat"] - 1 :: then.get("players", 4)]
        assert now["your_seat"] == then["seat"]
        assert [play["card"] for play in review["plays"] if play["round"] == number] == own

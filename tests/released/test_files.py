import json
import shutil
from pathlib import Path

import pytest

from tests.cli.running import pisti
from tests.released.common import HERE, STORED, bench, cut_to

SAVED = HERE.parent / "records" / "saved"
NEXT_ENTRIES = {
    STORED / "play-teams.json": "8C",
    SAVED / "play-v1.json": "6D",
    STORED / "table-gaps.json": {"played": "5C"},
    STORED / "table-joined.json": {"start": ["5C"]},
    SAVED / "table-v1.json": {"played": "5C"},
}
BATCHES = {
    "solve": ("--value-only", "--jack-pisti", 10),
    "hint": ("--iterations", 20, "--seed", 1, "--player", "flat", "--no-show-bottom", "--echo"),
}


def read(path):
    return json.loads(path.read_text())


def go_on(path, typed):
    ran = pisti(read(path)["command"], path, "--iterations", 20, "--threads", 1, stdin=typed)
    assert ran.status == 0, ran.err
    return read(path)


@pytest.mark.parametrize("path", [*NEXT_ENTRIES, STORED / "play-two.json"], ids=lambda p: p.stem)
def test_a_saved_match_has_its_scores(path):
    then = (read(STORED / "scores.json") | read(STORED / "scores-v1.json"))[path.name]
    assert cut_to(pisti("score", path, "--json").json, then) == then
    assert pisti("score", path).status == 0


@pytest.mark.parametrize("path", NEXT_ENTRIES, ids=lambda path: path.stem)
def test_an_unfinished_match_goes_on_and_keeps_all_that_it_held(path, tmp_path):
    then, entry = read(path), NEXT_ENTRIES[path]
    del then["version"]
    copy = Path(shutil.copy(path, tmp_path))
    now = go_on(copy, f"{entry}\n" if then["command"] == "play" else "5C\n")
    key = "played" if then["command"] == "play" else "entries"
    record, held = now["rounds"][-1][key], len(then["rounds"][-1][key])
    assert cut_to(record[held : held + 1], [entry]) == [entry]
    del record[held:]
    assert cut_to(now, then) == then
    assert cut_to(go_on(copy, "undo\n"), then) == then


def test_a_finished_match_opens_and_stays_whole(tmp_path):
    then = read(STORED / "play-two.json")
    del then["version"]
    assert cut_to(go_on(Path(shutil.copy(STORED / "play-two.json", tmp_path)), ""), then) == then


def test_bench_compares_every_saved_rate():
    now, then = bench(), read(STORED / "bench.json")
    for name in then["spread"]:
        assert now["comparison"]["ratios"][name] == pytest.approx(now[name] / then[name], abs=1e-3)


@pytest.mark.parametrize("command", BATCHES)
def test_a_killed_batch_is_not_resumed_and_its_answers_stay_whole(command, tmp_path):
    """Each output holds three answers and the stump of a fourth, without checksums."""
    folder = shutil.copytree(STORED / "batch", tmp_path / "batch")
    output = folder / f"{command}.jsonl"
    batch = (command, "--batch", folder / "positions.jsonl", *BATCHES[command], "--output", output)
    ran = pisti(*batch, "--resume")
    assert (ran.status, "from another version" in ran.err) == (2, True), ran.err
    for file in folder.iterdir():
        assert file.read_bytes() == (STORED / "batch" / file.name).read_bytes()
    then = [json.loads(line)["id"] for line in output.read_text().splitlines()[:3]]
    assert pisti(*batch).status == 1
    now = [json.loads(line)["id"] for line in output.read_text().splitlines()]
    assert (now[:3], len(now)) == (then, 5)


def test_a_position_in_json_is_read():
    assert pisti("score", STORED / "round.json", "--json").json["points"] == [2, 14]


def test_a_position_in_windows_turkish_is_read():
    answer = pisti("hint", STORED / "position.txt", "--player=greedy", "--seed=1", "--json").json
    assert {move["card"] for move in answer["moves"]} == {"7H", "QS", "2C", "9D"}
    assert (answer["seat"], answer["best"]) == (4, "QS")
    assert "win" in answer["moves"][0]

import copy
import errno
import json
import os
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pisti_fast import InputError
from pisti_fast._records.format import match_text, read_match
from pisti_fast._records.saved_file import FileChangedError
from pisti_fast._records.scoresheet import match_json
from solver import FileStore
from solver._dialogues.saving import MatchSaver
from tests.cli.running import pisti
from tests.records.games import match_file

SAVED = Path(__file__).with_name("saved")


def keys_of(name):
    return json.loads((SAVED / name).read_text())


# These files stand for those on users' disks. Never edit one: add files for a new version.
@pytest.mark.parametrize(
    ("name", "points", "rounds"),
    [
        ("table-v1.json", [43, 50], [[5, 11], [12, 14], [3, 2]]),
        ("play-v1.json", [15, 57], [[5, 51], [6, 10], [0, 0]]),
        ("table-v3.json", [12, 4, 0], [[0, 12, 4], [0, 0, 0]]),
        ("play-v3.json", [10, 3], [[10, 3], [0, 0]]),
    ],
)
def test_stored_files_are_read_and_written_as_ever(name, points, rounds):
    answer = pisti("score", SAVED / name, "--json").json
    assert answer["points"] == points
    assert [round["points"] for round in answer["rounds"]] == rounds
    assert json.loads(match_text(read_match(keys_of(name)))) == keys_of(name)


def test_the_score_sheet_has_a_line_for_each_round():
    lines = pisti("score", SAVED / "play-v1.json").out.splitlines()
    assert "2 2-2 3-1 2-0 0-3 3-0 0-0 10-6 15-57" in [" ".join(line.split()) for line in lines]


def test_a_flag_cannot_amend_a_saved_match():
    ran = pisti("score", SAVED / "play-v1.json", "--jack-pisti", "10")
    assert (ran.status, ran.out) == (2, "")
    assert "--jack-pisti does not go with a saved match" in ran.err


def changed(name, **keys):
    return json.dumps(keys_of(name) | keys).encode()


@pytest.mark.parametrize(
    ("damage", "problem"),
    [
        (lambda name: (SAVED / name).read_bytes()[:300], "damaged. The JSON ends too soon"),
        (lambda name: b"", "damaged. It is empty"),
        (lambda name: b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not plain text"),
        (lambda name: b'{"hand": "7H"}', "not a saved match"),
        (lambda name: changed(name, version=99, rounds="?"), "version 99, .* Upgrade"),
        (lambda name: changed(name, version=0), "damaged. version must be"),
        (lambda name: changed(name, notes="mine"), '"notes" is not a known key'),
        (lambda name: changed(name, rounds=[]), "rounds must have from 1"),
        (lambda name: changed(name, rounds=keys_of(name)["rounds"][::-1]), "Round 1: It is unfin"),
        (lambda name: (SAVED / name).read_bytes().replace(b'"9S"', b'"9H"', 1), "Round 1: "),
    ],
)
@pytest.mark.parametrize("command", ["table", "play"])
def test_a_file_that_cannot_be_read_is_explained_and_kept(tmp_path, command, damage, problem):
    file, data = tmp_path / "match.json", damage(f"{command}-v1.json")
    file.write_bytes(data)
    ran = pisti(command, file, stdin="1\n5C\n")
    assert ran.status == 2
    assert re.search(problem, ran.err)
    assert "The file was left as it is." in ran.err
    assert (file.read_bytes(), os.listdir(tmp_path)) == (data, ["match.json"])


def places(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from places(value[key], (*path, key))


odd_values = st.sampled_from(
    [None, True, -1, 0, 1, 3, 10**30, 1.5, "", "?", "2", "J", "9S", [], {}, [[]], ["K"], [9, 0]]
)


@settings(max_examples=300)
@given(st.sampled_from(["table-v1.json", "play-v1.json"]), st.data())
def test_a_changed_value_gives_a_sound_match_or_our_own_error(name, data):
    keys = keys_of(name)
    *parents, last = data.draw(st.sampled_from(list(places(keys))[1:]))
    holder = keys
    for key in parents:
        holder = holder[key]
    if data.draw(st.booleans()):
        del holder[last]
    else:
        holder[last] = copy.deepcopy(data.draw(odd_values))
    try:
        match = read_match(keys)
    except InputError as error:
        code = error.code
    else:
        assert match_json(read_match(json.loads(match_text(match)))) == match_json(match)
        return
    assert code in ("damaged_match", "newer_version", "not_a_match")


def test_a_save_that_fails_half_way_leaves_the_old_match(tmp_path, monkeypatch):
    def disk_full(_handle):
        raise OSError(errno.ENOSPC, "No space left on device")

    file, old = match_file(tmp_path / "match.json"), read_match(keys_of("play-v1.json"))
    file.save(old)
    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(OSError, match="No space"):
        file.save(read_match(keys_of("table-v1.json")))
    assert (match_file(file.name).load(), os.listdir(tmp_path)) == (old, ["match.json"])

    ran = pisti("play", file.name, stdin="undo\nshow\n")
    assert ran.status == 1
    assert ran.err.count("the disk is full") == 1
    assert "The latest cards could not be saved." in ran.err


def test_what_another_program_wrote_is_not_overwritten(tmp_path):
    file = match_file(tmp_path / "match.json")
    file.save(read_match(keys_of("play-v1.json")))
    file.name.write_text("mine")
    with pytest.raises(FileChangedError):
        file.save(read_match(keys_of("table-v1.json")))
    assert file.name.read_text() == "mine"


def test_a_match_moves_to_a_new_file_when_its_own_is_taken(tmp_path):
    file, match = tmp_path / "match.json", read_match(keys_of("play-v1.json"))
    saver = MatchSaver("play", FileStore(tmp_path / "own"), file)
    file.write_text("mine")
    moved = re.search('now saved in "(.*)"', saver.save(match)[-1].text)[1]
    assert (file.read_text(), match_file(moved).load()) == ("mine", match)


@pytest.mark.skipif(os.name != "posix", reason="needs symbolic links")
def test_a_link_stays_a_link(tmp_path):
    link = tmp_path / "link.json"
    link.symlink_to("real.json")
    match_file(link).save(read_match(keys_of("play-v1.json")))
    assert link.is_symlink()
    assert json.loads((tmp_path / "real.json").read_text()) == keys_of("play-v1.json")


@pytest.mark.parametrize(
    ("args", "problem"),
    [
        (["table", "none/match.json"], "Cannot save to"),
        (["table", "."], "not an ordinary file"),
        (["table", "new.json", "--resume"], "no match to resume"),
        (["table", "--resume"], "no saved match"),
        (["table", "play.json"], "holds a match of pisti play"),
        (["play", "play.json", "--players", "4"], "--players differs from the saved match"),
        (["play", "play.json", "--seed", "99"], "--seed differs"),
        (["table", "new.json", "--player", "nobody"], "player must be one of"),
        (["play", "new.json", "--score", "151,3"], "already over"),
    ],
)
def test_a_start_that_cannot_work_touches_nothing(tmp_path, monkeypatch, args, problem):
    monkeypatch.chdir(tmp_path)
    data = (SAVED / "play-v1.json").read_bytes()
    Path("play.json").write_bytes(data)
    ran = pisti(*args)
    assert (ran.status, problem in ran.err) == (2, True), ran.err
    assert (Path("play.json").read_bytes(), os.listdir()) == (data, ["play.json"])


def test_without_a_file_the_last_match_is_resumed():
    assert "To go on: pisti table " in pisti("table", stdin="4\n5C\nKH\n7H JS 2D 9D\n3C\n").err
    assert "? ? ? 5♣ 3♣" in pisti("table", "--resume").out

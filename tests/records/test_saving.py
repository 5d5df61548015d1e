"""A saved match against other programs, kills and its own limits."""

import errno
import json
import os
import re
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from unittest import mock

import filelock
import pytest

from pisti_fast import Rules
from pisti_fast._base import writing
from pisti_fast._records.entries import Points
from pisti_fast._records.format import match_text
from pisti_fast._records.saved import RealRound, TableMatch
from pisti_fast._records.saved_file import FileChangedError, UnsavableError
from solver import FileStore
from solver._dialogues.saving import MatchSaver
from tests.cli.running import ROOT, pisti
from tests.records.games import match_file

STALLED = """
import os, sys
from solver.cli import main
def stall(_descriptor):
    print("saving", file=sys.stderr, flush=True)
    sys.stdin.read()
os.fsync = stall
main()
"""


def scored(*points, rounds=0):
    before = RealRound(Rules(), 1, (0, 0), (Points((0, 0)),))
    return TableMatch((*[before] * rounds, RealRound(Rules(), 1, (0, 0), (Points(points),))))


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "match.json"
    match_file(path).save(scored(1, 1))
    return path


@pytest.fixture
def stalled(file):
    """A `pisti table` that stands still in the middle of a save."""
    command = [sys.executable, "-c", STALLED, "table", file, "--lang", "en"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, cwd=ROOT, **pipes) as program:
        assert program.stderr.readline().strip() == b"saving"
        yield program
        program.kill()


def test_of_two_saves_at_one_moment_the_later_is_refused(file):
    first, second = match_file(file), match_file(file)
    assert first.load() == second.load()
    has_come, acquire, racing = threading.Event(), filelock.FileLock.acquire, []

    def come(lock):
        has_come.set()
        return acquire(lock)

    def race(_descriptor):
        """The first has found the file unchanged, and not yet replaced it."""
        patches.close()
        patches.enter_context(mock.patch.object(filelock.FileLock, "acquire", come))
        racing.append(pool.submit(second.save, scored(3, 3)))
        racing[0].add_done_callback(lambda _done: has_come.set())
        has_come.wait()

    with ThreadPoolExecutor(1) as pool, ExitStack() as patches:
        patches.enter_context(mock.patch.object(os, "fsync", race))
        first.save(scored(2, 2))
    assert isinstance(racing[0].exception(), FileChangedError)
    assert (match_file(file).load(), os.listdir(file.parent)) == (scored(2, 2), [file.name])


def test_a_match_moves_when_another_program_is_saving(file, stalled, monkeypatch, tmp_path_factory):
    monkeypatch.setattr(writing, "_PATIENCE_SECONDS", 0)
    saver = MatchSaver("table", FileStore(tmp_path_factory.mktemp("own")), file)
    saver.open(False)
    said = " ".join(note.text for note in saver.save(scored(3, 3)))
    moved = re.search('holding it.*now saved in "(.*)"', said)[1]
    stalled.communicate()
    assert (stalled.returncode, os.listdir(file.parent)) == (0, [file.name])
    assert match_file(moved).load() == scored(3, 3)
    assert match_file(file).load() == scored(1, 1).advanced()


def test_a_kill_in_a_save_leaves_the_old_match_and_nothing_for_good(file, stalled):
    stalled.kill()
    stalled.wait()
    assert (file.read_text(), len(os.listdir(file.parent))) == (match_text(scored(1, 1)), 3)
    file.with_name(".pisti-ab_d3fgh.tmp").touch()  # as version 0.1.0 named its drafts
    assert pisti("table", file.with_name("another.json")).status == 0
    assert os.listdir(file.parent) == [file.name]


def test_a_drive_without_locks_is_saved_to(file):
    match = match_file(file)
    match.load()
    with mock.patch.object(filelock.FileLock, "acquire", side_effect=OSError(errno.ENOLCK, "")):
        match.save(scored(2, 2))
    assert match_file(file).load() == scored(2, 2)


def test_a_folder_that_cannot_be_written_is_tried_once(tmp_path):
    with mock.patch.object(os, "open", side_effect=PermissionError(errno.EACCES, "")) as opening:
        ran = pisti("table", tmp_path / "new.json")
    assert (ran.status, "permission is denied" in ran.err, opening.call_count) == (2, True, 1)


def test_a_match_goes_past_500_rounds(tmp_path):
    file = match_file(tmp_path / "long.json")
    file.save(scored(0, 0, rounds=499))
    assert pisti("table", file.name, stdin="points 1,2\n").status == 0
    assert len(file.load().rounds) == 502


def test_a_match_too_large_to_read_is_not_saved(file):
    before = file.read_bytes().ljust((1 << 20) - 1, b"#")
    file.write_bytes(before)
    ran = pisti("table", file, stdin="5C\n")
    assert (ran.status, ran.err.count("larger than"), file.read_bytes()) == (1, 1, before)


def test_a_match_that_would_be_read_as_damaged_is_not_saved(tmp_path):
    unfinished = RealRound(Rules(), 1, (0, 0))
    with pytest.raises(UnsavableError, match="unfinished"):
        match_file(tmp_path / "match.json").save(TableMatch((unfinished, unfinished)))
    assert os.listdir(tmp_path) == []


@pytest.mark.parametrize("command", ["table", "play"])
def test_comments_are_read_and_kept(tmp_path, command):
    text = (Path(__file__).with_name("saved") / f"{command}-v1.json").read_text()
    file = tmp_path / "match.json"
    file.write_text("# cuma\n" + text.replace(",\n", ", // Ayşe's\n", 1), "utf-8")
    assert pisti(command, file, "--iterations", 8, stdin="undo\n").status == 0
    first, second, rest = file.read_text("utf-8").split("\n", 2)
    assert (first, second) == ("# cuma", "// Ayşe's")
    assert json.loads(rest) != json.loads(text)
    assert pisti("score", file).status == 0

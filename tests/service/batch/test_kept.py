"""An output that was touched between two runs: refused and left alone, or finished rightly."""

import codecs
import gzip
import json
import shutil
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.cli.positions import dealt
from tests.cli.running import json_lines, pisti
from tests.released.common import STORED

VALUES = ("solve", "--batch", "-", "--value-only")
POSITIONS = list(dealt(12))
NAMELESS = [{key: each[key] for key in ("deck", "played")} for each in POSITIONS]


class Run:
    """A finished batch. An old one has the journal of version 0.1.0."""

    def __init__(self, folder, positions=POSITIONS, old=False, command=VALUES):
        self.batch, self.command = json_lines(positions), command
        self.output, self.journal = folder / "out", folder / "out.resume"
        pisti(*command, "--output", self.output, stdin=self.batch)
        self.whole = self.output.read_bytes()
        self.lines = self.whole.splitlines(keepends=True)
        if old:
            header, *entries = self.journal.read_text().splitlines()
            header = json.dumps(json.loads(header) | {"format": 1})
            self.journal.write_bytes("\n".join([header, *(e[:8] for e in entries), ""]).encode())

    def resume(self, data):
        self.output.write_bytes(data)
        journal = self.journal.read_bytes()
        ran = pisti(*self.command, "--output", self.output, "--resume", stdin=self.batch)
        if ran.status == 2:
            assert (self.output.read_bytes(), self.journal.read_bytes()) == (data, journal)
        return ran


both_journals = pytest.mark.parametrize("old", [False, True], ids=["new", "old"])

FOREIGN = {
    "line removed": lambda lines: lines[0] + b"".join(lines[2:]),
    "line doubled": lambda lines: b"".join([lines[0], *lines[:5]]),
    "other values": lambda lines: b"".join(lines).replace(b"}", b"1}"),
    "run appended": lambda lines: b"".join(lines * 2),
    "notes": lambda lines: b"my notes",
    "other JSON": lambda lines: b'{"mine": 1}',
    "pretty JSON": lambda lines: b'{\n "mine": 1\n}\n',
    "gzip": lambda lines: gzip.compress(b"".join(lines), mtime=0),
    "UTF-16": lambda lines: b"".join(lines).decode().encode("utf-16"),
    "CR": lambda lines: b"".join(lines).replace(b"\n", b"\r"),
    "one line": lambda lines: b"".join(lines).replace(b"\n", b" "),
}


@both_journals
@pytest.mark.parametrize("positions", [POSITIONS, NAMELESS], ids=["ids", "no ids"])
@pytest.mark.parametrize("kind", FOREIGN)
def test_what_the_run_did_not_write_is_refused(tmp_path, kind, positions, old):
    run = Run(tmp_path, positions, old)
    assert run.resume(FOREIGN[kind](run.lines)).status == 2


def test_the_refusal_names_the_line(tmp_path):
    run = Run(tmp_path)
    assert "its line 2 is not the answer" in run.resume(FOREIGN["line removed"](run.lines)).err


@pytest.mark.parametrize(
    ("positions", "flags"),
    [(POSITIONS, ()), (NAMELESS, ("--echo",)), ([{"hnd": 1}] * 3, ())],
    ids=["id", "position", "line_number"],
)
def test_old_hints_are_held_to_what_they_say_of_their_lines(tmp_path, positions, flags):
    run = Run(tmp_path, positions, True, ("hint", "--batch", "-", "--player", "greedy", *flags))
    assert run.resume(b"".join(run.lines[1:])).status == 2
    assert "kept: 2." in run.resume(b"".join(run.lines[:2])).err


@both_journals
@pytest.mark.parametrize("cut", [0, 9], ids=["whole", "stump"])
@pytest.mark.parametrize(
    "saved",
    [
        lambda data: data.replace(b"\n", b"\r\n"),
        lambda data: codecs.BOM_UTF8 + data,
        lambda data: data.replace(b"\n", b" \n\n") + b"\n",
        lambda data: data.replace(b" ", b""),
        lambda data: data + bytes(50),
    ],
    ids=["CRLF", "mark", "blanks", "compact", "power cut"],
)
def test_answers_that_were_saved_again_are_kept(tmp_path, saved, cut, old):
    run = Run(tmp_path, old=old)
    ran = run.resume(saved(b"".join(run.lines[:5]) + run.lines[5][:cut]))
    assert (ran.status, "kept: 5." in ran.err) == (0, True), ran.err
    now = run.output.read_bytes()
    assert b"".join(now.removeprefix(codecs.BOM_UTF8).split()) == b"".join(run.whole.split())
    assert now.count(b"\r\n") in (0, len(run.lines))
    assert "kept: 12." in run.resume(now).err


@settings(max_examples=40)
@given(st.lists(st.integers(0, 11), max_size=4), st.integers(0, 12), st.integers(0, 30))
def test_any_shuffle_and_cut_is_refused_or_finished(tmp_path_factory, extra, first, cut):
    run = Run(tmp_path_factory.mktemp("run"))
    data = b"".join(run.lines[at] for at in [*range(first), *extra])
    ran = run.resume(data[: max(0, len(data) - cut)])
    assert ran.status == 2 or run.output.read_bytes() == run.whole


def test_a_released_run_resumes_in_any_later_version(tmp_path, monkeypatch):
    monkeypatch.setattr("solver.cli.batch.VERSION", "9.0.0")
    monkeypatch.chdir(shutil.copytree(STORED / "batch", tmp_path / "batch"))
    flags = ("--batch", "positions.jsonl", "--jack-pisti", 10, "--output", "solve.jsonl")
    assert "kept: 3." in pisti(*VALUES, *flags, "--resume").err
    kept = len(Path("solve.jsonl").read_text().splitlines())
    assert f"kept: {kept}." in pisti(*VALUES, *flags, "--resume").err

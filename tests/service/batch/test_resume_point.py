"""An output that was touched between two runs: refused and left alone, or finished rightly."""

import codecs
import gzip

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solver._runtime.version import VERSION
from tests.cli.positions import dealt
from tests.cli.running import json_lines, pisti

VALUES = ("solve", "--batch", "-", "--value-only")
POSITIONS = list(dealt(12))
NAMELESS = [{key: each[key] for key in ("deck", "played")} for each in POSITIONS]


class Run:
    """A finished batch."""

    def __init__(self, folder, positions=POSITIONS):
        self.batch = json_lines(positions)
        self.output, self.journal = folder / "out", folder / "out.resume"
        pisti(*VALUES, "--output", self.output, stdin=self.batch)
        self.whole = self.output.read_bytes()
        self.lines = self.whole.splitlines(keepends=True)

    def resume(self, data):
        self.output.write_bytes(data)
        journal = self.journal.read_bytes()
        ran = pisti(*VALUES, "--output", self.output, "--resume", stdin=self.batch)
        if ran.status == 2:
            assert (self.output.read_bytes(), self.journal.read_bytes()) == (data, journal)
        return ran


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


@pytest.mark.parametrize("positions", [POSITIONS, NAMELESS], ids=["ids", "no ids"])
@pytest.mark.parametrize("kind", FOREIGN)
def test_what_the_run_did_not_write_is_refused(tmp_path, kind, positions):
    run = Run(tmp_path, positions)
    assert run.resume(FOREIGN[kind](run.lines)).status == 2


def test_the_refusal_names_the_line(tmp_path):
    run = Run(tmp_path)
    assert "its line 2 is not the answer" in run.resume(FOREIGN["line removed"](run.lines)).err


@pytest.mark.parametrize("positions", [POSITIONS, [{"hnd": 1}] * 12], ids=["id", "line_number"])
def test_lines_past_the_journals_end_are_made_again_only_if_they_are_answers(tmp_path, positions):
    run = Run(tmp_path, positions)
    run.journal.write_bytes(b"".join(run.journal.read_bytes().splitlines(keepends=True)[:3]))
    assert run.resume(b"".join(run.lines[:2] + run.lines[3:])).status == 2
    assert run.resume(b"".join(run.lines[:5]) + b"my notes\n").status == 2
    assert "kept: 2." in run.resume(run.whole).err
    assert run.output.read_bytes() == run.whole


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
def test_answers_that_were_saved_again_are_kept(tmp_path, saved, cut):
    run = Run(tmp_path)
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


def test_a_run_resumes_in_a_later_version_which_says_so(tmp_path, monkeypatch):
    run = Run(tmp_path)
    assert "version" not in run.resume(b"".join(run.lines[:5])).err
    monkeypatch.setattr("solver.cli.batch.VERSION", "9.0.0")
    ran = run.resume(b"".join(run.lines[:5]))
    assert (ran.status, f"begun by version {VERSION}" in ran.err) == (0, True)
    assert run.output.read_bytes() == run.whole

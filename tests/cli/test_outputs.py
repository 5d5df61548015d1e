"""Every flag that writes a file, against every kind of file."""

import gzip
import os
import shutil
from pathlib import Path
from unittest import mock

import pytest
from click.testing import CliRunner

from solver._policy import shipped
from solver.training import __main__ as training
from tests.cli.positions import dealt
from tests.cli.running import Ran, json_lines, pisti, start
from tests.released.common import STORED, STORED_2

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs links and /dev/stdout")
QUICK = ("--iterations", 20, "--threads", 1, "--seed", 1)
BATCH = json_lines(dealt(2))
UNFINISHED = json_lines([dealt(1)[0] | {"id": "pair 1, game 1, round 1"}])
FLAGS = {
    "answers": ("solve", "--batch=-", "--output"),
    "page": ("review", STORED / "round.json", "--deal=3", *QUICK, "--html"),
    "log": ("arena", "counter", "greedy", "--pairs=1", "--seed=1", "--log"),
    "run": ("bench", "--json", "--save"),
    "progress": ("drill", "--count=1", "--seed=1", "--threads=1", "--progress"),
}
NAMES = {"journal": "out.resume", "network": "network-2.json", "scores": "round-scores-2.json"}
KINDS = (*FLAGS, *NAMES)
FIGURES = {"random_rounds_per_s": 1}


def write(kind, path):
    """Run what writes that kind of file, with its slow work left out."""
    if kind in ("network", "scores"):
        trainer = mock.Mock(game="2", seed=1, steps=1, steps_done=1)
        trainer.network.return_value = shipped.network("2")
        work = {"fit_types": None, "Trainer": trainer, "round_scores": {(1, 15): 1}}
        with mock.patch.multiple(training, **{k: lambda *_, v=v: v for k, v in work.items()}):
            flags = ["--players=2", "--steps=1", "--output", str(path.parent)]
            ran = CliRunner().invoke(training.main, flags, catch_exceptions=False)
        return Ran(ran.exit_code, ran.stdout, ran.stderr)
    if kind == "journal":
        return write("answers", path.with_suffix(""))
    with mock.patch("solver.cli.commands.bench.measure", return_value=FIGURES):
        return pisti(*FLAGS[kind], path, stdin="skip\n" if kind == "progress" else BATCH)


def place(folder, kind):
    return folder / NAMES.get(kind, "out")


@pytest.fixture(scope="module")
def contents(tmp_path_factory):
    made = {}
    for kind in KINDS:
        path = place(tmp_path_factory.mktemp(kind), kind)
        assert write(kind, path).status == 0
        made[kind] = path.read_bytes()
    return made | {
        "match": (STORED / "play-two.json").read_bytes(),
        "position": (STORED / "position.txt").read_bytes(),
        "position in JSON": (STORED / "round.json").read_bytes(),
        "positions": BATCH.encode(),
        "answers to a log": pisti("solve", "--batch=-", stdin=UNFINISHED).out.encode(),
        "notes": b"\n\nmy notes\n",
        "other values": b'{"name": "x", "value": 3}\n',
        "other JSON": b'{"format": 1}',
        "other page": b"<!doctype html>\n<html>",
        "archive": gzip.compress(made["answers"]),
        "zeros first": bytes(64) + b"data",
    }


def held_in(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


@pytest.mark.parametrize("kind", KINDS)
def test_a_file_that_holds_something_else_is_refused_and_left_alone(kind, contents, tmp_path):
    path = place(tmp_path, kind)
    for name in (name for name in contents if not name.startswith(kind)):
        path.write_bytes(contents[name])
        ran = write(kind, path)
        assert (ran.status, held_in(tmp_path)) == (2, {path.name: contents[name]}), name
        assert kind == "progress" or "would be lost" in " ".join(ran.err.split()), name


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind != "progress"])
def test_an_empty_file_or_an_earlier_output_is_replaced(kind, contents, tmp_path):
    path, own = place(tmp_path, kind), contents[kind]
    for held in (b"", b"\n", own, b"\xef\xbb\xbf" + own.replace(b"\n", b"\r\n"), own * 2):
        path.write_bytes(held)
        assert write(kind, path).status == 0
        now = path.read_bytes()
        assert (now[:12], now.count(b"\n"), b"\r" in now) == (own[:12], own.count(b"\n"), False)


@pytest.mark.parametrize(
    ("command", "line"),
    [
        (("hint", *QUICK), '{"hand": "7H 9D"}'),
        (("analyse", *QUICK, "--echo"), '{"id": {"a": [1]}, "hand": "7H 9D"}'),
        (("solve", "--value-only", "--echo"), BATCH),
        (("score",), BATCH),
        (("review", "--deal=3", *QUICK), (STORED_2 / "three.jsonl").read_text()),
        (("score",), "nonsense"),
    ],
    ids=["hint", "analyse", "values", "score", "review", "refusal"],
)
def test_any_batch_runs_again_without_its_journal(command, line, tmp_path):
    for _ in range(2):
        ran = pisti(*command, "--batch=-", "--output", tmp_path / "out", stdin=line)
        assert ran.status == (line == "nonsense"), ran.err
        (tmp_path / "out.resume").unlink()


@pytest.mark.parametrize("cut", [b"{", b'{"id": 1, "se', bytes(99), b'{"id"\0'])
def test_a_first_answer_that_was_cut_short_is_known_by_its_journal(cut, tmp_path):
    write("answers", tmp_path / "out")
    (tmp_path / "out").write_bytes(cut)
    assert write("answers", tmp_path / "out").status == 0


@pytest.mark.parametrize("resume", [(), ("--resume",)])
def test_an_old_journal_does_not_vouch_for_a_match(resume, tmp_path):
    write("answers", tmp_path / "out")
    shutil.copy(STORED / "play-two.json", tmp_path / "out")
    before = held_in(tmp_path)
    ran = pisti(*FLAGS["answers"], tmp_path / "out", *resume, stdin=BATCH)
    assert (ran.status, "would be lost" in ran.err, held_in(tmp_path)) == (2, True, before)


def test_a_run_does_not_write_over_what_it_reads(tmp_path):
    log = Path(shutil.copy(STORED_2 / "matches.jsonl", tmp_path))
    before = held_in(tmp_path)
    assert pisti("hint", "--batch=-", "--history", log, "--output", log, stdin=BATCH).status == 2
    assert pisti("review", "--batch", log, "--output", log).status == 2
    assert pisti("review", log, "--html", log).status == 2
    assert held_in(tmp_path) == before


@posix_only
@pytest.mark.parametrize("link", [os.symlink, os.link])
@pytest.mark.parametrize("kind", KINDS)
def test_a_link_is_judged_by_its_file(kind, link, contents, tmp_path):
    file, path = tmp_path / "file", place(tmp_path, kind)
    file.write_bytes(contents["match"])
    link(file, path)
    assert (write(kind, path).status, file.read_bytes()) == (2, contents["match"])
    file.write_bytes(contents[kind])
    assert (write(kind, path).status, path.is_symlink()) == (0, link is os.symlink)


@posix_only
@pytest.mark.parametrize("kind", ["answers", "page", "log", "run"])
def test_a_folder_or_a_circle_of_links_is_refused(kind, tmp_path):
    (tmp_path / "circle").symlink_to("circle")
    for path in (tmp_path, tmp_path / "circle", tmp_path / "no folder" / "out", "", "/dev/fd/999"):
        assert write(kind, path).status == 2, path
    assert os.listdir(tmp_path) == ["circle"]


@posix_only
@pytest.mark.parametrize("kind", ["answers", "page", "log", "run"])
def test_a_stream_is_appended_to(kind, contents, tmp_path):
    file, link = tmp_path / "all", tmp_path / "link"
    file.write_bytes(b"earlier\n")
    with file.open("ab") as stream:
        link.symlink_to(name := f"/dev/fd/{stream.fileno()}")
        assert [write(kind, path).status for path in (name, link, os.devnull)] == [0, 0, 0]
    assert file.read_bytes().startswith(b"earlier\n" + contents[kind][:12])
    assert file.read_bytes().count(b"\n") == 1 + 2 * contents[kind].count(b"\n")


@posix_only
def test_standard_input_is_no_stream_to_write_to(tmp_path):
    match = Path(shutil.copy(STORED / "play-two.json", tmp_path))
    with match.open("rb") as held, start(*FLAGS["log"], "/dev/fd/0", stdin=held) as run:
        run.communicate()
    assert (run.returncode, match.read_bytes()) == (2, (STORED / "play-two.json").read_bytes())


def test_a_file_that_appears_during_the_work_is_kept(tmp_path):
    def measure(*_):
        (tmp_path / "out").write_text("mine")
        return FIGURES

    with mock.patch("solver.cli.commands.bench.measure", measure):
        assert pisti(*FLAGS["run"], tmp_path / "out").status == 2
    assert held_in(tmp_path) == {"out": b"mine"}


@pytest.mark.parametrize(
    ("kind", "file"),
    [
        ("run", STORED / "bench.json"),
        ("log", STORED_2 / "matches.jsonl"),
        ("answers", STORED / "batch" / "hint.jsonl"),
        ("journal", STORED / "batch" / "hint.jsonl.resume"),
        ("network", Path(shipped.FOLDER, "network-2.json")),
        ("scores", Path(shipped.FOLDER, "round-scores-2.json")),
    ],
)
def test_what_a_release_wrote_may_be_replaced(kind, file, tmp_path):
    path = Path(shutil.copy(file, place(tmp_path, kind)))
    assert write(kind, path).status == 0
    assert path.read_bytes() != file.read_bytes()

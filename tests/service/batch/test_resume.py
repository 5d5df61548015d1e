import os
import time
from pathlib import Path
from unittest import mock

import pytest

from solver._service.batch.jobs import Job
from tests.cli.positions import dealt
from tests.cli.running import json_lines, pisti, start

VALUES = ("solve", "--batch", "-", "--value-only")
LINES = json_lines(dealt(40)).splitlines(keepends=True)
BATCH = "".join(LINES)
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX locks and limits")


@pytest.fixture(scope="module")
def whole():
    return pisti(*VALUES, stdin=BATCH).out


@pytest.fixture
def output(tmp_path):
    return tmp_path / "values.jsonl"


@pytest.fixture
def half_done(output, whole):
    pisti(*VALUES, "--output", output, stdin=BATCH)
    os.truncate(output, len(whole) // 2)
    return output.read_text()


def resume(output, *flags, stdin=BATCH):
    return pisti(*VALUES, "--output", output, "--resume", *flags, stdin=stdin)


def test_a_run_cut_at_any_byte_goes_on(output, whole):
    assert resume(output) == (0, "", "")
    for size in [*range(50), len(whole) - 1, len(whole)]:
        os.truncate(output, size)
        assert resume(output, "--threads", 3, "--memory", 2).status == 0
        assert output.read_text() == whole


def test_answers_that_stand_are_not_made_again(output, whole, half_done):
    kept = half_done.count("\n")
    with mock.patch.object(Job, "answer", autospec=True, side_effect=Job.answer) as answer:
        assert f"kept: {kept}." in resume(output).err
    asked = sorted(number for call in answer.call_args_list for number, _text in call.args[1])
    assert asked == list(range(kept + 1, len(LINES) + 1))
    assert output.read_text() == whole


@posix_only
def test_a_killed_run_goes_on_from_a_file(output, whole, tmp_path):
    with start(*VALUES, "--output", output) as run:
        run.stdin.write("".join(LINES[:15]).encode())
        run.stdin.flush()
        while not output.exists() or output.read_text().count("\n") < 15:
            assert run.poll() is None
            time.sleep(0.01)
        assert "Another run" in resume(output).err
        run.kill()
    batch = tmp_path / "batch.jsonl"
    batch.write_text(BATCH)
    assert pisti(*VALUES[:2], batch, *VALUES[3:], "--output", output, "--resume").status == 0
    assert output.read_text() == whole


@posix_only
@pytest.mark.parametrize("room", [100, 500, 900])
def test_a_run_that_ran_out_of_room_goes_on(output, whole, room):
    import resource

    def little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    with start(*VALUES, "--output", output, preexec_fn=little_room) as run:
        _, err = run.communicate(BATCH.encode())
    largest = max(file.stat().st_size for file in output.parent.iterdir())
    assert (run.returncode, err.count(b"\n"), largest) == (1, 1, room)
    assert resume(output).status == 0
    assert output.read_text() == whole


@pytest.mark.parametrize(
    ("flags", "batch", "complaint"),
    [
        ((), "".join([*LINES[:3], LINES[4], LINES[3], *LINES[5:]]), "line 4 differs"),
        ((), "".join(LINES[:5]), "more answers than"),
        (("--jack-pisti", 10), BATCH, "other options (jack_pisti)"),
        (("--echo",), BATCH, "other options (echo)"),
    ],
    ids=["other line", "fewer lines", "other rule", "other flag"],
)
def test_other_input_or_options_are_refused(output, half_done, flags, batch, complaint):
    ran = resume(output, *flags, stdin=batch)
    assert (ran.status, output.read_text()) == (2, half_done)
    assert complaint in ran.err


@pytest.mark.parametrize("spoil", [Path.unlink, lambda path: path.write_bytes(b"\xff[")])
def test_a_file_without_its_journal_is_left_alone(output, half_done, spoil):
    spoil(Path(f"{output}.resume"))
    assert (resume(output).status, output.read_text()) == (2, half_done)


def test_a_journal_shorter_than_the_output_costs_only_time(output, whole, half_done):
    journal = Path(f"{output}.resume")
    os.truncate(journal, journal.stat().st_size - 18 * 35 - 4)
    assert "kept: 4." in resume(output).err
    assert output.read_text() == whole


def test_bad_lines_before_the_kill_still_count(output):
    batch = "nonsense\n" + BATCH
    resume(output, stdin=batch)
    os.truncate(output, output.stat().st_size - 100)
    assert resume(output, stdin=batch).status == 1


def test_input_that_broke_off_in_mid_line_goes_on(output, whole):
    assert resume(output, stdin=BATCH[: len(BATCH) // 2 - 30]).status == 1
    assert resume(output).status == 0
    assert output.read_text() == whole


def test_without_resume_the_run_starts_again(output, half_done):
    assert pisti(*VALUES, "--output", output, stdin=LINES[-1]).status == 0
    assert output.read_text() == pisti(*VALUES, stdin=LINES[-1]).out


def test_the_input_is_never_overwritten(output):
    output.write_text(BATCH)
    assert pisti("solve", "--batch", output, "--output", output).status == 2
    assert pisti("solve", "--batch", output.with_name("absent"), "--output", output).status == 2
    journal = output.rename(f"{output}.resume")
    assert pisti("solve", "--batch", journal, "--output", output).status == 2
    assert journal.read_text() == BATCH


@pytest.mark.parametrize(("first", "then"), [("en", "tr"), ("tr", "en")])
def test_a_run_keeps_to_one_language(output, first, then):
    pisti(*VALUES, "--output", output, "--lang", first, stdin=LINES[0])
    refused = resume(output, "--lang", then)
    assert (refused.status, "(lang)" in refused.err) == (2, True)
    assert resume(output, "--lang", first).status == 0

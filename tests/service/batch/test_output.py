"""Nothing is emptied before a run has something to write."""

import errno
import os
from unittest import mock

import filelock
import pytest

from solver._service.batch import output as outputs
from solver._service.batch.jobs import Job
from tests.cli.positions import dealt
from tests.cli.running import json_lines, pisti, start

VALUES = ("solve", "--batch", "-", "--value-only")
BATCH = json_lines(dealt(3))
OLD = '{"id": 9, "value": 1}\n'


@pytest.fixture
def log(tmp_path):
    (tmp_path / "log").write_text(OLD)
    return tmp_path / "log"


@pytest.mark.skipif(os.name != "posix", reason="needs /dev/fd")
def test_an_open_descriptor_is_appended_to(log):
    with log.open("ab") as stream, start(*VALUES, "--output", "/dev/fd/1", stdout=stream) as run:
        run.communicate(BATCH.encode())
    assert (run.returncode, log.read_text()) == (0, OLD + pisti(*VALUES, stdin=BATCH).out)


@pytest.mark.skipif(os.name != "posix", reason="needs a limit of 255 for each name")
def test_a_name_that_leaves_no_room_for_the_journal_changes_nothing(log):
    old, new = log.rename(log.with_name("a" * 250)), log.with_name("b" * 250)
    for path in (old, new):
        ran = pisti(*VALUES, "--output", path, stdin=BATCH)
        assert (ran.status, f'{path}.resume"' in ran.err) == (2, True)
    assert (old.read_text(), os.listdir(log.parent)) == (OLD, [old.name])


def test_a_run_that_fails_before_its_first_answer_changes_nothing(log):
    with mock.patch.object(Job, "answer", side_effect=MemoryError):
        assert pisti(*VALUES, "--output", log, stdin=BATCH).status == 1
    assert log.read_text() == OLD


def test_an_empty_batch_leaves_no_old_answers(log):
    assert (pisti(*VALUES, "--output", log).status, log.read_text()) == (0, "")


@pytest.mark.parametrize("on_windows", [False, True])
def test_a_second_run_is_refused_while_the_first_writes(log, monkeypatch, on_windows):
    monkeypatch.setattr(outputs, "_ON_WINDOWS", on_windows)
    second, finish = [], outputs.JournalledOutput.finish

    def meet(self):
        monkeypatch.setattr(outputs.JournalledOutput, "finish", finish)
        second.append(pisti(*VALUES, "--output", log, stdin="nonsense\n"))

    monkeypatch.setattr(outputs.JournalledOutput, "finish", meet)
    pisti(*VALUES, "--output", log, stdin=BATCH)
    assert "Another run" in second[0].err
    assert "kept: 3." in pisti(*VALUES, "--output", log, "--resume", stdin=BATCH).err


def test_a_closed_pipe_is_known_on_windows_too(monkeypatch):
    monkeypatch.setattr(outputs, "_ON_WINDOWS", True)
    pipe = mock.Mock(write=mock.Mock(side_effect=OSError(errno.EINVAL, "Invalid argument")))
    with pytest.raises(BrokenPipeError):
        outputs.Output(pipe).write(mock.Mock(text=b"{}\n"))


@pytest.mark.skipif(os.name != "posix", reason="needs flock")
def test_a_run_resumes_where_a_lock_shuts_out_other_descriptors(log, monkeypatch):
    """As on an SMB mount. The mock is stricter: it refuses even to open a locked file."""
    pisti(*VALUES, "--output", log, stdin=BATCH)
    whole, locked, lock, opening = log.read_text(), [], filelock.lock_descriptor, open

    def lock_descriptor(descriptor, **settings):
        locked.append(os.fstat(descriptor))
        return lock(descriptor, **settings)

    def smb_open(file, *args, **settings):
        is_named = not isinstance(file, int) and os.path.exists(file)
        if is_named and any(os.path.samestat(os.stat(file), each) for each in locked):
            raise PermissionError(errno.EACCES, "", file)
        return opening(file, *args, **settings)

    os.truncate(log, len(whole) - 5)
    monkeypatch.setattr(filelock, "lock_descriptor", lock_descriptor)
    with mock.patch("builtins.open", smb_open), mock.patch("io.open", smb_open):
        ran = pisti(*VALUES, "--output", log, "--resume", stdin=BATCH)
    assert (ran.status, "kept: 2." in ran.err, len(locked)) == (0, True, 1), ran.err
    assert log.read_text() == whole

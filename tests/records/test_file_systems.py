"""Saving where files behave otherwise than here, as mocks have it."""

import errno
import os
import stat
import warnings
from unittest import mock

import pytest

from pisti_fast._base.writing import remove_leftovers, replace_file


@pytest.fixture
def windows(monkeypatch):
    """A read-only file can be neither deleted nor replaced."""

    def guarded(function):
        def call(*paths):
            if os.path.exists(paths[-1]) and not os.stat(paths[-1]).st_mode & stat.S_IWUSR:
                raise PermissionError(errno.EACCES, "Access is denied")
            return function(*paths)

        return call

    monkeypatch.setattr(os, "unlink", guarded(os.unlink))
    monkeypatch.setattr(os, "replace", guarded(os.replace))


@pytest.mark.usefixtures("windows")
def test_a_read_only_file_is_saved_to_once_it_is_writable(tmp_path):
    file = tmp_path / "match.json"
    file.write_bytes(b"old")
    file.chmod(0o444)
    with pytest.raises(PermissionError):
        replace_file(file, b"new")
    assert (file.read_bytes(), os.listdir(tmp_path)) == (b"old", [file.name])
    file.chmod(0o644)
    replace_file(file, b"new")
    assert file.read_bytes() == b"new"


@pytest.mark.usefixtures("windows")
def test_a_read_only_draft_that_was_left_is_removed(tmp_path):
    (tmp_path / ".pisti-0123abcd.tmp").touch(0o444)
    remove_leftovers(tmp_path / "match.json")
    assert os.listdir(tmp_path) == []


def test_a_file_system_without_flock_is_saved_to_in_silence(tmp_path):
    fcntl = pytest.importorskip("fcntl")
    missing = mock.patch.object(fcntl, "flock", side_effect=OSError(errno.ENOSYS, ""))
    with missing as flock, warnings.catch_warnings(action="error"):
        replace_file(tmp_path / "match.json", b"new")
    assert (flock.called, os.listdir(tmp_path)) == (True, ["match.json"])

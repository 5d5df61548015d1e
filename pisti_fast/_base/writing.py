"""Writing a file so that no kill, full disk or second program loses what it held.

The draft `.pisti-KEY.tmp` exists only while its writer holds `.pisti-KEY.lock`. So a draft whose
lock is free was left by a program that died.
"""

import errno
import os
import re
import stat
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_PATIENCE_SECONDS = 5  # to wait for a lock, which a save holds for some milliseconds
_NO_LOCKS = (errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP)  # as on some network drives
_MOST_LINKS = 40
_DESCRIPTOR = re.compile(r"/dev/std(out|err)|/(dev|proc/\w+)/fd/[1-9]\d*")
_LEFTOVER = re.compile(r"\.pisti-\w{8}\.(tmp|lock)")


def is_stream(path: str) -> bool:
    """Whether it is a pipe, a device or an open descriptor, or a link to one."""
    name = os.path.abspath(path)
    for _link in range(_MOST_LINKS):
        if _DESCRIPTOR.fullmatch(name):
            return True
        if not os.path.islink(name):
            break
        name = os.path.normpath(os.path.join(os.path.dirname(name), os.readlink(name)))
    return os.path.exists(path) and not (os.path.isfile(path) or os.path.isdir(path))


def check_folder(path: Path) -> None:
    """Raise OSError unless a draft can be made beside `path`."""
    # Not `tempfile`: on Windows it tries 2**31 names in a folder that cannot be written.
    probe = _real(path).with_name(f".pisti-{os.urandom(4).hex()}.tmp")
    probe.touch(exist_ok=False)
    probe.unlink(missing_ok=True)


def replace_file(path: Path, data: bytes, check: Callable[[], None] = lambda: None) -> None:
    """Whenever the process dies, the file is whole: it has the old bytes or the new.

    `check` may raise to keep the old; nobody else replaces the file between it and the change.
    Raises TimeoutError if another program does not let go.
    """
    target = _real(path)
    draft = _draft_of(target)
    target.parent.stat()  # filelock would make a missing folder
    with _owning(draft, _PATIENCE_SECONDS):
        check()
        _delete(draft)
        with draft.open("xb") as stream:
            with suppress(OSError):
                draft.chmod(stat.S_IMODE(target.stat().st_mode))
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        os.replace(draft, target)


def remove_file(path: Path, is_unchanged: Callable[[], bool]) -> bool:
    """Nobody replaces the file between the check and the removal. Of a link, the link goes."""
    with _owning(_draft_of(_real(path)), _PATIENCE_SECONDS):
        if may_go := is_unchanged():
            _delete(path)
    return may_go


def _draft_of(target: Path) -> Path:
    key = zlib.crc32(os.fsencode(target.name.casefold()))  # the name itself may be too long
    return target.with_name(f".pisti-{key:08x}.tmp")


def remove_leftovers(path: Path) -> None:
    """Delete the drafts and locks that killed programs left beside `path`."""
    with suppress(OSError):
        folder = _real(path).parent
        for name in filter(_LEFTOVER.fullmatch, os.listdir(folder)):
            with suppress(OSError), _owning((folder / name).with_suffix(".tmp"), 0):
                pass


def _real(path: Path) -> Path:
    """A link stays a link. `Path.resolve` would raise RuntimeError for a circle of them."""
    return Path(os.path.realpath(path))


def _delete(file: Path) -> None:
    try:
        file.unlink(missing_ok=True)
    except PermissionError:  # a draft has its target's mode, and Windows keeps a read-only file
        if file.is_symlink():
            raise
        file.chmod(file.stat().st_mode | stat.S_IWUSR)
        file.unlink()


@contextmanager
def _owning(draft: Path, seconds: float) -> Iterator[None]:
    """Hold the draft's lock, and leave neither behind."""
    from filelock import FileLock

    path = draft.with_suffix(".lock")
    lock = FileLock(path, timeout=seconds, fallback_to_soft=False)  # a soft lock outlives a kill
    try:
        lock.acquire()
    except OSError as error:
        if error.errno not in _NO_LOCKS:
            raise
    try:
        yield
    finally:
        # Before the release, so that a waiter finds the lock gone and takes a new one.
        # Windows refuses that, and there filelock deletes it.
        for leftover in (draft, path):
            with suppress(OSError):
                _delete(leftover)
        lock.release()

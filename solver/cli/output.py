"""Files that a flag names to be written."""

from pathlib import Path

from pisti_fast import InputError
from pisti_fast._base.errors import printable
from pisti_fast._base.language import _
from pisti_fast._base.writing import check_folder, is_stream
from solver.cli.failures import cannot_open


def check_output(path: str, opening: bytes) -> None:
    """Refuse, before the work, a file that cannot be written or that holds something else.

    `opening` is how every file of the kind to be written begins.
    """
    held = b""
    try:
        if Path(path).is_dir() or not is_stream(path):
            check_folder(Path(path))
            if Path(path).exists():
                with open(path, "rb") as stream:
                    held = stream.read(len(opening))
    except OSError as error:
        raise cannot_open(path, error) from None
    if held not in (b"", opening):
        problem = _('"{file}" holds something else, which would be lost. Choose another file.')
        raise InputError(problem.format(file=printable(path)), "bad_file")

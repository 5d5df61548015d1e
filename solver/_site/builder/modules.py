"""Which modules the site needs: all that its entry points can come to import."""

import re
from collections.abc import Iterable, Iterator, Sequence
from importlib.util import resolve_name
from pathlib import Path

# These are imported by name: by Python's C code, or as codecs.
_IMPLICIT = """_pylong _strptime copyreg traceback warnings encodings.ascii encodings.cp437
    encodings.cp1254 encodings.latin_1 encodings.unicode_escape encodings.utf_8 encodings.utf_8_sig
    encodings.utf_16 encodings.utf_16_be encodings.utf_16_le encodings.utf_32 encodings.utf_32_be
    encodings.utf_32_le"""
# These come only with a module that imports them at its top. No function in a browser does so.
_HEAVY = """solver.arrays jinja2.ext jinja2.sandbox argparse asyncio ctypes doctest email getopt
    importlib.metadata importlib.readers importlib.resources logging multiprocessing pdb pickletools
    py_compile pydoc socket subprocess sysconfig tarfile tracemalloc unittest"""

_FROM = re.compile(r"^( *)from ([\w.]+) c?import (\([^)]*\)|.*)", re.MULTILINE)
_PLAIN = re.compile(r"^( *)c?import ([\w., ]+)", re.MULTILINE)


def reached(entries: Iterable[str], path: Sequence[Path]) -> dict[str, Path]:
    """The .py or .pyx of each, by name."""
    waiting = [*entries, *_IMPLICIT.split()]
    seen, found = {""}, {}
    while waiting:
        if (name := waiting.pop()) in seen:
            continue
        seen.add(name)
        waiting.append(name.rpartition(".")[0])
        for file in _sources(name, path):
            waiting += _imports(name, file)
            if file.suffix != ".pxd":
                found[name] = file
    return dict(sorted(found.items()))


def _sources(name: str, path: Sequence[Path]) -> list[Path]:
    """None for a module that is built in, or for a name within a module."""
    stem = name.replace(".", "/")
    files = (
        top / f"{stem}{end}" for top in path for end in ("/__init__.py", ".py", ".pyx", ".pxd")
    )
    return [file for file in files if file.is_file()]


def _imports(name: str, file: Path) -> Iterator[str]:
    """By pattern, as this Python can parse neither Cython nor a later Python."""
    text = file.read_text("utf-8")
    package = name if file.stem == "__init__" else name.rpartition(".")[0]
    found = [(indent, re.findall(r"[\w.]+", names)) for indent, names in _PLAIN.findall(text)]
    for indent, module, names in _FROM.findall(text):
        home = resolve_name(module, package)
        found.append((indent, [home, *(f"{home}.{each}" for each in re.findall(r"\w+", names))]))
    heavy = tuple(f"{each}." for each in _HEAVY.split())
    for indent, modules in found:
        yield from (each for each in modules if not (indent and f"{each}.".startswith(heavy)))
